import { init } from '../bridge/load/init.js';
import type { WasmSource } from '../bridge/load/source.js';

export type Core = typeof import('./serve.js');

/** Fetches the wasm, and the script that only it needs. The loader has loader/load-core.ts in place of this file. */
export async function loadCore(wasm: WasmSource | undefined): Promise<Core> {
  const [core] = await Promise.all([import('./serve.js'), init({ wasm })]);
  return core;
}
