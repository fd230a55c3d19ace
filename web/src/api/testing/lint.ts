import { core } from '../../bridge/load/init.js';
import { pure } from '../../bridge/pure.js';
import { Scope } from '../../bridge/scope.js';
import type { NavigationGraph } from '../types/index.js';

export type LintSeverity = 'error' | 'warning' | 'info';

export type LintCode =
  | 'dangling-guard-key'
  | 'unsatisfiable-guard'
  | 'journey-step-order'
  | 'uncompletable-journey'
  | 'journey-step-cycle'
  | 'unreachable-page'
  | 'dead-end-page'
  | 'unconsumed-write'
  | 'waypoint-page'
  | 'ambiguous-binding'
  | 'unevidenceable-tab';

export interface LintFinding {
  code: LintCode;
  severity: LintSeverity;
  message: string;
  remedy: string;
  affordance?: string;
  journey?: string;
  page?: string;
  keys?: string[];
}

/** Once either list of keys is given, a guard on a key that nothing sets is an error and not a warning. */
export interface LintOptions {
  /** The first state, or the names of its keys. */
  initialState?: readonly string[] | object | undefined;
  /** Keys that are set from outside the graph. */
  externalKeys?: readonly string[] | undefined;
  /** By default, the first page. */
  startPage?: string | undefined;
}

export type DriftType = 'control' | 'flow' | 'page' | 'note';

export interface JourneyHealth {
  id: string;
  feasible: boolean;
  blockedOn: string[];
}

export interface GraphHealth {
  /** There are no errors. */
  ok: boolean;
  errors: number;
  warnings: number;
  findings: LintFinding[];
  byType: Record<DriftType, LintFinding[]>;
  journeys: JourneyHealth[];
  unreachablePages: string[];
  summary: string;
}

type Compiled = Pick<NavigationGraph, 'spec' | 'nodes' | 'actionNodes'>;

/** Loading a graph retains its functions and schemas, so each run has a scope that goes with it. */
const passing = () => Scope.open(core());

/**
 * Looks for guards that can never hold, journeys that cannot finish and pages that cannot be reached.
 *
 * @example
 * console.log(checkGraph(graph, { initialState: store.getState() }).summary);
 */
export const checkGraph = (graph: Compiled, options?: LintOptions): GraphHealth => passing().call('checkGraph', graph, options);

export const lintGraph = (graph: Compiled, options?: LintOptions): LintFinding[] => checkGraph(graph, options).findings;

export const formatFindings = (findings: readonly LintFinding[]): string => pure().call('formatFindings', findings);

/** Throws if any finding is at least as severe as `failOn`, which is `'error'` by default. */
export function expectNoStaleLogic(graph: Compiled, options?: LintOptions & { failOn?: LintSeverity | undefined }): void {
  passing().call('expectNoStaleLogic', graph, options);
}
