// The part of `start` that needs the core.

import { mapHost } from '../api/session/keys.js';
import type { MapFile, Started, StartOptions } from '../api/types/index.js';
import type { InspectorOptions } from '../api/types/inspector.js';
import type { EarlyGestures } from '../dom/sense/early.js';
import type { PageHost } from '../ui/inspector/inspect.js';
import { loadInspector } from '../ui/inspector/load.js';
import { letInputIn } from './document.js';
import type { Lifetime } from './lifetime.js';
import { SECRET_MEMORY } from './link.js';
import { LocalMaps } from './local-map.js';
import { checkMap } from './map.js';
import { type MapSource, NO_MAP } from './map-source.js';
import { ServedPage } from './served-page.js';

export { connectRelay } from '../transport/relay/index.js';

export async function serve(source: MapSource, options: StartOptions, early: EarlyGestures, lifetime: Lifetime): Promise<Started> {
  const { map, root, load, wasm, inspect, ...rest } = options;
  await letInputIn();
  const published = checkMap(source);
  await letInputIn();
  const local = inspect ? new LocalMaps(published) : undefined;
  const page = new ServedPage(early.root, rest, lifetime.end);
  lifetime.add(() => page.stop());
  await page.serve(local?.toRun() ?? published, early);
  if (local) {
    const shown = { ...(inspect as InspectorOptions), [mapHost]: hostOf(page, local, source !== NO_MAP) };
    // The app is served even if its inspector cannot be.
    await loadInspector()
      .then((loaded) => lifetime.ended || lifetime.add(loaded.inspect(page.running.session, shown).stop))
      .catch(console.error);
  }
  return {
    get graph() {
      return page.map.graph;
    },
    get session() {
      return page.running.session;
    },
    get watch() {
      return page.running.watch;
    },
    get teaching() {
      return page.running.teaching;
    },
    port: {
      tools: () => page.port.tools(),
      call: (name, args) => page.port.call(name, args),
      whenSettled: (id) => page.port.whenSettled(id),
      settledAnswer: (id) => page.port.settledAnswer(id),
    },
    stop(how) {
      if (how?.forget) page.forget();
      lifetime.end();
      if (how?.forget) forgetSecrets();
    },
  };
}

/** Lets the inspector change the page's map. */
function hostOf(page: ServedPage, local: LocalMaps, isPublished: boolean): PageHost {
  const { published } = local;
  async function save(map: MapFile | undefined): Promise<void> {
    const checked = map ? checkMap({ content: map, name: 'that was taught' }) : published;
    const putBack = local.store(map);
    await page.swap(checked).catch((error) => {
      putBack();
      throw error;
    });
  }
  return {
    get session() {
      return page.running.session;
    },
    get teaching() {
      return page.running.teaching;
    },
    onSwap: page.swapped,
    map: () => (local.state() === 'unpublished' ? local.map() : isPublished ? published.authored : undefined),
    save,
    local: { state: () => local.state(), map: () => local.map(), drop: () => save(undefined) },
  };
}

function forgetSecrets(): void {
  try {
    sessionStorage.removeItem(SECRET_MEMORY);
  } catch {
    // Blocked storage holds nothing.
  }
}
