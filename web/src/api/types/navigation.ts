// A whole graph: what is declared, and what makes sessions.

import type { InteractionSession } from '../session/interaction.js';
import type { JourneyDef, PageNodeDef, RootActionDef, RoutineDef } from './definition.js';
import type { GraphTables } from './graph.js';
import type { PagesAmong, Suggested } from './names.js';
import type { InteractionSessionOptions } from './options.js';
import type { PageReading } from './page.js';
import type { GraphSource } from './sources.js';

/** An app's declaration of its pages, actions and journeys. */
export interface NavigationGraphDef {
  readonly does?: string;
  readonly pages?: Readonly<Record<string, PageNodeDef>>;
  readonly actions?: Readonly<Record<string, RootActionDef>>;
  readonly journeys?: Readonly<Record<string, JourneyDef>>;
  readonly routines?: Readonly<Record<string, RoutineDef>>;
  /** Parts of the graph that come from what the app already has. What is written here wins over them. */
  readonly sources?: readonly GraphSource[];
  /** State keys that are read from the page. */
  readonly pageState?: Readonly<Record<string, PageReading>>;
  /** The routes of requests that are never a fire's, such as the site's own analytics. */
  readonly ignoreRequests?: readonly string[];
}

/** A compiled, frozen graph. `Paths` is the union of its node paths, and `Actions` of its action ids. */
export interface NavigationGraph<Paths extends string = string, Actions extends string = string> extends GraphTables {
  readonly id: string;
  createSession(opts?: InteractionSessionOptions<Suggested<PagesAmong<Paths>>>): InteractionSession<Paths, Suggested<Actions>>;
  /** The state keys that guards, journey preconditions and decisions look at, sorted. */
  requiredStateKeys(): string[];
}

export type JourneyMap<Paths extends string = string, Actions extends string = string> = NavigationGraph<Paths, Actions>;

/**
 * A graph's session, on which a mistyped action id fails to compile. `Mounted` adds the ids that mounts declare.
 *
 * @example
 * const session: StrictSession<typeof graph, 'cart.coupon'> = graph.createSession();
 */
export type StrictSession<Graph extends NavigationGraph, Mounted extends string = never> =
  Graph extends NavigationGraph<infer Paths, infer Actions> ? InteractionSession<Paths, Actions | Mounted> : never;
