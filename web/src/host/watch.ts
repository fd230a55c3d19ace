import { scope as sessionScope } from '../api/session/keys.js';
import type { ControlDeclaration, Coverage, PageWatch, SensorSession, WatchOptions } from '../api/types/sensor.js';
import { core } from '../bridge/load/init.js';
import { Scope } from '../bridge/scope.js';
import { declaredFor, kindOf } from '../dom/read/describe.js';
import { Territory } from '../dom/read/territory.js';
import type { Root } from '../dom/read/tree.js';
import type { GestureSink } from '../dom/sense/gestures.js';
import { isNode, readElement, windowOf } from '../dom/sense/stand-in.js';
import { createAdapter } from './adapter.js';
import { createEars } from './ears.js';
import { linkOf } from './link.js';

type Counts = Omit<Coverage, 'since' | 'at'>;

/** Go knows a real element by its having a number. It never asks after a declared one, so none is spent on it. */
const REAL = { ref: -1 };

/** Go's watcher. After `free`, its functions do nothing. */
interface Watcher {
  number: number;
  refresh(): void;
  detach(id: number): void;
  navigated(pathname: string): void;
  setUnobserved(unobserved: boolean): void;
  land(): void;
  fail(thrown: unknown): void;
  stop(): void;
  coverage(probe?: boolean): Counts;
  reports(): Counts['reports'];
  free(): void;
}

type Sink = Pick<GestureSink, 'gesture' | 'land' | 'fail'>;

/** Where each watch takes gestures that were heard for it elsewhere. */
export const sinks = new WeakMap<PageWatch, Sink>();

/**
 * Records a person's own gestures in a session, and checks each against its action's contract.
 *
 * @example
 * const watch = watchPage(session, { root: document });
 * watch.stop();
 */
export function watchPage(session: SensorSession, options: WatchOptions): PageWatch {
  if (typeof options?.root?.addEventListener !== 'function') {
    throw new TypeError('footfall: watchPage needs a "root" to listen on, such as {root: document}.');
  }
  const { root, cadence, verify, verifyWithinMs, watchLocation, now = () => Date.now() } = options;
  const own = (session as { [sessionScope]?: Scope })[sessionScope];
  const scope = own ?? Scope.open(core());
  const territory = isNode(root) ? new Territory(root as Root) : undefined;
  if (watchLocation === 'routes' && !(own && territory)) {
    territory?.close();
    throw new TypeError("footfall: watchLocation: 'routes' needs a real page and a real session, and one of them is a stand-in.");
  }
  const since = now();
  const view = watchLocation && watchLocation !== 'routes' ? windowOf(root) : undefined;
  const declarations = new WeakMap<object, number>();
  const cleanups = [() => territory?.close()];

  let unobserved = false;
  const sink: Sink = {
    gesture(gesture) {
      // Go records by itself, which is quicker, unless the app hears the result or has wrapped `fire`.
      if (unobserved !== Boolean(own && territory && !options.onReport && !Object.hasOwn(session, 'fire'))) {
        unobserved = !unobserved;
        watcher.setUnobserved(unobserved);
      }
      scope.call('gesture', watcher.number, gesture);
    },
    land: () => watcher.land(),
    fail: (thrown) => watcher.fail(thrown),
  };
  const ears = createEars(options, territory, declarations, sink);
  const adapter = { ...createAdapter(session, options), ...ears };
  const { reportedElsewhere } = options;
  const settings = { cadence, verify, verifyWithinMs, reportedElsewhere: Array.isArray(reportedElsewhere) ? [...reportedElsewhere] : [] };
  const open = () => scope.call<Watcher>('watch', adapter, { ...settings, pathname: view?.location?.pathname, real: Boolean(territory) });
  let watcher: Watcher;
  try {
    if (own && territory) cleanups.push(linkOf(own).join(territory, { routes: watchLocation === 'routes', verifyWithinMs }));
    watcher = open();
  } catch (error) {
    for (const cleanup of cleanups) cleanup();
    throw error;
  }

  // On a real page Go follows its own session, so that no record has to cross just to say that there is one.
  const events = own && territory ? [] : (['structure', 'transition', 'state'] as const);
  for (const name of events) cleanups.push(session.on(name, () => watcher.refresh()));
  if (view) {
    const navigated = () => {
      const pathname = view.location?.pathname;
      if (typeof pathname === 'string') watcher.navigated(pathname);
    };
    for (const type of ['popstate', 'hashchange']) {
      view.addEventListener(type, navigated);
      cleanups.push(() => view.removeEventListener(type, navigated));
    }
  }
  watcher.refresh();

  /** Set once the watcher has stopped and been freed, so that a session does not gather old ones. */
  let lastReports: Counts['reports'] | undefined;
  const coverageAfterStop = (reports: Counts['reports']) => {
    const idle = open();
    try {
      return { ...idle.coverage(), reports: { ...reports } };
    } finally {
      idle.stop();
      idle.free();
    }
  };

  const watch: PageWatch = {
    attach({ edge, element, instance, value, cadence, commits }: ControlDeclaration) {
      if (typeof element?.getAttribute !== 'function') {
        throw new TypeError(`footfall: the control declared for "${edge}" has no "element".`);
      }
      const described = isNode(element) ? Object.assign(kindOf(element as Element), REAL) : readElement(element, root);
      if (declarations.has(element)) Object.assign(described, { declaration: declarations.get(element) });
      const id = scope.call<number>('attach', watcher.number, { edge, instance, value, cadence, commits }, described);
      if (id) {
        declarations.set(element, id);
        declaredFor.set(element, edge);
      }
      return {
        detach() {
          if (id && declarations.get(element) === id) declaredFor.delete(element);
          watcher.detach(id);
        },
      };
    },
    coverage: (asked) => ({ ...(lastReports ? coverageAfterStop(lastReports) : watcher.coverage(asked?.probe)), since, at: now() }),
    stop: scope.own(() => {
      const steps = cleanups.splice(0);
      watcher.stop();
      for (const cleanup of steps) {
        try {
          cleanup();
        } catch (thrown) {
          watcher.fail(thrown);
        }
      }
      lastReports = watcher.reports();
      watcher.free();
    }),
  };
  sinks.set(watch, sink);
  return watch;
}
