import type { ActionDef, Binding, CanonicalRole, InputSchema, RoutineDef } from './definition.js';
import type { StateReader, WhereFilter } from './filters.js';

/** What an action is declared to change, depend on and lead to. */
export interface Effect {
  readonly writes?: readonly string[];
  readonly reads?: readonly string[];
  readonly navigatesTo?: string;
}

type KeptAsDeclared =
  | 'enabledWhen'
  | 'blockedBecause'
  | 'verify'
  | 'verifyWithinMs'
  | 'verifyPage'
  | 'rejectedWhen'
  | 'request'
  | 'humanDecides'
  | 'freshness'
  | 'concurrency'
  | 'principalPolicy'
  | 'observability';

/** A compiled action. */
export interface Affordance extends Pick<ActionDef, KeptAsDeclared> {
  readonly id: string;
  /** The pages that offer it. */
  readonly on: readonly string[];
  readonly description: string;
  readonly binding: Binding | undefined;
  /** Its own `when`, merged with that of every node above it. */
  readonly guard: WhereFilter | undefined;
  readonly effect: Effect | undefined;
  /** The author's own `input` object. */
  readonly schema: InputSchema | undefined;
  readonly noInput?: true;
  readonly highEffect: boolean;
  readonly role: CanonicalRole;
  /** Whether it came from the graph or was declared by a mount. */
  readonly descriptionSource: 'declared' | 'registration';
}

export interface PageDef {
  readonly route?: string | undefined;
  readonly description?: string | undefined;
}

export interface Page extends PageDef {
  readonly id: string;
}

export interface JourneySpec {
  readonly description: string;
  /** Full action ids. */
  readonly steps: readonly string[];
  readonly precondition?: WhereFilter | undefined;
}

export interface Journey extends JourneySpec {
  readonly id: string;
}

/** The graph without its tree: flat tables by id. */
export interface NavigationGraphSpec {
  readonly id: string;
  readonly description: string | undefined;
  readonly pages: Readonly<Record<string, Page>>;
  readonly affordances: Readonly<Record<string, Affordance>>;
  readonly journeys: Readonly<Record<string, Journey>>;
  /** Absent if there are none. */
  readonly routines?: Readonly<Record<string, RoutineDef>>;
}

export type NodeKind = 'page' | 'area' | 'tab' | 'modal';

/** A compiled page or container. */
export interface MapNode {
  /** The names from the page down, joined by dots. */
  readonly path: string;
  /** The last name in `path`. */
  readonly id: string;
  readonly kind: NodeKind;
  readonly parent: string | null;
  readonly page: string;
  readonly children: readonly string[];
  /** True for a modal that masks its page while it shows. */
  readonly overlay: boolean;
  readonly repeats: boolean;
  /** The node's own `when`, without those above it. */
  readonly guard: WhereFilter | undefined;
  readonly description: string | undefined;
  readonly instances: StateReader<readonly string[]> | undefined;
}

/** The table that `matchRoute` searches. `graph.spec.pages` is one. */
export type RoutedPages = Readonly<Record<string, PageDef>>;

/** One hop on the way to a page. */
export interface RouteStep {
  action: string;
  to: string;
}

/** An action that writes state keys which another action's conditions look at. */
export interface DependencyEdge {
  affordanceId: string;
  viaKeys: string[];
}

/** The tables that a session is made from. */
export interface GraphTables {
  readonly spec: NavigationGraphSpec;
  readonly nodes: Readonly<Record<string, MapNode>>;
  /** For each action id, the paths of the nodes that hold it. */
  readonly actionNodes: Readonly<Record<string, readonly string[]>>;
}
