import { serveToAgent } from '../api/port.js';
import { scope } from '../api/session/keys.js';
import type { JourneyToolsOptions, Started, StartOptions } from '../api/types/index.js';
import { init } from '../bridge/load/init.js';
import { signalsOf } from '../dom/observe/signals.js';
import { markRunning } from '../dom/read/presence.js';
import { EarlyGestures } from '../dom/sense/early.js';
import { START_PORT_OPTIONS } from '../generated/rules.js';
import { registerTools } from '../transport/model-context.js';
import { showApprovals } from '../ui/approvals/show.js';
import { loadInspector } from '../ui/inspector/load.js';
import { showPairing } from '../ui/pairing/show.js';
import { directChannel } from './direct.js';
import { documentIsReady, letInputIn } from './document.js';
import { SECRET_MEMORY } from './link.js';
import { checkMap, fetchMap } from './map.js';
import { STARTED } from './mark.js';
import { permissionsInOrigin } from './permissions.js';
import { runMap } from './run.js';
import { lessonsInTab } from './teaching.js';
import { sharedInOrigin } from './shared-receipts.js';

/**
 * Runs a map on this document: it records the person, acts for an agent, asks for approval, and outlives page loads.
 *
 * @example
 * const { session, port, stop } = await start({ map: '/map.json' });
 */
export async function start(options: StartOptions): Promise<Started> {
  if (typeof document === 'undefined') throw new Error('footfall: start needs a page. Elsewhere, use buildNavigationGraph.');
  if (STARTED in document) throw new Error('footfall: start has already been called in this document. Stop that one first.');
  const { map, root = document, webmcp, approvals, inspect, relay, ...given }: Partial<StartOptions> = options ?? {};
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
    const arriving = fetchMap(map, given.explore !== undefined).then((source) => {
      early.plan(source.content);
      return source;
    });
    const [source] = await Promise.all([arriving, init(), documentIsReady()]);
    await letInputIn();
    const checked = checkMap(source);
    await letInputIn();
    // A frame shares the tab's storage with the page around it.
    const persist = `footfall:${checked.graph.id}${window === top ? '' : ':frame'}`;
    const running = runMap(checked, given, {
      origin: location.origin,
      channel: directChannel(early),
      root,
      persist,
      share: sharedInOrigin,
      permissions: permissionsInOrigin,
      ...(window === top && { lessons: lessonsInTab }),
      memory: { read: () => sessionStorage.getItem(SECRET_MEMORY), write: (text) => sessionStorage.setItem(SECRET_MEMORY, text) },
    });
    const { session, watch } = running;
    const core = session[scope];
    cleanups.push(() => core.disposed || core.call('closeSession'), running.stop);
    core.own(stop);
    await running.ready;
    await letInputIn();
    if (approvals !== false) cleanups.push(showApprovals(session, typeof approvals === 'object' ? approvals : {}).stop);
    // A call that began on the last page is waiting, so this comes before all that can. A frame is no tab, and gets no control.
    const pairing = relay && window === top ? showPairing(session, { url: relay === true ? undefined : relay }) : undefined;
    if (pairing) cleanups.push(pairing.stop);
    const port = serveToAgent(session, START_PORT_OPTIONS as JourneyToolsOptions);
    if (webmcp !== false) {
      const { registered, withdraw } = registerTools(session);
      cleanups.push(withdraw);
      await registered;
    }
    if (inspect) {
      // The app is served even if its inspector cannot be.
      await loadInspector()
        .then((loaded) => cleanups.length > 0 && cleanups.push(loaded.inspect(session, inspect === true ? {} : inspect).stop))
        .catch(console.error);
    }
    return {
      graph: checked.graph,
      session,
      watch,
      port,
      stop(how) {
        pairing?.stop(how);
        if (how?.forget) running.forget();
        stop();
        if (how?.forget) forgetSecrets();
      },
    };
  } catch (error) {
    stop();
    throw error;
  }
}

function forgetSecrets(): void {
  try {
    sessionStorage.removeItem(SECRET_MEMORY);
  } catch {
    // Blocked storage holds nothing.
  }
}
