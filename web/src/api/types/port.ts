import type { ConfirmReceipts } from './approval.js';
import type { Evidence } from './filters.js';
import type { FireSettlement, Seen } from './firing.js';
import type { JourneyFrame } from './journeys.js';
import type { PageRefusal } from './page.js';
import type { EffectStatus, Principal, Settlement } from './terms.js';

export interface JourneyToolsOptions {
  /** Who every call is made as. The default is `'agent'`. */
  source?: Principal | undefined;
  /** Pauses before a high-effect action. The default is `true`. Enforced approval pauses either way. */
  confirmHighEffect?: boolean | undefined;
  /** A tool for each journey, which is the default, or one for all. */
  journeyTools?: 'per-journey' | 'single' | undefined;
  /** `'dotted'`, the default, gives `shop.why`. `'portable'` gives `shop_why`, which every provider of models accepts. */
  toolNames?: 'dotted' | 'portable' | undefined;
  /** Adds the tool `report_gap`, and has an unknown action leave a gap row. */
  reportGap?: boolean | undefined;
  /** Says each fixed explanation once, in the tool descriptions, and no fact twice in a result. */
  compact?: boolean | undefined;
}

export interface MCPToolDescription {
  name: string;
  description: string;
  inputSchema: { type: 'object'; properties?: Record<string, object>; required?: string[]; [keyword: string]: unknown };
}

export interface MCPToolsOptions {
  /** Describes an input that has no JSON Schema as any object, instead of throwing. */
  lossySchemas?: boolean | undefined;
}

interface FireArgs {
  input?: unknown;
  confirm?: boolean;
  decline?: boolean;
  instance?: string;
  offerId?: string;
  acknowledgementId?: string;
}

export interface DoActionArgs extends FireArgs {
  /** A full id, or the last part of one. */
  action: string;
}

export interface JourneyCallArgs extends FireArgs {
  /** Needed where one tool serves all journeys. */
  journey?: string;
  step?: string;
}

/** What came of a fire. */
export interface SettledAnswer {
  effectStatus: Exclude<EffectStatus, 'pending'>;
  outcome: Settlement;
  /** Present if the app has changed the outcome since. */
  outcomeNow?: Settlement;
  effectVerified?: boolean | 'unobservable';
  writesObserved?: boolean;
  verifyHeld?: boolean | 'unevaluable';
  error?: string;
  /** These are present if the app or the driver said no, or the outcome on a page is unknown. The lists are untrusted data. */
  errorReason?: PageRefusal['reason'];
  messages?: string[];
  fields?: string[];
  seen?: Seen;
  alreadySo?: true;
  /** What the handler returned. */
  data?: unknown;
  [field: string]: unknown;
}

export interface ServedCorrection
  extends Pick<SettledAnswer, 'effectStatus' | 'error' | 'errorReason' | 'messages' | 'fields' | 'seen' | 'alreadySo'> {
  transitionId: string;
  did: string;
  was: SettledAnswer['effectStatus'];
}

/** A tool's answer. Which fields it has depends on the tool and on `judgment`. */
export interface ServeResult extends Pick<SettledAnswer, 'errorReason' | 'seen' | 'alreadySo'> {
  /** Earlier outcomes that late evidence has changed. Each is given once. */
  corrections?: ServedCorrection[];
  ok: boolean;
  judgment?: string;
  reason?: string;
  why?: string;
  did?: string;
  transitionId?: string;
  effectStatus?: EffectStatus;
  askId?: string;
  receipts?: ConfirmReceipts;
  evidence?: Evidence;
  /** For a routine: its id, and how many steps it has if all were performed, or else the first that was not. */
  routine?: string;
  stepsDone?: number;
  stoppedAt?: number;
  /** After a use beyond the map, the outline's lines that have changed. A new page has `outline` instead. */
  changed?: string;
  outline?: string;
  youAreOn?: string;
  lookingAt?: string;
  version?: number;
  [field: string]: unknown;
}

export interface JourneyToolsPort {
  /** The same list, whatever the session does. */
  tools(): MCPToolDescription[];
  /** A mistake or a refusal is returned, not thrown. */
  call(name: string, args?: unknown): ServeResult;
}

export interface JourneyToolsPortWithSettlement extends JourneyToolsPort {
  /** It never rejects, and may never resolve. */
  whenSettled(transitionId: string): Promise<FireSettlement>;
  /** Returns `undefined` while the fire is unsettled. */
  settledAnswer(transitionId: string): SettledAnswer | undefined;
}

export interface ContextBriefOptions {
  sinceVersion?: number | undefined;
  /** The default is 20. */
  maxTransitions?: number | undefined;
}

export interface ContextBrief {
  node: string;
  version: number;
  frame: JourneyFrame | null;
  text: string;
}

export interface GroundTruthOptions {
  sinceVersion?: number | undefined;
  /** The default is 20. */
  maxAttempts?: number | undefined;
}

export interface GroundTruth {
  node: string;
  version: number;
  text: string;
}
