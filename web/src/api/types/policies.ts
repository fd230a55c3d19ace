import type { AttributionBasis, Principal } from './terms.js';

/** Names the moment at which an action was listed. It grants nothing. */
export interface OfferRef {
  offerId: string;
  actionId: string;
  node: string;
  stateVersion: number;
  structureVersion: number;
}

export interface OfferRecord extends OfferRef {
  servedAt: number;
  version: number;
  guardEvaluated: string[];
  guardUnevaluated: string[];
  staleReads: string[];
  staleWrites: string[];
}

/** Whether an offer is still kept, was dropped for room, or was never made. */
export type OfferStanding = 'retained' | 'evicted' | 'unknown';

/** How much of a bounded ledger is left. */
export interface Retention {
  minted: number;
  dropped: number;
  firstRetained?: string;
  lastRetained?: string;
}

export type FreshnessResponse = 'disclose' | 'require-ack' | 'refuse';

/** What to do with a fire when something has changed since its offer. The default is `'disclose'`. */
export interface FreshnessPolicy {
  readonly guardChanges?: FreshnessResponse;
  readonly readChanges?: FreshnessResponse;
  readonly writeChanges?: FreshnessResponse;
  readonly positionChanges?: FreshnessResponse;
}

/** One thing that changed between an offer and the fire that cites it. */
export type FreshnessMovement =
  | { axis: 'guard' | 'reads' | 'writes'; response: FreshnessResponse; keys: string[] }
  | { axis: 'position'; response: FreshnessResponse; from: string; to: string };

/** A caller's statement that it knows some keys have changed. */
export interface StaleAcknowledgement {
  acknowledgementId: string;
  actionId: string;
  offerId?: string;
  principal: Principal;
  /** An empty list covers every key. */
  keys: string[];
  acknowledgedAtStateVersion: number;
  timestamp: number;
}

export interface AcknowledgeStaleOptions {
  offerId?: string;
  by?: Principal;
}

export interface AcknowledgeStaleResult {
  /** The keys that are no longer carried as stale. */
  cleared: string[];
  acknowledgementId: string;
}

/** What two fires of an action must share to count as the same. */
export type ConcurrencyScope = 'action' | 'instance' | 'payload';

export interface ConcurrencyPolicy {
  /** `'single-flight'` allows one unsettled fire; `'once'` also refuses a repeat until a person has acted. */
  readonly mode: 'parallel' | 'single-flight' | 'once';
  /** `'action'` by default. It cannot be given with `'parallel'`. */
  readonly scope?: ConcurrencyScope;
  /** The id that the action had before it was renamed, whose receipts it keeps. */
  readonly formerly?: string;
}

/** Why a once-only action was allowed to run again. */
export interface Repetition {
  priorTransitionId: string;
  personActedSince: { transitionId: string; basis: AttributionBasis };
}

/** A principal as policies name it: `'human'` here is `'user'` in records. */
export type ActorKind = 'human' | 'agent' | 'system';

export type DecisionOwner = 'human' | 'agent' | 'either';

/** Who may fire an action. It binds only in a session with `enforcePrincipalPolicy`. */
export interface PrincipalPolicy {
  readonly mayInvoke?: readonly ActorKind[];
  /** Whose choice the action is. This never refuses a fire. */
  readonly decisionOwner?: DecisionOwner;
  readonly requiresHumanApproval?: boolean;
}

/** How anyone could tell that an action took effect. */
export type Observability = 'state-delta' | 'postcondition' | 'navigation' | 'external' | 'unobservable';

export interface EffectPolicy {
  /** Refuses a high-effect action whose `observability` would not prove that it worked. */
  highEffectRequiresVerify?: boolean;
}

/** With `'strict'`, a state report never goes to a fire just for being the oldest. */
export type AttributionPolicy = 'default' | 'strict';

/** What something outside the page, such as a server, says about a fire. */
export interface ObserveEffectOptions {
  source: string;
  status: 'performed' | 'refused';
  /** A pointer to the proof. It is stored, never opened. */
  evidenceRef?: string;
}

export interface ExternalObservation extends ObserveEffectOptions {
  recordedAt: number;
}

/** A settlement's `error` when an outside source said that the action did not happen. */
export interface ExternalRefusal {
  reason: 'EXTERNAL_REFUSAL';
  explanation: string;
  source: string;
}

/** A fire turned away by a concurrency, freshness, principal or effect policy. */
export type PolicyRefusal = { ok: false; affordanceId: string } & (
  | { reason: 'PRIOR_FIRE_PENDING'; pendingTransitionId: string; scope: ConcurrencyScope; howToSettle: string }
  | { reason: 'OUTCOME_UNKNOWN'; priorTransitionId: string; howToRepeat: string }
  | { reason: 'DUPLICATE_EXECUTION'; priorTransitionId: string; scope: ConcurrencyScope; howToRepeat: string }
  | { reason: 'RECEIPT_UNAVAILABLE'; why: 'storage' | 'retention' }
  | { reason: 'OFFER_REQUIRED' }
  | { reason: 'OFFER_NOT_ON_RECORD'; offerId: string; why: 'unknown' | 'evicted' | 'other-action'; offeredFor?: string }
  | { reason: 'WORLD_MOVED'; offerId: string; moved: FreshnessMovement[] }
  | { reason: 'ACKNOWLEDGEMENT_STALE'; offerId: string; moved: FreshnessMovement[]; acknowledgementId: string }
  | { reason: 'ACKNOWLEDGEMENT_REQUIRED'; offerId: string; moved: FreshnessMovement[]; acknowledgementId?: string; why?: 'evicted' }
  | { reason: 'MAP_FAULT'; issues: string }
  | { reason: 'PRINCIPAL_NOT_ALLOWED'; required: ActorKind[]; attempted: Principal }
  | { reason: 'EFFECT_NOT_VERIFIABLE'; needs: 'observability' | 'postcondition'; observability?: Observability }
);
