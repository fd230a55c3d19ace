import type { ActionDef, Binding, BlockedBecause, CanonicalRole, InputSchema } from './definition.js';
import type { Evidence } from './filters.js';
import type { FireResult } from './firing.js';
import type { ActorKind, DecisionOwner, OfferRef } from './policies.js';
import type { Principal } from './terms.js';

/**
 * Performs an action. It fails by throwing, by rejecting or by returning `{ ok: false }`.
 * It is declared as a method so that a handler may give its payload a type.
 */
export type ActionHandler = { handle(payload?: unknown): unknown }['handle'];

/** An action declared when its node mounts. */
export interface RegisteredActionDef extends ActionDef {
  readonly handler?: ActionHandler;
}

export interface RegisterActionGroupOptions {
  /** Handlers for actions that the graph already has, by name or full id. */
  handlers?: Readonly<Record<string, ActionHandler>>;
  /** New actions, which last as long as this mount. */
  actions?: Readonly<Record<string, RegisteredActionDef>>;
  /** The row that this mount is, in a repeating node. */
  instance?: string;
  visible?: boolean;
  enabled?: Readonly<Record<string, boolean>>;
  /** Labels for the controls that start out busy. */
  busy?: Readonly<Record<string, string | undefined>>;
  /** Functions that read what each control currently contains. */
  holds?: Readonly<Record<string, () => unknown>>;
}

/** A mounted node. */
export interface ActionGroup {
  readonly id: string;
  readonly node: string;
  setEnabled(name: string, enabled: boolean): void;
  /** `undefined` clears the label. */
  setBusy(name: string, label: string | undefined): void;
  unregister(): void;
}

export interface ActionGroupHandle extends ActionGroup {
  readonly instance?: string;
}

/** A mount of a single action. */
export interface ActionHandle {
  readonly id: string;
  readonly node: string;
  readonly actionId: string;
  setEnabled(enabled: boolean): void;
  /** `undefined` clears the label. */
  setBusy(label: string | undefined): void;
  unregister(): void;
}

export interface RegisterHandlersOptions<Id extends string = string> {
  /** The name to pass to `unregisterGroup`. */
  group: string;
  /** Handlers by full action id. */
  handlers: Readonly<Record<Id, ActionHandler>>;
}

export interface RegisteredHandlers<Id extends string = string> {
  /** For each action, a function that fires it as the user. */
  readonly triggers: Record<Id, (payload?: unknown) => FireResult>;
  setEnabled(id: Id, enabled: boolean): void;
  /** `undefined` clears the label. */
  setBusy(id: Id, label: string | undefined): void;
  unregister(): void;
}

/** One row of an `ActionRegistry`. */
export interface Registration {
  affordanceId: string;
  group: string;
  handler: ActionHandler;
  registeredAt: number;
  enabled: boolean;
  busy?: string;
}

/** One mount counted by a `PresenceIndex`. */
export interface PresenceHandle {
  readonly node: string;
  readonly instance: string | undefined;
  release(): void;
}

/** The grounds for believing that a node is on screen. */
export type ActivationLevel = 'synced' | 'shown' | 'registered' | 'assumed' | 'hidden';

/** An action that is offered right now. */
export interface AvailableEdge {
  affordanceId: string;
  description: string;
  role: CanonicalRole;
  /** Whether anything can perform it. Absent until the session has some way to perform actions. */
  materialized?: boolean;
  enabled?: false;
  blockedBecause?: BlockedBecause;
  /** The fault in the map that keeps it from agents. */
  mapFault?: string;
  busy?: string;
  /** What the control currently contains. */
  holds?: unknown;
  evidence: Evidence;
  /** Guard keys that have no value. */
  guardUnevaluated?: string[];
  /** The author's own `input` object. */
  schema: InputSchema | undefined;
  /** The input as data: a JSON Schema, `'none'`, or a sentence when the validator has no such form. */
  expects?: string | Readonly<Record<string, unknown>>;
  highEffect: boolean;
  navigatesTo?: string;
  reads?: string[];
  writes?: string[];
  humanDecides?: true;
  mayInvoke?: ActorKind[];
  decisionOwner?: DecisionOwner;
  binding: Binding | undefined;
  descriptionSource?: 'registration';
  offerRef: OfferRef;
  /** A fire has to pass `offerRef.offerId`. */
  mustCiteOffer?: true;
  /** An earlier fire of this single-flight action has not settled. */
  heldByPriorFire?: true;
  /** This once-only action has been used. */
  alreadyPerformed?: true;
  /** The node that holds the action. A flat `Session` gives neither this nor the fields below. */
  node?: string;
  activation?: ActivationLevel;
  /** The session cannot tell which tab is showing. */
  presence?: 'unknown';
  /** The first 50 row keys of a repeating node. */
  instances?: string[];
  instancesTotal?: number;
  /** Whether the keys are all there are, or only the mounted ones. */
  enumeration?: 'selector' | 'mounted-window';
}

export interface AvailableSlice {
  version: number;
  node: string;
  edges: AvailableEdge[];
}

/** Why an action is offered or not, going by its page and guard alone. */
export interface Explanation {
  affordanceId: string;
  node: string;
  offeredOnThisNode: boolean;
  guardPassed: boolean;
  available: boolean;
  evidence: Evidence;
  guardUnevaluated?: string[];
}

export interface ObserveFocusOptions {
  principal?: Principal;
}

/** One entry of `focusHistory`. */
export interface FocusMove {
  from: string;
  to: string;
  moved: boolean;
  cause: { kind: 'fired'; principal: Principal; affordanceId: string } | { kind: 'stimulus'; principal: Principal };
}
