import type { ConfirmRecord } from './approval.js';
import type { Binding } from './definition.js';
import type { Evidence } from './filters.js';
import type { FireRefusal, TransitionRecord } from './firing.js';
import type { ElementLocator } from './page.js';
import type { Principal } from './terms.js';

/** How one key changed in a commit. */
export interface CommitTraceEntry {
  path: string;
  /** With `'append'`, the bundle holds only the items added to an array. */
  verb: 'set' | 'append';
  readKeys: string[];
}

/** What one record did to the state. */
export interface CommitBundle {
  idx: number;
  /** The id of the record. */
  runtimeStageId: string;
  /** That id without its number. */
  stage: string;
  stageId: string;
  /** The new value of each key that changed. */
  overwrite: Record<string, unknown>;
  /** Always empty. */
  updates: Record<string, unknown>;
  redactedPaths: string[];
  trace: CommitTraceEntry[];
}

/** Dotted paths to mask before a payload or a handler's result is stored. */
export interface RedactedFields {
  payload?: readonly string[];
  produced?: readonly string[];
}

export interface KeysChangedOptions {
  /** Leaves out the keys that this principal wrote last. */
  for?: Principal;
}

/** Why a reported need could not be met. */
export type GapReason = 'no-journey-matched' | 'guard-blocked' | 'needs-backend-data' | 'sensor-drift' | 'other';

/** Something that was wanted and could not be done. `kind` decides which optional fields appear. */
export interface GapRecord {
  kind: 'fire-rejected' | 'unmaterialized-fire' | 'reported' | 'dead-end' | 'explored';
  timestamp: number;
  node: string;
  version: number;
  availableActions: string[];
  availableJourneys: string[];
  principal?: Principal;
  /** The id that was asked for, which need not exist. */
  affordanceId?: string;
  rejectionReason?: FireRefusal['reason'] | 'ENTRY_NOT_MATERIALIZED';
  does?: string;
  evidence?: Evidence;
  /** The kind of binding that nothing was there to perform. */
  gestureKind?: Binding['kind'];
  journeyId?: string;
  request?: string;
  reason?: GapReason;
  note?: string;
  actionsMayBeStale?: true;
  /** The dead end is not a declared page. */
  offGraph?: true;
  /** For a use beyond the map, the action that would have served. Its words are the page's. */
  draft?: { does: string; binding?: Binding; confirm?: true };
  /** On a row of the backlog, for an action with a locator that has stopped matching. */
  repair?: Repair;
}

/** Other locators for one that has stopped matching. */
export interface Repair {
  action: string;
  /** The keys that lead from the action's binding to the locator, such as `['fields', 'title']`. */
  path: string[];
  was: ElementLocator;
  /** The likeliest first. `control` is a role and a name, in the page's words. */
  candidates: { control: string; locator: ElementLocator }[];
}

export interface ReportGapOptions {
  /** What was wanted. */
  request: string;
  reason?: GapReason;
  note?: string;
  principal?: Principal;
  /** The listed actions may lag behind what the page shows. */
  actionsMayBeStale?: boolean;
}

/** What the listeners of each event receive. */
export interface SessionEvents {
  transition: TransitionRecord;
  state: { version: number; stateVersion: number };
  structure: { version: number; structureVersion: number };
  gap: GapRecord;
  confirm: ConfirmRecord;
}

export type SessionEventName = keyof SessionEvents;

export interface BeginWorkOptions {
  /** The fire that the work is for. It can be left out in a handler, up to the first `await`. */
  transitionId?: string;
}

export interface WorkHandle {
  readonly workId: string;
  /** Ends the work. It does not settle the fire. */
  done(error?: unknown): void;
}

/** Work that the app has begun and not yet ended. */
export interface WorkRow {
  workId: string;
  label?: string;
  transitionId?: string;
  affordanceId?: string;
  does?: string;
  startedAt: number;
  principal: Principal;
}
