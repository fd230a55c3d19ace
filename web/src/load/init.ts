import type { Operations } from '../bridge/scope.js';
import { createRuntime, versionMismatch } from './runtime.js';
import { besideScript, compile, nodeFiles, readFile, type WasmSource } from './source.js';

export interface InitOptions {
  /** By default, `footfall.wasm` beside the script. */
  wasm?: WasmSource | undefined;
}

let loaded: Operations | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the core, once however often it is called. Every other call is synchronous after that.
 * If it fails it can be called again.
 *
 * @example
 * await init();
 * const session = buildNavigationGraph('shop', { pages: { home: {} } }).createSession();
 */
export function init(options?: InitOptions): Promise<void> {
  loading ??= load(options?.wasm).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: WasmSource | undefined): Promise<void> {
  if (loaded) return;
  const module = await compile(source ?? besideScript());
  const runtime = createRuntime();
  const instance = await WebAssembly.instantiate(module, runtime.imports).catch((cause) => {
    throw cause instanceof RangeError ? cause : versionMismatch(cause);
  });
  loaded ??= runtime.start(instance);
}

/** Returns what Go installed. Node loads it at first use. */
export function core(): Operations {
  if (loaded) return loaded;
  if (!nodeFiles())
    throw new Error('footfall: the core is not loaded yet. First `await init()`, or with the script tag `await Footfall.ready`.');
  const runtime = createRuntime();
  loaded = runtime.start(new WebAssembly.Instance(new WebAssembly.Module(readFile(besideScript())), runtime.imports));
  return loaded;
}
