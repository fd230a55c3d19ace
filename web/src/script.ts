// The classic script. Its exports become the one global, `Footfall`.

import type { ExploreLevel, Started } from './api/types/index.js';
import { init } from './bridge/load/init.js';
import { signalsOf } from './dom/observe/signals.js';
import { start } from './host/start.js';

export * from './index.js';
export * from './relay.js';
export * from './sensor.js';
export * from './transport/webmcp.js';
export { loadInspector } from './ui/inspector/load.js';

// The app may take its own reference to `fetch`, or send a request, before the wasm has come.
if (globalThis.document) signalsOf(window).keep();

const { map, explore: level, inspect: asked, relay: address } = globalThis.document?.currentScript?.dataset ?? {};
const explore = (level === '' ? 'ask' : level) as ExploreLevel | undefined;
const inspect = asked !== undefined && asked !== 'false';
const starts = map !== undefined || explore !== undefined || inspect;
const relay = address !== undefined && address !== 'false' && (address === '' || address === 'true' || address);
if (relay && !starts)
  console.warn('footfall: data-relay needs data-map or data-explore. For a session of your own, use Footfall.showPairing().');

/** Resolves once calls work. With `data-map`, `data-explore` or `data-inspect` on the tag it gives what `start` does. */
export const ready: Promise<Started | undefined> = starts ? start({ map, explore, inspect, relay }) : init().then(() => undefined);

// A page that never awaits it still learns the cause, and one that awaits it late gets no unhandled rejection.
ready.catch(console.error);
