import { Scope } from '../bridge/scope.js';
import { core } from '../load/init.js';
import type {
  ControlAttachment,
  ControlDeclaration,
  Coverage,
  PageWatch,
  SensorEvent,
  SensorSession,
  WatchOptions,
} from '../types/sensor.js';
import { createAdapter } from './adapter.js';
import { isNode, pathOf, readElement, windowOf } from './dom.js';
import { listenEarly } from './listen.js';

/** The functions that drive Go's watcher. */
interface Watcher {
  refresh(): void;
  detach(id: number): void;
  navigated(pathname: string): void;
  fail(thrown: unknown): void;
  stop(): void;
  coverage(): Omit<Coverage, 'since' | 'at'>;
}

let turn = 0;
let turnOpen = false;

/** Returns a number that stays the same until the next microtask. */
function currentTurn(): number {
  if (!turnOpen) {
    turnOpen = true;
    turn++;
    Promise.resolve().then(() => {
      turnOpen = false;
    });
  }
  return turn;
}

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
  const { root, cadence, reportedElsewhere, verify, verifyWithinMs } = options;
  const { trust = (event: SensorEvent) => event.isTrusted === true, now = () => Date.now() } = options;
  const scope = Scope.open(core());
  const since = now();
  const view = options.watchLocation ? windowOf(root) : undefined;
  const declarations = new WeakMap<object, number>();

  const adapter = createAdapter(session, options, (moments) => listeners.listen(moments));
  const pathname = view?.location?.pathname;
  const watcher = scope.call<Watcher>('watch', adapter, { cadence, reportedElsewhere, verify, verifyWithinMs, pathname });

  /** Nothing that goes wrong while watching may reach the page. */
  function guarded(step: () => void): void {
    try {
      step();
    } catch (thrown) {
      watcher.fail(thrown);
    }
  }

  const listeners = listenEarly(root, (event) => {
    let inside = true;
    guarded(() => {
      const path = pathOf(event, root)?.map((element) => readElement(element, root, declarations.get(element)));
      inside = path !== undefined;
      if (!path?.length) return;
      const { type, key } = event;
      scope.call('gesture', { type, key, trusted: Boolean(trust(event)), live: isNode(event.target), turn: currentTurn(), path });
    });
    return inside;
  });

  const cleanups = [listeners.stop];
  for (const name of ['structure', 'transition', 'state'] as const) cleanups.push(session.on(name, () => watcher.refresh()));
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

  return {
    attach({ edge, element, instance, value, cadence, commits }: ControlDeclaration): ControlAttachment {
      if (typeof element?.getAttribute !== 'function')
        throw new TypeError(`footfall: the control declared for "${edge}" has no "element".`);
      const described = readElement(element, root, declarations.get(element));
      const id = scope.call<number>('attach', { edge, instance, value, cadence, commits }, described);
      if (id) declarations.set(element, id);
      return { detach: () => watcher.detach(id) };
    },
    coverage: () => ({ ...watcher.coverage(), since, at: now() }),
    stop() {
      watcher.stop();
      for (const cleanup of cleanups.splice(0)) guarded(cleanup);
    },
  };
}
