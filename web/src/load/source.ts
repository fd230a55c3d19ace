/** Where the core comes from: its address, a response to fetching it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Written out in full, since bundlers look for this very expression to ship the file. */
export const besideScript = () => new URL('footfall.wasm', import.meta.url);

/** Node's file system, reached without an import that a bundler for browsers would try to follow. */
export const nodeFiles = () => globalThis.process?.getBuiltinModule?.('node:fs');

export function readFile(file: URL | string): BufferSource {
  try {
    return nodeFiles().readFileSync(file);
  } catch (cause) {
    throw new Error(`footfall: ${file} was not found, or cannot be read. Pass its location as init({wasm}).`, { cause });
  }
}

/** Compiles the core, or throws an error that names the cause. */
export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const given: unknown = typeof source === 'string' || source instanceof URL ? await retrieve(source) : await source;
  if (given instanceof WebAssembly.Module) return given;
  if (given instanceof Response) return compileResponse(given);
  return WebAssembly.compile(given as BufferSource).catch((cause) => explainFailure('what was passed as init({wasm})', cause));
}

async function retrieve(address: string | URL): Promise<Response | BufferSource> {
  if (nodeFiles() && !/^(https?|data|blob):/.test(String(address))) {
    return readFile(String(address).startsWith('file:') ? new URL(address) : address);
  }
  return fetch(address).catch((cause) => {
    throw new Error(
      `footfall: ${address} could not be fetched. Serve the page over http(s), ` +
        "and allow that address in the Content-Security-Policy's connect-src and, from another origin, by CORS.",
      { cause },
    );
  });
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  const name = response.url || 'the response';
  if (!response.ok) {
    throw new Error(
      `footfall: ${name} was not found (HTTP ${response.status}). Serve footfall.wasm beside the script, or pass its address as init({wasm}).`,
    );
  }
  const type = response.headers.get('Content-Type');
  // Streaming accepts this exact type and no other.
  const compiling = type === 'application/wasm' ? WebAssembly.compileStreaming(response) : response.arrayBuffer().then(WebAssembly.compile);
  return compiling.catch((cause) => explainFailure(`${name} (served as ${type})`, cause));
}

/** Browsers word a policy's refusal differently, but all refuse even an empty module. */
async function explainFailure(name: string, cause: unknown): Promise<never> {
  const advice = await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).then(
    () => `${name} is not a whole WebAssembly module. Check that it is footfall.wasm, and not an error page.`,
    () => "this page's Content-Security-Policy (CSP) forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
  );
  throw new Error(`footfall: ${advice}`, { cause });
}
