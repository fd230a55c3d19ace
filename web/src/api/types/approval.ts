import type { Evidence } from './filters.js';
import type { ConfirmOnPage } from './page.js';
import type { Principal, Settlement } from './terms.js';

export interface HumanApprovalPolicy {
  /** How long an approval stays good. */
  expiresAfterMs?: number;
  /** Any state report after an approval makes it stale. */
  refuseWhenWorldMoved?: boolean;
  /** Shows and compares the input in full, so that a long one can be approved. */
  wholeInput?: boolean;
}

/** Where the person gave their answer. */
export type ApprovalChannel = 'page' | 'extension';

/** A fire turned away for want of a usable approval. */
export type ApprovalRefusal =
  | { ok: false; reason: 'APPROVAL_REQUIRED'; affordanceId: string; askId?: string }
  | { ok: false; reason: 'APPROVAL_SPENT'; affordanceId: string; askId: string }
  | { ok: false; reason: 'APPROVAL_STALE'; affordanceId: string; askId: string }
  | { ok: false; reason: 'APPROVAL_DECLINED'; affordanceId: string; askId: string }
  | { ok: false; reason: 'APPROVAL_REVOKED'; affordanceId: string; askId: string }
  | { ok: false; reason: 'APPROVAL_MISMATCH'; affordanceId: string; askId: string; differs: ApprovalDifference };

/** How a fire departs from what was approved. */
export type ApprovalDifference = 'action' | 'input' | 'instance' | 'both' | 'cannot-judge';

export interface ConfirmWillDo {
  does: string;
  writes?: string[];
  reads?: string[];
  navigatesTo?: string;
  /** The app reports no state, so the writes will not be seen. */
  effectUnverifiable?: true;
}

export interface ConfirmWillUse {
  /** A size-limited, redacted copy for display. */
  input?: unknown;
  instance?: string;
}

export interface ConfirmTrailStep {
  /** An action id, or `stimulus:` and its kind. */
  what: string;
  principal: Principal;
  outcome: Settlement;
}

export interface ConfirmField {
  label: string;
  value: unknown;
  /** Present if the input gives the value. It is `'value'` for an input that is one value. */
  key?: string;
  /** The value is withheld. */
  secret?: true;
}

/** What will be sent, in the page's own words. */
export interface ConfirmInWords {
  /** The row's or the page's own heading. */
  record?: string;
  /** The button's name. */
  control?: string;
  /** The visible lines of the form, dialog or row. */
  text: string[];
  sums: { label: string; amount: string }[];
  /** Every field as it will be sent, in page order. */
  fields: ConfirmField[];
  shows: { label: string; value: unknown }[];
  /** This card replaces one whose form had changed. */
  again?: true;
}

/** The earlier doing of a `once` action that a fire would repeat. */
export interface ConfirmRepeat {
  /** In epoch milliseconds. It is 0 for a receipt of format 1 whose record is no longer kept. */
  at: number;
  by: Principal;
  effectStatus: 'pending' | 'performed' | 'refused' | 'unobservable';
  errorReason?: string;
  otherTab?: true;
}

/** What a person is shown in order to decide. */
export interface ConfirmReceipts {
  willDo: ConfirmWillDo;
  /** The action's guard at the time of asking. */
  because: Evidence;
  becauseUnevaluated?: string[];
  willUse?: ConfirmWillUse;
  /** Present if the driver will perform the action. */
  onPage?: ConfirmOnPage;
  /** Present with `onPage`. */
  inWords?: ConfirmInWords;
  /** Present if the action runs once, and was done before. */
  repeat?: ConfirmRepeat;
  /** What the person has typed and not sent, which the action would overwrite. A secret field's `text` is a marker. */
  replaces?: { label: string; text: string }[];
  youAreOn: string;
  version: number;
  recentSteps: ConfirmTrailStep[];
}

/** One row in the history of asks and answers. `kind` decides which optional fields appear. */
export interface ConfirmRecord {
  kind: 'ask' | 'approved' | 'declined' | 'revoked' | 'lapsed' | 'always-approved' | 'used' | 'refused';
  askId: string;
  affordanceId: string;
  timestamp: number;
  node: string;
  version: number;
  principal: Principal;
  receipts?: ConfirmReceipts;
  transitionId?: string;
  by?: string;
  note?: string;
  channel?: ApprovalChannel;
  enforced?: true;
  stateVersion?: number;
  /** A no that was only passed on, and leaves the ask open. */
  relayed?: true;
  /** The one row that a standing approval covers. */
  scopeInstance?: string;
  expiresAt?: number;
  rejectionReason?: ApprovalRefusal['reason'];
}

/** Where one ask stands. */
export interface AskStatus {
  askId: string;
  affordanceId: string;
  does?: string;
  instance?: string;
  answer?: 'approved' | 'declined';
  spent?: true;
  revoked?: true;
  stale?: true;
}

/** The input and row that an ask is about. */
export interface OpenAskOptions {
  input?: unknown;
  instance?: string;
}

export interface ConfirmAskOptions extends OpenAskOptions {
  /** Who is asking; `'agent'` by default. */
  source?: Principal;
}

export interface ConfirmAskResult {
  askId: string;
  receipts: ConfirmReceipts;
}

export interface DeclineConfirmOptions {
  by?: string;
  note?: string;
  principal?: Principal;
}

/** Goes with every answer that a person gives. */
export interface DecisionOptions {
  /** Who decided. It is recorded, not checked. */
  by: string;
  note?: string;
  channel?: ApprovalChannel;
}

export interface RevokeAskOptions extends DecisionOptions {
  /** Anything but `'user'` is refused. */
  principal?: Principal;
}

export interface AlwaysApproveOptions extends DecisionOptions {
  /** Limits the approval to one row. */
  instance?: string;
  expiresInMs?: number;
}

export interface RevokeAlwaysApproveOptions extends DecisionOptions {
  /** Withdraws only the approvals limited to this row. */
  instance?: string;
}

/** Why a person's answer was not recorded. */
export type DecisionRefusalReason =
  | 'NOT_ENFORCED'
  | 'NEEDS_DECIDER'
  | 'UNKNOWN_ASK'
  | 'ASK_DROPPED'
  | 'ASK_ALREADY_ANSWERED'
  | 'ASK_ALREADY_SPENT'
  | 'REVOKE_UNANSWERED'
  | 'WRONG_PRINCIPAL';

export type ApprovalResult = { ok: true; record: ConfirmRecord } | { ok: false; reason: DecisionRefusalReason; explanation: string };
