import type { ApprovalRefusal } from './approval.js';
import type { ActionCapture } from './contextful.js';
import type { Binding } from './definition.js';
import type { Condition, Evidence } from './filters.js';
import type { FailedCheck } from './page.js';
import type { ExternalObservation, PolicyRefusal, Repetition } from './policies.js';
import type { AttributionBasis, EffectStatus, Principal, Settlement, StimulusKind } from './terms.js';

/** What led to a record. Each side spells out the other's keys, so they can be read before narrowing. */
export type Cause =
  | { kind: 'fired'; affordanceId: string; principal: Principal; does: string; inferred?: true; stimulus?: never }
  | { kind: 'stimulus'; stimulus: StimulusKind | 'correction'; principal: Principal; affordanceId?: never; does?: never; inferred?: never };

export type AttributionCertainty = 'observed' | 'inferred' | 'unknown';

export interface Attribution {
  principal: Principal;
  basis: AttributionBasis;
  certainty: AttributionCertainty;
}

/** One entry in the session's history. */
export interface TransitionRecord {
  /** Present if the action is contextful or sensed. */
  captured?: ActionCapture;
  id: string;
  cause: Cause;
  attribution: Attribution;
  timestamp: number;
  outcome: Settlement;
  fromNode: string;
  /** The program through which an agent fired, as that program names itself. */
  client?: string;
  /** The session's version just before this record. */
  cursorVersion: number;
  payload?: unknown;
  instance?: string;
  offerId?: string;
  /** The guard as it stood at the fire. */
  evidence?: Evidence;
  /** Guard keys that had no value. */
  guardUnevaluated?: string[];
  toNode?: string;
  /** Whether a state report carried every declared write. */
  effectVerified?: boolean | 'unobservable';
  /** `toNode` was taken from the action's `goTo`. */
  toNodeClaimed?: true;
  /** Becomes `'observed'` once a `sync` bears out the navigation. */
  arrival?: 'claimed' | 'observed';
  /** The cursor was moved by `sync`, not along a declared action. */
  unverifiedEdge?: true;
  /** A size-limited, redacted copy of what the handler returned. */
  produced?: unknown;
  /** Nothing could perform the action; it was only toured. */
  materialized?: false;
  /** The action's `verify` filter held before it was fired. */
  alreadyTrue?: Evidence;
  askId?: string;
  repeated?: Repetition;
  observations?: ExternalObservation[];
  /** Present if the record is a correction. */
  corrects?: Correction;
}

/** Late evidence has changed the outcome of a fire that had settled. */
export interface Correction {
  transitionId: string;
  affordanceId: string;
  does: string;
  was: Exclude<EffectStatus, 'pending'>;
  effectStatus: Exclude<EffectStatus, 'pending'>;
  reason?: string;
}

/** The evidence for a driven or sensed fire. Its text is the page's own, and is untrusted. */
export interface Seen {
  /** A request with no `status` got no answer. `host` is given for another site. */
  requests?: { method: string; path: string; host?: string; status?: number }[];
  messages?: string[];
  /** Where the tab ended. */
  address?: string;
  dialogs?: { kind: string; text: string; dismissed?: boolean }[];
  tabs?: string[];
  downloads?: string[];
  /** What a use beyond the map was kept from doing, such as leaving the origin. */
  blocked?: string;
  /** The outcome rests on the page alone. */
  nothingSent?: true;
}

export interface FireOptions {
  source: Principal;
  /** Refuses the fire if the session has moved on from this version. */
  expectedVersion?: number;
  payload?: unknown;
  /** Which row of a repeating node. */
  instance?: string;
  /** `false` records something that already happened and runs no handler. */
  invoke?: boolean;
  /** The approval that permits this fire. */
  askId?: string;
  /** The offer that this fire was planned from. */
  offerId?: string;
  /** Shows that the caller knows what has changed since that offer. */
  acknowledgementId?: string;
}

/** A settlement's `error` when the action's `verify` was false. */
export interface VerifyFailure {
  reason: 'VERIFY_FAILED';
  explanation: string;
  /** The false conditions of a filter, and the checks of the page that failed. */
  evidence?: (Condition | FailedCheck)[];
  /** How long the page was given. The effect may still come later. */
  waitedMs?: number;
}

