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
  /** Returns what to keep of an included value. */
  redact?(value: unknown, key: string): unknown;
  expect?: ActionExpectation;
  /** `'user'` by default. */
  principal?: DirectPrincipal;
  /** Gets the anchor's events that belong to no fire. */
  onStimulus?(event: SensedEvent): void;
}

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

/** A long trail is fetched with `session.sensedTrail`. */
export type SensedTrail = { shape: 'inline'; events: SensedEvent[] } | { shape: 'by-reference'; count: number };

export interface SensedEffect {
  status: 'observed';
  expectation: string;
  at: number;
}

/** What happened at the anchor around a fire. That it belongs to the fire is only inferred. */
export interface SensedSummary {
  association: 'inferred';
  rule: string;
  trail: SensedTrail;
  changes: number | 'unobservable';
  changesDropped?: number;
  eventsDropped?: number;
  effect?: SensedEffect;
}

/** The context of a fire of a contextful or sensed action. */
export interface ActionCapture {
  before: CaptureBefore;
  after?: CaptureAfter;
  failure?: CaptureFailure;
  sensed?: SensedSummary;
}
