import type * as T from '../types/data.js';
import { Firing } from './firing.js';
import { scope } from './keys.js';
import { Subscriptions } from './subscriptions.js';

const subscriptions = Symbol('subscriptions');

/** The part of a session that remembers and announces what has happened. */
export abstract class Ledgers<Action extends string = string, Page extends string = string> extends Firing<Action, Page> {
  /** @internal */
  readonly [subscriptions] = Object.seal(new Subscriptions());

  /** Returns the history, oldest first. */
  transitions(): T.TransitionRecord[] {
    return this[scope].call('transitions');
  }

  commitLog(): T.CommitBundle[] {
    return this[scope].call('commitLog');
  }

  /** Maps the id of each committed fire to the keys that its guard read. */
  readsByStep(): Map<string, string[]> {
    return new Map(this[scope].call<[string, string[]][]>('readsByStep'));
  }

  /** Explains a state key: the commit that last changed it, and those behind that one. It shows no value. */
  why(key: string): string {
    return this[scope].call('why', key);
  }

  /** Lists the state keys that have changed at or after a version. */
  keysChangedSince(sinceVersion?: number, options?: T.KeysChangedOptions): string[] {
    return this[scope].call('keysChangedSince', sinceVersion, options);
  }

  /** Says that the app is busy until `done` is called. That settles nothing. */
  beginWork(label?: string, options?: T.BeginWorkOptions): T.WorkHandle {
    return this[scope].call('beginWork', label, options);
  }

  openWork(): T.WorkRow[] {
    return this[scope].call('openWork');
  }

  /** Lists what was wanted and could not be done. */
  gaps(): T.GapRecord[] {
    return this[scope].call('gaps');
  }

  /** Returns the gap rows and empties their ledger. */
  drainGaps(): T.GapRecord[] {
    return this[scope].call('drainGaps');
  }

  /** Counts the rows that each ledger keeps, and those that it has dropped. */
  retention(): T.RetentionCounts {
    return this[scope].call('retention');
  }

  reportGap(report: T.ReportGapOptions): T.GapRecord {
    return this[scope].call('reportGap', report);
  }

  /** Subscribes, and returns a function that unsubscribes. */
  on<Name extends T.SessionEventName>(name: Name, listener: (payload: T.SessionEvents[Name]) => unknown): () => void {
    return this[subscriptions].add(name, listener, () => this[scope].call('on', name, listener));
  }

  onGap(listener: (gap: T.GapRecord) => unknown): () => void {
    return this.on('gap', listener);
  }

  /** Subscribes to the app's own reports of a new page. A fire's claim to navigate is not one. */
  whenPageChanges(listener: () => unknown): () => void {
    return this[subscriptions].add(undefined, listener, () => this[scope].call('whenPageChanges', listener));
  }

  /** Passes a message to `onWarn`. */
  warn(message: string): void {
    this[scope].call('warn', message);
  }
}
