import { OWN_FETCH } from '../own.js';

/** Where a module comes from: its address, a response to fetching it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

/** One of the package's WebAssembly modules. */
export interface WasmFile {
  name: string;
  /** The function that loads it, for messages. */
  loader: string;
  /** The mark that it carries if it was built with this script. */
  build: string;
  /** Write `new URL('name', import.meta.url)` out in full, since bundlers look for that very expression to ship the file. */
  besideScript(): URL;
  /** The module itself, where the platform imports it and forbids compiling. */
  imported?: WebAssembly.Module;
}

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** Node's file system, reached without an import { OWN_FETCH } from '../own.js';
import that a bundler for browsers would try to follow. */
export const nodeFiles = (): { readFileSync(path: URL | string): BufferSource } => globalThis.process?.getBuiltinModule?.('node:fs');

export function readFile(file: WasmFile, path: URL | string): BufferSource {
  try {
    return nodeFiles().readFileSync(path);
  } catch (cause) {
    throw new Error(`footfall: ${path} was not found, or cannot be read. Pass its location as ${file.loader}({wasm}).`, { cause });
  }
}

/** A bundle that is not an ES module has no `import.meta.url` to start from. */
export function addressOf(file: WasmFile): URL {
  try {
    return file.besideScript();
  } catch (cause) {
    throw new Error(`footfall: this bundle cannot tell where ${file.name} is. Pass its address as ${file.loader}({wasm}).`, { cause });
  }
}

/** Compiles a module, or throws an error that names the cause. */
export async function compile(file: WasmFile, wasm: WasmSource | undefined): Promise<WebAssembly.Module> {
  const source = wasm ?? file.imported ?? addressOf(file);
  const given: unknown = typeof source === 'string' || source instanceof URL ? await retrieve(file, source) : await source;
  if (given instanceof WebAssembly.Module) return given;
  if (given instanceof Response) return compileResponse(file, given);
  return WebAssembly.compile(given as BufferSource).catch((cause) =>
    explainFailure(file, `what was passed as ${file.loader}({wasm})`, cause),
  );
}

async function retrieve(file: WasmFile, address: string | URL): Promise<Response | BufferSource> {
  if (nodeFiles() && !/^(https?|data|blob):/.test(String(address))) {
    return readFile(file, String(address).startsWith('file:') ? new URL(address) : address);
  }
  return fetch(address, OWN_FETCH).catch((cause) => {
    throw new Error(
      `footfall: ${address} could not be fetched. Serve the page over http(s), ` +
        "and allow that address in the Content-Security-Policy's connect-src and, from another origin, by CORS.",
      { cause },
    );
  });
}

async function compileResponse(file: WasmFile, response: Response): Promise<WebAssembly.Module> {
  const name = response.url || 'the response';
  if (!response.ok) {
    throw new Error(
      `footfall: ${name} ${response.status === 404 ? 'was not found' : 'was refused by its server'} (HTTP ${response.status}). Serve ${file.name} beside the script, or pass its address as ${file.loader}({wasm}).`,
    );
  }
  const type = response.headers.get('Content-Type');
  // Streaming accepts this exact type and no other.
  const compiling = type === 'application/wasm' ? WebAssembly.compileStreaming(response) : response.arrayBuffer().then(WebAssembly.compile);
  return compiling.catch((cause) => explainFailure(file, `${name} (served as ${type})`, cause));
}

/** Browsers word a policy's refusal differently, but all refuse even an empty module. */
async function explainFailure(file: WasmFile, name: string, cause: unknown): Promise<never> {
  const advice = await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).then(
    () => `${name} is not a whole WebAssembly module. Check that it is ${file.name}, and not an error page.`,
    () => "this page's Content-Security-Policy (CSP) forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
  );
  throw new Error(`footfall: ${advice}`, { cause });
}