/** The final answer about a fire. */
export interface FireSettlement {
  effectStatus: Exclude<EffectStatus, 'pending'>;
  outcome: Settlement;
  /** The record as it stood when the fire settled. */
  transition: TransitionRecord;
  /** Whatever the handler failed with, a `VerifyFailure`, a `PageRefusal` or an `ExternalRefusal`. */
  error?: unknown;
  /** Absent when no `verify` was checked. */
  verifyHeld?: boolean | 'unevaluable';
  /** `verify` was true beforehand too, so it says little about this fire. */
  heldBefore?: true;
  /** The control had the wanted value, so nothing was touched. */
  alreadySo?: true;
  seen?: Seen;
  produced?: unknown;
}

/** A fire that passed every gate. Whether it worked comes later, through `whenSettled`. */
export interface FireAccepted {
  ok: true;
  /** The live record, which the session keeps up to date. */
  transition: TransitionRecord;
  version: number;
  settlement: 'settled' | 'awaiting-state';
  effectStatus: Extract<EffectStatus, 'pending' | 'unobservable'>;
  /** Never rejects and never times out. */
  whenSettled: Promise<FireSettlement>;
  executed?: false;
  materialized?: false;
  alreadyTrue?: Evidence;
  repeated?: Repetition;
}

/** A fire that a gate turned away. Nothing ran, and a gap row was written. */
export type FireRefusal =
  | { ok: false; reason: 'BLOCKED_BY_OVERLAY'; overlay: string }
  | { ok: false; reason: 'NODE_NOT_VISIBLE'; node: string }
  | { ok: false; reason: 'INSTANCE_REQUIRED'; instances: string[]; instancesTotal: number }
  | { ok: false; reason: 'INSTANCE_UNKNOWN'; instances: string[]; instancesTotal: number; verdict: 'never-existed' | 'unsupported' }
  | { ok: false; reason: 'STILL_MOUNTING'; node: string }
  | { ok: false; reason: 'UNKNOWN_AFFORDANCE'; available: string[] }
  | { ok: false; reason: 'STALE_CURSOR'; version: number }
  | { ok: false; reason: 'NOT_ON_NODE'; node: string }
  | { ok: false; reason: 'GUARD_FAILED'; evidence: Evidence }
  | { ok: false; reason: 'PAYLOAD_INVALID'; issues: string }
  | { ok: false; reason: 'PAYLOAD_UNUSABLE'; issues: string; fields?: string[] }
  | { ok: false; reason: 'TOOL_DISABLED'; affordanceId: string; evidence?: Evidence }
  | { ok: false; reason: 'NOT_MATERIALIZED'; affordanceId: string; gesture?: Binding }
  | PolicyRefusal
  | ApprovalRefusal;

export type FireResult = FireAccepted | FireRefusal;

/** A fire that has not committed yet. */
export interface PendingInfo {
  id: string;
  affordanceId: string;
  does: string;
  firedAt: number;
}

export interface RejectOptions {
  /** By default `'rejected'` for a pending fire and `'rolled-back'` for a committed record. */
  outcome?: Exclude<Settlement, 'pending' | 'committed'>;
}

export interface SyncOptions {
  stimulus?: StimulusKind;
  principal?: Principal;
}

export type SyncResult =
  | { changed: false; node: string; version: number }
  | { changed: true; transition: TransitionRecord; node: string; version: number; offGraph?: true };

/** Says where a state change came from. With none of these, the session works it out. */
export interface UpdateOptions {
  /** The pending fire that caused it. */
  transitionId?: string;
  stimulus?: StimulusKind;
  principal?: Principal;
}

/** `attributed` says whether the report closed a pending fire. */
export type UpdateResult =
  | { ok: true; attributed: boolean; transition: TransitionRecord; version: number }
  | { ok: false; reason: 'UNCLONEABLE_DELTA'; issues: string }
  | { ok: false; reason: 'UNKNOWN_TRANSITION' | 'TRANSITION_DROPPED'; pending: string[] };

/** `settled` is false when the fire had its answer already. */
export type ObserveEffectResult =
  | { ok: true; transition: TransitionRecord; settled: boolean }
  | { ok: false; reason: 'INVALID_OBSERVATION'; issues: string }
  | { ok: false; reason: 'UNKNOWN_TRANSITION' | 'TRANSITION_DROPPED'; awaiting: string[] }
  | { ok: false; reason: 'NOT_A_FIRE'; transitionId: string };
