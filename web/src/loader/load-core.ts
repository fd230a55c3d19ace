// Takes the place of host/load-core.ts in the loader.

import type { WasmSource } from '../bridge/load/source.js';
import type { Core } from '../host/load-core.js';

/** The build names both parts by their content, which keeps a cached copy of another build from being used. */
declare const PARTS_BUILD: string;

export async function loadRest(): Promise<typeof import('./rest.js')> {
  const address = new URL(`footfall-rest.js?${PARTS_BUILD}`, import.meta.url).href;
  const rest: typeof import('./rest.js') = await import(address).catch((cause) => {
    throw new Error(`footfall: ${address} could not be loaded. Serve footfall-rest.js beside footfall-loader.js, from one build.`, {
      cause,
    });
  });
  Object.assign(Reflect.get(globalThis, 'Footfall'), rest.api);
  return rest;
}

export async function loadCore(wasm: WasmSource | undefined): Promise<Core> {
  const { api, core } = await loadRest();
  await api.init({ wasm });
  return core;
}
