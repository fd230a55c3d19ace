import type { InteractionSession } from '../session/interaction.js';
import type * as T from '../types/index.js';

export interface ResolverContext<State = Record<string, unknown>> {
  state: State;
}

export interface ResolverOutcome<State = Record<string, unknown>> {
  /** The state keys that changed. */
  patch?: Partial<State> | undefined;
  /** The page that the app goes to. */
  goTo?: string | undefined;
  produced?: unknown;
}

/** Plays the app's side of one action. It is declared as a method so that its payload may be given a narrower type. */
export type Resolver<State = Record<string, unknown>> = {
  // biome-ignore lint/suspicious/noConfusingVoidType: a resolver that returns nothing must fit.
  resolve(payload: unknown, context: ResolverContext<State>): ResolverOutcome<State> | undefined | void;
}['resolve'];

export interface TestAppOptions<State = Record<string, unknown>>
  extends Pick<T.InteractionSessionOptions, 'node' | 'redactedKeys' | 'dormantGraceMs' | 'onWarn'> {
  initialState?: State;
  /** By full action id, or by the last part of one. */
  resolvers?: Readonly<Record<string, Resolver<State>>>;
  /** Fails as soon as a fire does not write what it declares. */
  strict?: boolean;
}

export interface TestClock {
  now(): number;
  set(ms: number): void;
  advance(ms: number): void;
}

export interface DriftReport {
  /** There is no drift. Gaps do not count. */
  ok: boolean;
  effectDrift: { transitionId: string; affordanceId: string; declaredWrites: string[] }[];
  unevaluatedGuards: { transitionId: string; affordanceId: string; keys: string[] }[];
  gaps: T.GapRecord[];
}

export type UserFireOptions = Pick<T.FireOptions, 'payload' | 'instance'>;

export interface TestApp<State = Record<string, unknown>> {
  readonly session: InteractionSession;
  readonly node: string;
  readonly version: number;
  state(): State;
  warnings(): string[];
  readonly clock: TestClock;
  advanceTime(ms: number): void;
  readonly user: {
    fireRaw(action: string, options?: UserFireOptions): T.FireResult;
    /** Fires and settles. A refusal is returned. */
    tryFire(action: string, options?: UserFireOptions): Promise<T.FireResult>;
    /** Fires and settles. A refusal rejects. */
    fire(action: string, options?: UserFireOptions): Promise<T.TransitionRecord>;
  };
  readonly agent: {
    tools(): T.MCPToolDescription[];
    whatsHere(): Promise<T.ServeResult>;
    do(action: string, args?: Omit<T.DoActionArgs, 'action'>): Promise<T.ServeResult>;
    journey(id: string, args?: T.JourneyCallArgs): Promise<T.ServeResult>;
  };
  /** Reports state that no action wrote. */
  stimulus(patch: Partial<State>, options?: { stimulus?: T.StimulusKind }): T.UpdateResult;
  /** Goes to a page as the person's back button would. */
  back(page: string): T.SyncResult;
  /** Mounts and shows a tab, a modal or a card. */
  open(path: string, options?: { instance?: string }): T.ActionGroupHandle;
  close(path: string): void;
  settled(): Promise<void>;
  report(): DriftReport;
  expectOn(page: string): void;
  expectState(partial: Partial<State>): void;
  expectAvailable(action: string): void;
  expectRejected(result: T.FireResult, reason?: string): void;
  expectJourneyCompleted(id: string): void;
  expectClean(options?: { includeGaps?: boolean }): void;
}
