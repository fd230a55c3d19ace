import type { SensorEventTarget } from '../../dom/sense/shapes.js';
import type { EffectStatus, Settlement } from './terms.js';

// The Anchor* types list the least that is needed, so that a real element and a small stand-in both fit.

export interface AnchorMutation {
  readonly type: string;
  readonly target?: unknown;
  readonly attributeName?: string | null;
  readonly addedNodes?: { readonly length: number };
  readonly removedNodes?: { readonly length: number };
}

export interface AnchorView {
  readonly MutationObserver?: new (
    callback: (records: readonly AnchorMutation[]) => void,
  ) => {
    observe(target: never, options: object): void;
    disconnect(): void;
    takeRecords?(): readonly AnchorMutation[];
  };
}

export interface AnchorDocument {
  readonly defaultView?: AnchorView | null;
}

export interface AnchorElement extends SensorEventTarget {
  readonly tagName?: string;
  readonly ownerDocument?: AnchorDocument | null;
  getAttribute?(name: string): string | null;
}

/** An element, or a function that is asked for one at registration. */
export type AnchorSource = AnchorElement | (() => AnchorElement | null | undefined);

/** Who makes a direct call of a contextful handler. */
export type DirectPrincipal = 'user' | 'system';

/** A change at the anchor that the action is expected to cause. */
export interface ActionExpectation {
  name: string;
  matches(change: SensedChange): boolean;
}

export interface ContextfulOptions {
  /** Senses what happens at `anchor` around each fire. */
  watch?: boolean;
  anchor?: AnchorSource;
  /** The keys of the payload whose values may be kept, and perhaps `ERROR_MESSAGE`. */
  include?: readonly string[];
  /** Returns what to keep of an included value. `undefined` or a throw drops it. */
  redact?(value: unknown, key: string): unknown;
  expect?: ActionExpectation;
  /** `'user'` by default. */
  principal?: DirectPrincipal;
  /** Gets the anchor's events that belong to no fire. */
  onStimulus?(event: SensedEvent): void;
}

/** If the action also has a contextful handler, the handler's options decide what is captured. */
export interface SenseDeclaration {
  anchor: AnchorSource;
  options: ContextfulOptions;
}

export interface GuardRead {
  key: string;
  held: boolean | 'unevaluated';
}

export interface CaptureBefore {
  at: number;
  node: string;
  cursorVersion: number;
  guard: GuardRead[];
  /** The included keys, cut to 200 characters, 30 items, 40 keys and a depth of 4. */
  input?: Record<string, unknown>;
}

export interface CaptureAfter {
  at: number;
  ms: number;
  effectStatus: Exclude<EffectStatus, 'pending'>;
  outcome: Settlement;
}

export interface CaptureFailure {
  errorClass: string;
  /** Up to 200 characters, and only if `ERROR_MESSAGE` is included. */
  message?: string;
}

export interface SensedEvent {
  type: string;
  targetRole?: string;
  targetTag?: string;
  at: number;
}

export interface SensedChange {
  kind: 'added' | 'removed' | 'attribute' | 'text';
  attribute?: string;
  targetRole?: string;
  targetTag?: string;
  at: number;
}

/** A trail of over 20 events is fetched with `session.sensedTrail`. Only the latest 20 such trails are kept. */
export type SensedTrail = { shape: 'inline'; events: SensedEvent[] } | { shape: 'by-reference'; count: number };

export interface SensedEffect {
  status: 'observed';
  expectation: string;
  at: number;
}

/**
 * The clicks, edits and changes at the anchor, from the gesture that led to a fire until just after it settles. That they belong to
 * the fire is only inferred. It is added to the row afterwards, and `transition` is emitted again; a settlement's copy lacks it.
 */
export interface SensedSummary {
  association: 'inferred';
  rule: string;
  trail: SensedTrail;
  changes: number | 'unobservable';
  /** How many there were beyond 50. */
  changesDropped?: number;
  /** How many there were beyond 200. */
  eventsDropped?: number;
  /** The first change that `expect` matched. It does not affect the settlement. */
  effect?: SensedEffect;
}

/** The context of a fire of a contextful or sensed action. */
export interface ActionCapture {
  before: CaptureBefore;
  after?: CaptureAfter;
  failure?: CaptureFailure;
  sensed?: SensedSummary;
}
