// The data in the inspector's answers, as Go's core/tools/inspect and core/tools/backlog write it.

import type { TeachingState } from '../../api/teaching.js';
import type * as T from '../../api/types/index.js';
import type { OpenAsk } from '../approvals/open-ask.js';

/** Where a person's version of the map is, if that is not simply the site's. */
export type LocalMap =
  /** It runs in this browser alone. */
  | 'unpublished'
  /** It is set aside, since it was made from a map that the site no longer publishes. */
  | 'outdated';

export interface Overview {
  graphId: string;
  page: string;
  /** The number of the oldest record that is kept, and of the next. */
  first: number;
  next: number;
  gaps: number;
  gapsEver: number;
  /** How many asks wait for a person. */
  waiting: number;
  enforced: boolean;
  /** Present where the map can be taught and edited. */
  teaching?: TeachingState;
  local?: LocalMap;
}

export interface MapAction {
  id: string;
  does: string;
  goTo?: string;
  highEffect?: true;
}

export interface MapPage {
  id: string;
  route?: string;
  does?: string;
  actions: MapAction[];
}

/** An action, with the refusal that an agent would get now. */
export interface Prospect extends MapAction {
  on: string[];
  needsApproval?: true;
  /** Set for a routine. */
  routineSteps?: number;
  expects?: unknown;
  instances?: string[];
  instancesTotal?: number;
  refusal?: T.FireRefusal;
  blockedBecause?: { says: string };
  unblockedBy?: MapAction[];
}

export interface StateKey {
  key: string;
  summary: string;
  /** Who last changed it, and by doing what. */
  writer?: string;
}

export type { OpenAsk };

export interface HistoryRow
  extends Pick<T.TransitionRecord, 'id' | 'cause' | 'timestamp' | 'outcome' | 'fromNode' | 'toNode' | 'instance' | 'corrects'> {
  number: number;
  /** The state keys that it changed, in words. */
  changed?: string;
  effectStatus?: T.EffectStatus;
  correctedFrom?: T.EffectStatus;
  /** It was refused only because its check did not pass. */
  unproven?: true;
  writesObserved?: boolean | 'unobservable';
  verifyHeld?: boolean | 'unevaluable';
}

export interface RecordDetail
  extends HistoryRow,
    Pick<OpenAsk, 'receipts' | 'card'>,
    Pick<T.TransitionRecord, 'attribution' | 'payload' | 'produced' | 'askId' | 'client' | 'arrival'> {
  heldBefore?: true;
  alreadySo?: true;
  seen?: T.Seen;
  error?: unknown;
  /** The yes that the fire used. */
  decision?: { kind: 'approved' | 'always-approved'; timestamp: number; by?: string; note?: string };
  driven?: true;
  /** The driver's steps and the answers that told of it, while they are kept. Those left out came after the first. */
  steps?: string[];
  stepsLeftOut?: number;
  told?: Told[];
  toldLeftOut?: number;
}

/** A tool's answer, as the agent got it. */
export interface Told {
  text: string;
  timestamp: number;
  client?: string;
}

/** A gap, or a fire that ended refused or unknown. */
export interface BacklogRow extends Omit<T.GapRecord, 'kind'> {
  kind: T.GapRecord['kind'] | 'fire-refused' | 'fire-unknown';
}

/** The gap rows that have one cause. */
export interface BacklogItem
  extends Pick<BacklogRow, 'kind' | 'affordanceId' | 'does' | 'request' | 'note' | 'offGraph' | 'draft' | 'repair'> {
  reason?: string;
  repair?: T.Repair;
  count: number;
  firstSeen: number;
  lastSeen: number;
  pages: string[];
  principals: T.Principal[];
}

export interface Backlog {
  items: BacklogItem[];
  itemsTotal: number;
  security: BacklogItem[];
  securityTotal: number;
  /** How many stale-cursor refusals were left out. */
  retries: number;
}

/** What an agent would have been told. */
export type Tried = T.ServeResult;
