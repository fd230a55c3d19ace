// The classic script. Its exports become the one global, `Footfall`.

import { init } from './load/init.js';
import { start } from './start/start.js';
import type { Started } from './types/index.js';

export * from './index.js';
export { loadInspector } from './inspector/load.js';
export * from './relay/index.js';
export * from './sensor/index.js';
export * from './webmcp.js';

const { map, inspect: asked } = globalThis.document?.currentScript?.dataset ?? {};
const inspect = asked !== undefined && asked !== 'false';
if (inspect && map === undefined)
  console.warn('footfall: data-inspect needs data-map. For a session of your own, use Footfall.loadInspector().');

/** Resolves once calls work. With `data-map` on the tag it gives what `start` does. */
export const ready: Promise<Started | undefined> = map === undefined ? init().then(() => undefined) : start({ map, inspect });

// A page that never awaits it still learns the cause, and one that awaits it late gets no unhandled rejection.
ready.catch(console.error);
