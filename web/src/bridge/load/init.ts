import type { Operations } from '../scope.js';
import { instantiate } from './go.js';
import { loadOnce } from './once.js';
import { coreFile, createRuntime } from './runtime.js';
import { addressOf, compile, nodeFiles, readFile, type WasmSource } from './source.js';
import { coreIsWanted } from './wanted.js';

export interface InitOptions {
  /** By default, `footfall.wasm` beside the script. */
  wasm?: WasmSource | undefined;
}

let loaded: Operations | undefined;

const load = loadOnce(async (source: WasmSource | undefined) => {
  if (loaded) return;
  const module = await compile(coreFile, source);
  const runtime = createRuntime();
  const instance = await instantiate(coreFile, module, runtime);
  loaded ??= runtime.start(instance);
});

/**
 * Loads the core, once however often it is called. Every other call is synchronous after that.
 * If it fails it can be called again.
 *
 * @example
 * await init();
 * const session = buildNavigationGraph('shop', { pages: { home: {} } }).createSession();
 */
export function init(options?: InitOptions): Promise<void> {
  coreIsWanted.resolve();
  return load(options?.wasm);
}

/** Returns what Go installed. Node and workerd load it at first use. */
export function core(): Operations {
  if (loaded) return loaded;
  if (!coreFile.imported && !nodeFiles())
    throw new Error('footfall: the core is not loaded yet. First `await init()`, or with the script tag `await Footfall.ready`.');
  const runtime = createRuntime();
  const module = coreFile.imported ?? new WebAssembly.Module(readFile(coreFile, addressOf(coreFile)));
  loaded = runtime.start(new WebAssembly.Instance(module, runtime.imports));
  return loaded;
}
