import { scope as sessionScope } from '../api/session/keys.js';
import type { ControlDeclaration, Coverage, PageWatch, SensorSession, WatchOptions } from '../api/types/sensor.js';
import { core } from '../bridge/load/init.js';
import { Scope } from '../bridge/scope.js';
import type { Nearby } from '../dom/channel.js';
import { declaredFor, kindOf } from '../dom/read/describe.js';
import { Subtree } from '../dom/read/subtree.js';
import type { Root } from '../dom/read/tree.js';
import { createGestureSource } from '../dom/sense/source.js';
import { isNode, readElement, windowOf } from '../dom/sense/stand-in.js';
import { createAdapter } from './adapter.js';
import { directChannel } from './direct.js';
import { type Link, linkOf } from './link.js';

type Counts = Omit<Coverage, 'since' | 'at'>;

/** Go knows a real element by its having a number. It never asks after a declared one, so none is spent on it. */
const REAL = { ref: -1 };

/** Go's watcher. After `free`, its functions do nothing. */
interface Watcher {
  number: number;
  refresh(): void;
  detach(id: number): void;
  navigated(pathname: string): void;
  land(): void;
  fail(thrown: unknown): void;
  stop(): void;
  coverage(probe?: boolean): Counts;
  reports(): Counts['reports'];
  free(): void;
}

/** How a watcher hears its root. */
interface WatchCommand {
  scope: Scope;
  watcher: Watcher;
  /** Opens a watcher of the same session that hears nothing. */
  openIdle(): Watcher;
  /** These run as the watcher stops, and `leave` once it has been freed. */
  cleanups: (() => void)[];
  leave?(): void;
}

type Declarations = WeakMap<object, number>;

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
  const own = (session as { [sessionScope]?: Scope })[sessionScope];
  if (own && isNode(options.root)) return watchThrough(linkOf(own, directChannel()), session, options);
  if (options.watchLocation === 'routes') {
    throw new TypeError("footfall: watchLocation: 'routes' needs a real page and a real session, and one of them is a stand-in.");
  }
  const declarations: Declarations = new WeakMap();
  return handleFor(hearStandIn(own ?? Scope.open(core()), session, options, declarations), options, declarations);
}

/** Watches a session's live page. Without a root that is the whole of the link's document. */
export function watchThrough(link: Link, session: SensorSession, options: Partial<WatchOptions>): PageWatch {
  const scope = (session as { [sessionScope]?: Scope })[sessionScope] as Scope;
  const { root, trust } = options;
  const declarations: Declarations = new WeakMap();
  const adapter = createAdapter(session, options, true);
  const settings = { ...settingsOf(options), real: true };
  const member = link.join('watch', root && ({ root, trust, declarations } as Nearby));
  let watcher: Watcher;
  try {
    watcher = scope.call('watch', adapter, { ...settings, member: member.number });
  } catch (error) {
    member.leave();
    throw error;
  }
  link.refresh();
  const openIdle = () => scope.call<Watcher>('watch', adapter, settings);
  return handleFor({ scope, watcher, openIdle, cleanups: [], leave: member.leave }, options, declarations);
}

/** Where the session or the root is a stand-in there is no live page, and the watcher's own adapter listens. */
function hearStandIn(scope: Scope, session: SensorSession, options: WatchOptions, declarations: Declarations): WatchCommand {
  const subtree = isNode(options.root) ? new Subtree(options.root as Root) : undefined;
  const source = createGestureSource(options, subtree, declarations, {
    gesture: (gesture) => scope.call('gesture', watcher.number, gesture),
    land: () => watcher.land(),
    fail: (thrown) => watcher.fail(thrown),
  });
  const adapter = { ...createAdapter(session, options, false), ...source };
  const open = () => scope.call<Watcher>('watch', adapter, settingsOf(options));
  let watcher: Watcher;
  try {
    watcher = open();
  } catch (error) {
    subtree?.close();
    throw error;
  }
  const subscriptions = (['structure', 'transition', 'state'] as const).map((name) => session.on(name, () => watcher.refresh()));
  return { scope, watcher, openIdle: open, cleanups: [() => subtree?.close(), ...subscriptions] };
}

/** The window whose path the watcher is to pass to `sync`, if it is to. */
const followedView = ({ root, watchLocation }: Partial<WatchOptions>) =>
  root && watchLocation && watchLocation !== 'routes' ? windowOf(root) : undefined;

function settingsOf(options: Partial<WatchOptions>): object {
  const { root, timers, ...data } = options;
  return { ...data, pathname: followedView(options)?.location?.pathname };
}

/** Sets a watcher going, and returns what the app holds it by. */
function handleFor(
  { scope, watcher, openIdle, cleanups, leave }: WatchCommand,
  options: Partial<WatchOptions>,
  declarations: Declarations,
): PageWatch {
  const { root, now = () => Date.now() } = options;
  const since = now();
  const view = followedView(options);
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
    const idle = openIdle();
    try {
      return { ...idle.coverage(), reports: { ...reports } };
    } finally {
      idle.stop();
      idle.free();
    }
  };

  return {
    attach({ edge, element, instance, value, cadence, commits }: ControlDeclaration) {
      if (typeof element?.getAttribute !== 'function') {
        throw new TypeError(`footfall: the control declared for "${edge}" has no "element".`);
      }
      const described = isNode(element)
        ? Object.assign(kindOf(element as Element), REAL)
        : readElement(element, root as WatchOptions['root']);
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
      leave?.();
    }),
  };
}
