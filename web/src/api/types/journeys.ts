import type { Binding } from './definition.js';
import type { Evidence } from './filters.js';
import type { DependencyEdge } from './graph.js';
import type { Principal } from './terms.js';

export interface AvailableJourney {
  id: string;
  description: string;
  steps: string[];
  preconditionPassed: boolean;
  evidence: Evidence;
  /** Precondition keys that have no value. */
  preconditionUnevaluable?: string[];
  /** The first step is on this page and passes its guard. */
  entryAvailable: boolean;
}

export interface AvailableJourneys {
  version: number;
  node: string;
  journeys: AvailableJourney[];
}

/** A frame is `'demoted'` when its journey's precondition stops holding. */
export type FrameStatus = 'open' | 'completed' | 'cancelled' | 'demoted';

/** One run of a journey. */
export interface JourneyFrame {
  journeyId: string;
  status: FrameStatus;
  principal: Principal;
  openedAt: number;
  openedAtVersion: number;
  firedSteps: string[];
  /** Steps that nobody fired, but that a state report points to. */
  inferredSteps: string[];
  closedAtVersion?: number;
}

export type StepStatus = 'done' | 'inferred-done' | 'blocked' | 'ready' | 'off-node';

export interface JourneyPlanStep {
  affordanceId: string;
  description: string;
  status: StepStatus;
  /** The other steps that write a key of this one's guard. */
  dependsOn: DependencyEdge[];
  /** The pages that offer the step. */
  onNodes: string[];
  blockedOn?: Evidence;
  guardUnevaluated?: string[];
  humanDecides?: true;
}

export interface JourneyPlan {
  journeyId: string;
  description: string;
  steps: JourneyPlanStep[];
}

export interface CommitJourneyOptions {
  source?: Principal;
  expectedVersion?: number;
}

type UnknownJourney = { ok: false; reason: 'UNKNOWN_JOURNEY'; known: string[] };

export type CommitJourneyResult =
  | { ok: true; frame: JourneyFrame; plan: JourneyPlan; version: number }
  | UnknownJourney
  | { ok: false; reason: 'STALE_CURSOR'; version: number }
  | { ok: false; reason: 'FRAME_ALREADY_OPEN'; journeyId: string }
  | { ok: false; reason: 'PRECONDITION_FAILED'; evidence: Evidence }
  | { ok: false; reason: 'ENTRY_NOT_MATERIALIZED'; affordanceId: string; gesture?: Binding };

export type TryJourneyPlanResult = { ok: true; plan: JourneyPlan } | UnknownJourney;

export interface LeaveJourneyOptions {
  /** By default `'completed'` if every step is done, and otherwise `'cancelled'`. */
  reason?: 'completed' | 'cancelled';
}

/** Whether a choice that belongs to a person has been made. */
export interface DecisionStatus {
  affordanceId: string;
  about?: string;
  made: boolean | 'unknown';
  madeBy?: Principal;
}

/** How far a journey has got, and what it is waiting for. */
export interface JourneyStanding {
  journeyId: string;
  standing: 'done' | 'awaiting-human' | 'declined' | 'with-the-human' | 'failed' | 'blocked' | 'in-progress';
  evidence: {
    stepsDone: number;
    stepsTotal: number;
    /** The first step that is not done. The fields below describe it. */
    step?: string;
    askId?: string;
    made?: boolean | 'unknown';
    about?: string;
    madeBy?: Principal;
    transitionId?: string;
    blockedOn?: Evidence;
    guardUnevaluated?: string[];
  };
}
