import type { OperationName } from '../generated/operations.js';
import type { EdgeCopier } from './copy.js';
import { NumberedTable } from './numbered.js';

/** A function that Go installed. It works on the scope that it is given first. */
export type Operation = (scope: Scope, ...args: unknown[]) => unknown;
export type Operations = Readonly<Record<string, Operation>>;

/** The app's own clock and place for warnings. The host's are read at each use, so that spies and fake timers work. */
export interface Surroundings {
  now?: (() => number) | undefined;
  onWarn?: ((message: string) => void) | undefined;
}

let lastId = 0;
const unreachable = new FinalizationRegistry<() => void>((dispose) => dispose());

/**
 * The JavaScript half of what Go keeps for one session or watcher. Go holds only numbers, so an app's
 * handler that refers back to its session does not keep that session alive.
 */
export class Scope {
  /** The app's objects that Go has retained, by slot. */
  readonly held = new NumberedTable<unknown>();
  /** The one live object of each record that was handed out, by number. */
  readonly records = new NumberedTable<object>();
  /** How to resolve each open promise, and how to cancel each timer or watch, by id. */
  readonly resolvers = new NumberedTable<(value: unknown) => void>();
  readonly cancellers = new Map<number, () => void>();
  /** Makes copies of the edges that Go has asked to be remembered, by slot. */
  readonly copiers: EdgeCopier[] = [];
  /** Each of these stops something that is tied to the scope, such as a watcher. */
  readonly dependants = new Set<() => void>();
  disposed = false;

  private constructor(
    readonly operations: Operations,
    readonly id: number,
    readonly surroundings: Surroundings,
  ) {
    Object.seal(this); // Reactive frameworks leave a sealed object unproxied.
  }

  /** Opens a scope, which Go forgets once it is unreachable here. */
  static open(operations: Operations, surroundings: Surroundings = {}): Scope {
    const scope = new Scope(operations, ++lastId, surroundings);
    unreachable.register(scope, Scope.#disposer(operations, scope.id), scope);
    return scope;
  }

  static #disposer(operations: Operations, id: number): () => void {
    return () => new Scope(operations, id, {}).call('dispose');
  }

  call<Result = void>(name: OperationName, ...args: unknown[]): Result {
    if (this.disposed) throw new Error('footfall: this session has been disposed. Make a new one with graph.createSession().');
    return (this.operations[name] as Operation)(this, ...args) as Result;
  }

  closure(id: number): (...args: unknown[]) => unknown {
    return (...args) => (this.disposed ? undefined : this.call('callClosure', id, ...args));
  }

  /** Ties a stop function to the scope. What it returns calls that once, and is also called if the scope is disposed. */
  own(stop: () => void): () => void {
    const once = () => {
      if (this.dependants.delete(once)) stop();
    };
    this.dependants.add(once);
    return once;
  }

  /** Frees both halves. `close` is the last call, and says whether an outer one has yet to return. */
  dispose(close: () => boolean): void {
    if (this.disposed) return;
    for (const stop of [...this.dependants].reverse()) stop();
    const inUse = close();
    this.disposed = true;
    if (inUse) Promise.resolve().then(() => this.#free());
    else this.#free();
  }

  #free(): void {
    for (const cancel of this.cancellers.values()) cancel();
    for (const table of [this.held, this.records, this.resolvers, this.cancellers]) table.clear();
    this.copiers.length = 0;
    unreachable.unregister(this);
    Scope.#disposer(this.operations, this.id)();
  }

  promise(id: number): Promise<unknown> {
    return new Promise((resolve) => this.resolvers.set(id, resolve));
  }
}
