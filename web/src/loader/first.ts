// footfall-loader.js: what a page needs before the core. The global `Footfall` gets the rest of its names with that.

import type { InitOptions } from '../bridge/load/init.js';
import { coreIsWanted } from '../bridge/load/wanted.js';
import { start } from '../host/start.js';
import { runTag } from '../host/tag.js';
import { loadCore, loadRest } from './load-core.js';

async function init(options?: InitOptions): Promise<void> {
  const loading = loadCore(options?.wasm);
  coreIsWanted.resolve();
  await loading;
}

async function loadInspector(): Promise<unknown> {
  await init();
  return (await loadRest()).api.loadInspector();
}

Object.assign(globalThis, { Footfall: { init, start, loadInspector, ready: runTag(init) } });
