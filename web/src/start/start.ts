import { showApprovals } from '../approvals/show.js';
import { drivePage } from '../driver/drive.js';
import { init } from '../load/init.js';
import { linkOf } from '../page/link.js';
import { registerTools } from '../port/model-context.js';
import { serveToAgent } from '../port/serve.js';
import { sinks, watchPage } from '../sensor/watch.js';
import { scope } from '../session/keys.js';
import type { InteractionSessionOptions, Started, StartOptions } from '../types/index.js';
import type { PageWatch } from '../types/sensor.js';
import { EarlyGestures } from './early.js';
import { type CheckedMap, checkMap, fetchMap } from './map.js';
import { STARTED } from './mark.js';

/** Waits until the document has been parsed, and is one that a person can see. */
async function documentIsReady(): Promise<void> {
  const next = (type: string) => new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));
  if (document.readyState === 'loading') await next('DOMContentLoaded');
  if ((document as { prerendering?: boolean }).prerendering) await next('prerenderingchange');
}

function navigate(href: string): void {
  const to = new URL(href, document.baseURI);
  if (to.origin !== location.origin || !/^https?:$/.test(to.protocol)) {
    throw new Error(`footfall: ${href} is not an address of this site, so it was not opened. Pass your own "navigate" to allow it.`);
  }
  location.assign(to);
}

function sessionOptions({ graph, session: fromMap }: CheckedMap, given: InteractionSessionOptions): InteractionSessionOptions {
  const options = { ...fromMap, ...Object.fromEntries(Object.entries(given).filter(([, option]) => option !== undefined)) };
  const approval = options.requireHumanApproval ?? true;
  return {
    // A frame shares the tab's storage with the page around it.
    persist: !options.resume && `footfall:${graph.id}${window === top ? '' : ':frame'}`,
    navigate,
    ...options,
    requireHumanApproval: approval === true || typeof approval === 'object' ? { wholeInput: true, ...Object(approval) } : approval,
  };
}

/**
 * Runs a map on this document: it records the person, acts for an agent, asks for approval, and outlives page loads.
 *
 * @example
 * const { session, port, stop } = await start({ map: '/map.json' });
 */
export async function start(options: StartOptions): Promise<Started> {
  if (typeof document === 'undefined') throw new Error('footfall: start needs a page. Elsewhere, use buildNavigationGraph.');
  if (STARTED in document) throw new Error('footfall: start has already been called in this document. Stop that one first.');
  const { map, root = document, webmcp, approvals, ...given }: Partial<StartOptions> = options ?? {};
  if (typeof root?.querySelectorAll !== 'function') throw new TypeError('footfall: the "root" of start must be an element or a document.');

  const early = new EarlyGestures(root);
  Reflect.set(document, STARTED, true);
  const cleanups: (() => unknown)[] = [() => Reflect.deleteProperty(document, STARTED), () => early.stop()];
  const stop = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };
  try {
    const arriving = fetchMap(map as StartOptions['map']).then((source) => {
      early.plan(source.content);
      return source;
    });
    const [source] = await Promise.all([arriving, init(), documentIsReady()]);
    const checked = checkMap(source);
    const session = checked.graph.createSession(sessionOptions(checked, given));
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
    if (approvals !== false) cleanups.push(showApprovals(session, typeof approvals === 'object' ? approvals : {}).stop);
    const port = serveToAgent(session, { toolNames: 'portable', journeyTools: 'single', reportGap: true, compact: true });
    if (webmcp !== false) {
      const { registered, withdraw } = registerTools(session);
      cleanups.push(withdraw);
      await registered;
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
