import { serveToAgent } from '../api/port.js';
import { scope } from '../api/session/keys.js';
import type { Started, StartOptions } from '../api/types/index.js';
import type { PageWatch } from '../api/types/sensor.js';
import { init } from '../bridge/load/init.js';
import { markRunning } from '../dom/read/presence.js';
import { registerTools } from '../transport/model-context.js';
import { showApprovals } from '../ui/approvals/show.js';
import { loadInspector } from '../ui/inspector/load.js';
import { sessionOptions } from './defaults.js';
import { documentIsReady, letInputIn, navigate } from './document.js';
import { drivePage } from './drive.js';
import { EarlyGestures } from './early.js';
import { linkOf } from './link.js';
import { checkMap, fetchMap } from './map.js';
import { STARTED } from './mark.js';
import { sinks, watchPage } from './watch.js';

/**
 * Runs a map on this document: it records the person, acts for an agent, asks for approval, and outlives page loads.
 *
 * @example
 * const { session, port, stop } = await start({ map: '/map.json' });
 */
export async function start(options: StartOptions): Promise<Started> {
  if (typeof document === 'undefined') throw new Error('footfall: start needs a page. Elsewhere, use buildNavigationGraph.');
  if (STARTED in document) throw new Error('footfall: start has already been called in this document. Stop that one first.');
  const { map, root = document, webmcp, approvals, inspect, ...given }: Partial<StartOptions> = options ?? {};
  if (typeof root?.querySelectorAll !== 'function') throw new TypeError('footfall: the "root" of start must be an element or a document.');

  const early = new EarlyGestures(root);
  Reflect.set(document, STARTED, true);
  const cleanups: (() => unknown)[] = [() => Reflect.deleteProperty(document, STARTED), () => early.stop(), markRunning(document)];
  const stop = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };
  try {
    const arriving = fetchMap(map as StartOptions['map']).then((source) => {
      early.plan(source.content);
      return source;
    });
    const [source] = await Promise.all([arriving, init(), documentIsReady()]);
    await letInputIn();
    const checked = checkMap(source);
    await letInputIn();
    // A frame shares the tab's storage with the page around it.
    const persist = `footfall:${checked.graph.id}${window === top ? '' : ':frame'}`;
    const session = checked.graph.createSession(sessionOptions(checked, given, { persist, navigate }));
    const core = session[scope];
    for (const warning of checked.warnings) session.warn(`footfall: ${warning}`);
    cleanups.push(() => core.disposed || core.call('closeSession'));
    core.own(stop);

    let watch!: PageWatch;
    const link = linkOf(core);
    early.replay(() => {
      link.together(() => {
        watch = watchPage(session, { root, watchLocation: 'routes' });
        cleanups.push(watch.stop, drivePage(session, { root }).stop);
      });
      return sinks.get(watch) as NonNullable<ReturnType<typeof sinks.get>>;
    });
    link.refresh();
    await letInputIn();
    if (approvals !== false) cleanups.push(showApprovals(session, typeof approvals === 'object' ? approvals : {}).stop);
    const port = serveToAgent(session, { toolNames: 'portable', journeyTools: 'single', reportGap: true, compact: true });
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
        if (how?.forget) session.forget();
        stop();
      },
    };
  } catch (error) {
    stop();
    throw error;
  }
}
