import { core } from '../../bridge/load/init.js';
import { fullSchema } from '../../bridge/schema-compiler.js';
import { Scope } from '../../bridge/scope.js';
import { sensedFires } from '../../bridge/sensed.js';
import { unwrap } from '../../bridge/wrapped.js';
import type * as T from '../types/data.js';
import { fromMap, scope } from './keys.js';
import { storageFor } from './storage.js';

interface Position {
  node: string;
  version: number;
  stateVersion: number;
  structureVersion: number;
}

type Setters = Pick<T.RegisteredHandlers, 'setEnabled' | 'setBusy'>;

/** The part of a session that says what can be done, takes fires and reports, and says what came of them. */
export abstract class Firing<Action extends string = string, Page extends string = string> {
  readonly graphId: string;
  /** @internal */
  readonly [scope]: Scope;

  constructor(graph: Pick<T.GraphTables, 'spec'>, options: T.InteractionSessionOptions | undefined) {
    this[scope] = Scope.open(core(), { now: options?.now, onWarn: options?.onWarn });
    try {
      this[scope].call('createSession', graph, options, fullSchema.compile, unwrap, storageFor(options), Object(options)[fromMap]);
    } catch (thrown) {
      this[scope].dispose(() => false);
      throw thrown;
    }
    this.graphId = graph.spec.id;
  }

  /** The current page. */
  get node(): string {
    return this[scope].call<Position>('position').node;
  }

  /** Moves with everything that could make a plan stale. */
  get version(): number {
    return this[scope].call<Position>('position').version;
  }

  get stateVersion(): number {
    return this[scope].call<Position>('position').stateVersion;
  }

  get structureVersion(): number {
    return this[scope].call<Position>('position').structureVersion;
  }

  /** The container that is being looked at, or `null` if that is just the page. */
  get lookingAt(): string | null {
    return null;
  }

  /** Returns a copy of the state, unredacted. */
  state(): Record<string, unknown> {
    return this[scope].call('state');
  }

  /**
   * Asks for an action, or with `invoke: false` records that it happened. A refusal is returned, not thrown.
   *
   * @example
   * const fired = session.fire('cart.pay', { source: 'agent' });
   * console.log(fired.ok ? (await fired.whenSettled).effectStatus : fired.reason);
   */
  fire(affordanceId: Action, options?: T.FireOptions): T.FireResult {
    return this[scope].call('fire', affordanceId, options, sensedFires.get(options as object));
  }

  /** Reports that these top-level keys of the app's state now have these values. */
  updateState(delta: object, options?: T.UpdateOptions): T.UpdateResult {
    return this[scope].call('updateState', delta, options);
  }

  /** Reports the page that the app is on. It takes a page id; `matchRoute` finds the one for an address. */
  sync(node: Page, options?: T.SyncOptions): T.SyncResult {
    return this[scope].call('sync', node, options);
  }

  /** Takes a record back. State stays as it is. */
  reject(transitionId: string, options?: T.RejectOptions): T.TransitionRecord {
    return this[scope].call('reject', transitionId, options);
  }

  settlementOf(transitionId: string): Promise<T.FireSettlement> {
    const known = this.settlementIfKnown(transitionId);
    if (known) return Promise.resolve(known);
    // As in hcifootprint, the promise for an open fire resolves one turn after that fire's own `whenSettled`.
    return this[scope].call<Promise<T.FireSettlement>>('whenSettled', transitionId).then((settlement) => settlement);
  }

  settlementIfKnown(transitionId: string): T.FireSettlement | undefined {
    return this[scope].call('settlementIfKnown', transitionId);
  }

  /** Lists the fires that have no settlement yet. */
  awaitingSettlement(): string[] {
    return this[scope].call('awaitingSettlement');
  }

  /** Lists the fires that have yet to commit. */
  pending(): T.PendingInfo[] {
    return this[scope].call('pending');
  }

  /** Returns what a fire's handler returned, bounded and redacted. */
  producedFor(transitionId: string): unknown {
    return this[scope].call('producedFor', transitionId);
  }

  /** Says what can be done here. */
  available(): T.AvailableSlice {
    return this[scope].call('available');
  }

  explain(affordanceId: Action): T.Explanation {
    return this[scope].call('explain', affordanceId);
  }

  /** Returns the fewest declared hops to a page, or `null` if there is no way. */
  howToReach(pageId: Page): T.RouteStep[] | null {
    return this[scope].call('howToReach', pageId);
  }

  /** Lists the actions that write a key on which this one is failing. */
  whatUnblocks(affordanceId: Action): T.DependencyEdge[] {
    return this[scope].call('whatUnblocks', affordanceId);
  }

  /** Binds handlers to full action ids, under a name by which they are released together. */
  registerHandlers<Id extends string>(options: T.RegisterHandlersOptions<Id>): T.RegisteredHandlers<Id> {
    const { setEnabled, setBusy, ids } = this[scope].call<Setters & { ids: Id[] }>('registerHandlers', options);
    const { group } = options;
    const triggers = Object.fromEntries(
      ids.map((id) => [id, (payload?: unknown) => this.fire(id as string as Action, { source: 'user', payload })]),
    );
    return {
      triggers: triggers as T.RegisteredHandlers<Id>['triggers'],
      setEnabled,
      setBusy,
      unregister: () => (this[scope].disposed ? [] : this.unregisterGroup(group)),
    };
  }

  /** Removes a group's handlers and readers, and returns their keys. */
  unregisterGroup(group: string): string[] {
    return this[scope].call('unregisterGroup', group);
  }

  /** Lets `available()` show what a control holds. Returns a function that withdraws the reader. */
  declareHolds(affordanceId: Action, read: () => unknown): () => void {
    return this[scope].call('declareHolds', affordanceId, read);
  }
}
