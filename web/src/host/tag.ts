// Does what the attributes of the running script's tag ask for.

import type { ExploreLevel, Started, Starting, StartOptions } from '../api/types/index.js';
import { signalsOf } from '../dom/observe/signals.js';
import { start } from './start.js';

export type Ready = Promise<Started | undefined> & Partial<Pick<Starting, 'stop'>>;

/** A tag that starts nothing only calls `init`. */
export function runTag(init: () => Promise<void>): Ready {
  // The app may take its own reference to `fetch`, or send a request, before the wasm has come.
  if (globalThis.document) signalsOf(window).keep();

  const { map, explore: level, inspect: asked, relay: address, load } = globalThis.document?.currentScript?.dataset ?? {};
  const explore = (level === '' ? 'ask' : level) as ExploreLevel | undefined;
  const inspect = asked !== undefined && asked !== 'false';
  const starts = map !== undefined || explore !== undefined || inspect;
  const relay = address !== undefined && address !== 'false' && (address === '' || address === 'true' || address);
  if (relay && !starts)
    console.warn('footfall: data-relay needs data-map or data-explore. For a session of your own, use Footfall.showPairing().');
  if (load !== undefined && !starts) console.warn('footfall: data-load needs data-map or data-explore, so the core is loaded at once.');

  const ready = starts ? start({ map, explore, inspect, relay, load: load as StartOptions['load'] }) : init().then(() => undefined);
  // A page that never awaits it still learns the cause, and one that awaits it late gets no unhandled rejection.
  ready.catch(console.error);
  return ready;
}
