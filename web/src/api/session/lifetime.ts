import type { Scope } from '../../bridge/scope.js';
import type * as T from '../types/data.js';
import { scope } from './keys.js';
import { Sensing } from './sensing.js';
import { placeOf } from './storage.js';

const place = Symbol('place');

/** Holds the session weakly, so that the window does not keep it alive. */
function catchUpOnReturn(session: WeakRef<Scope>): () => void {
  const stop = () => globalThis.removeEventListener?.('pageshow', shown, true);
  const shown = () => {
    const alive = session.deref();
    if (alive) alive.call('catchUp');
    else stop();
  };
  globalThis.addEventListener?.('pageshow', shown, true);
  return stop;
}

/** The part of a session that outlives its page, or ends before it. */
export abstract class Lifetime<Action extends string = string, Page extends string = string> extends Sensing<Action, Page> {
  /** @internal */
  readonly [place]: ReturnType<typeof placeOf>;

  constructor(graph: Pick<T.GraphTables, 'spec'>, options: T.InteractionSessionOptions | undefined) {
    super(graph, options);
    this[place] = placeOf(options?.persist);
    if (this[place]) this[scope].own(catchUpOnReturn(new WeakRef(this[scope])));
  }

  /**
   * Returns all that outlives a page, as JSON text.
   *
   * @example
   * const later = graph.createSession({ resume: session.snapshot() });
   */
  snapshot(): string {
    return this[scope].call('snapshot');
  }

  /** Erases what `persist` has stored, once-receipts included, and stores nothing more. It is for signing out. */
  forget(): void {
    this[scope].call('forget');
    const { key, store } = this[place] ?? {};
    try {
      // What was set aside as unreadable cannot be found from its own list of pages.
      const all = store?.();
      const names = Array.from({ length: all?.length ?? 0 }, (_, at) => all?.key?.(at));
      for (const name of names) if (name?.startsWith(`${key}#`)) all?.removeItem(name);
    } catch {
      // Storage that is blocked holds nothing.
    }
  }

  /** Frees the session and stops all that is tied to it. Open fires settle as unobservable, and later calls throw. */
  dispose(): void {
    this[scope].dispose(() => this[scope].call('closeSession'));
  }
}
