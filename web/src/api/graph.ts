import { pure } from '../bridge/pure.js';
import { InteractionSession } from './session/interaction.js';
import { attachSources } from './session/sources.js';
import type {
  ActionIdsOf,
  InteractionSessionOptions,
  LiveSource,
  NavigationGraph,
  NavigationGraphDef,
  NodePathsOf,
  RoutedPages,
} from './types/index.js';

/** A graph as Go gives it, with the state keys that it needs. */
export type Compiled = [Pick<NavigationGraph, 'id' | 'spec' | 'nodes' | 'actionNodes'>, string[]];

/** A table that has no entry but those declared, not even `toString`. */
export const bare = <Table extends object>(table: Table): Table => Object.freeze(Object.assign(Object.create(null), table));

/**
 * Checks a definition and compiles it. A fault throws a `GraphValidationError`.
 *
 * @example
 * const graph = buildNavigationGraph('shop', {
 *   pages: { cart: { actions: { pay: { does: 'Pay for the cart', when: { items: { gt: 0 } } } } } },
 * });
 */
export function buildNavigationGraph<const Def extends NavigationGraphDef>(
  id: string,
  def: Def,
): NavigationGraph<NodePathsOf<Def>, ActionIdsOf<Def>> {
  const compiled = pure().call<Compiled>('compile', id, def);
  return graphOf(
    compiled,
    def.sources?.filter((source) => source.kind === 'live'),
  );
}

export function graphOf<Paths extends string, Actions extends string>(
  [{ id, spec, nodes, actionNodes }, stateKeys]: Compiled,
  live: LiveSource[] = [],
): NavigationGraph<Paths, Actions> {
  const graph: NavigationGraph<Paths, Actions> = Object.freeze({
    id,
    spec: Object.freeze({ ...spec, pages: bare(spec.pages), affordances: bare(spec.affordances), journeys: bare(spec.journeys) }),
    nodes: bare(nodes),
    actionNodes: bare(actionNodes),
    createSession: (options?: InteractionSessionOptions) => attachSources(new InteractionSession(graph, options), live),
    requiredStateKeys: () => [...stateKeys],
  });
  return graph;
}

/**
 * Returns the page whose route fits a path best, if any does.
 *
 * @example
 * session.sync(matchRoute(graph.spec.pages, location.pathname) ?? location.pathname);
 */
export function matchRoute(pages: RoutedPages, path: string): string | undefined {
  return pure().call('matchRoute', pages, path);
}
