import { mapHost } from '../api/session/keys.js';
import type { MapFile, Started, StartOptions } from '../api/types/index.js';
import type { InspectorOptions } from '../api/types/inspector.js';
import { init } from '../bridge/load/init.js';
import { signalsOf } from '../dom/observe/signals.js';
import { markRunning } from '../dom/read/presence.js';
import { EarlyGestures } from '../dom/sense/early.js';
import type { PageHost } from '../ui/inspector/inspect.js';
import { loadInspector } from '../ui/inspector/load.js';
import { documentIsReady, letInputIn } from './document.js';
import { SECRET_MEMORY } from './link.js';
import { LocalMaps } from './local-map.js';
import { checkMap, fetchMap, NO_MAP } from './map.js';
import { STARTED } from './mark.js';
import { ServedPage } from './served-page.js';

/**
 * Runs a map on this document: it records the person, acts for an agent, asks for approval, and outlives page loads.
 *
 * @example
 * const { session, port, stop } = await start({ map: '/map.json' });
 */
export async function start(options: StartOptions): Promise<Started> {
  if (typeof document === 'undefined') throw new Error('footfall: start needs a page. Elsewhere, use buildNavigationGraph.');
  if (STARTED in document) throw new Error('footfall: start has already been called in this document. Stop that one first.');
  const { map, root = document, inspect, ...rest }: Partial<StartOptions> = options ?? {};
  const { relay } = rest;
  if (typeof root?.querySelectorAll !== 'function') throw new TypeError('footfall: the "root" of start must be an element or a document.');
  if (relay && relay !== true && !/^wss?:\/\//.test(String(relay)))
    throw new TypeError(`footfall: "${relay}" is not a relay's address. Give one like ws://127.0.0.1:7423, or none for that one.`);

  const dropSignals = signalsOf(window).keep();
  const early = new EarlyGestures(root);
  Reflect.set(document, STARTED, true);
  const cleanups: (() => unknown)[] = [
    () => Reflect.deleteProperty(document, STARTED),
    () => early.stop(),
    dropSignals,
    markRunning(document),
  ];
  const stop = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };
  try {
    const arriving = fetchMap(map, rest.explore !== undefined || !!inspect).then((source) => {
      early.plan(source.content);
      return source;
    });
    const [source] = await Promise.all([arriving, init(), documentIsReady()]);
    await letInputIn();
    const published = checkMap(source);
    await letInputIn();
    const local = inspect ? new LocalMaps(published) : undefined;
    const page = new ServedPage(root, rest, stop);
    cleanups.push(() => page.stop());
    await page.serve(local?.toRun() ?? published, early);
    if (local) {
      const shown = { ...(inspect as InspectorOptions), [mapHost]: hostOf(page, local, source !== NO_MAP) };
      // The app is served even if its inspector cannot be.
      await loadInspector()
        .then((loaded) => cleanups.length > 0 && cleanups.push(loaded.inspect(page.running.session, shown).stop))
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
        stop();
        if (how?.forget) forgetSecrets();
      },
    };
  } catch (error) {
    // Leaving a page cuts off its downloads, which can end the start before `pagehide` is heard.
    early.carry();
    stop();
    throw error;
  }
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
