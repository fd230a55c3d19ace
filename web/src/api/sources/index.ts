// Turns what an app already has into parts of a graph, for a definition's `sources`.

import { core } from '../../bridge/load/init.js';
import { pure } from '../../bridge/pure.js';
import { Scope } from '../../bridge/scope.js';
import { bare } from '../graph.js';
import type * as T from '../types/index.js';

const withBarePages = <Name extends string>(source: T.RoutesSource<Name>) => Object.freeze({ ...source, pages: bare(source.pages) });

/**
 * Makes a page of each entry of a route table.
 *
 * @example
 * buildNavigationGraph('shop', { sources: [fromRoutes({ home: '/', cart: '/cart' }, { crossLinks: true })] });
 */
export function fromRoutes<Name extends string>(
  table: Readonly<Record<Name, string | T.SourcePage>>,
  options?: { crossLinks?: true | readonly NoInfer<Name>[] | undefined },
): T.RoutesSource<Name> {
  return withBarePages(pure().call<T.RoutesSource<Name>>('fromRoutes', table, options));
}

/**
 * Makes a page of each address in React Router's tree of route objects.
 *
 * @example
 * fromReactRouter(routes, { nameOf: (_route, address) => (address === '/' ? 'home' : undefined) });
 */
export function fromReactRouter<Route extends T.RouteObjectLike>(
  routes: readonly Route[],
  options?: T.ReactRouterOptions<Route>,
): T.RoutesSource {
  const source = pure().call<T.RoutesSource>('fromReactRouter', routes, options);
  // How the router matches a page goes along unlisted, so that the page reads as one of `fromRoutes` does.
  const pages = Object.entries(source.pages).map(([name, page]) => [
    name,
    Object.freeze(Object.defineProperty({ ...page }, 'branches', { enumerable: false })),
  ]);
  return withBarePages({ ...source, pages: Object.fromEntries(pages) });
}

export function fromJourneys(journeys: Readonly<Record<string, T.JourneyDef>>): T.JourneysSource {
  const source = pure().call<T.JourneysSource>('fromJourneys', journeys);
  return Object.freeze({ ...source, journeys: bare(source.journeys) });
}

/** Keeps a session's mounts in step with a store that lists the actions on screen. */
export function fromLiveStore(store: T.LiveActionStore): T.LiveSource {
  return Object.freeze({
    kind: 'live',
    attach: (port: T.LiveBindingPort, warn = (message: string) => console.warn(message)) =>
      Scope.open(core()).call<() => void>('attachLiveStore', store, port, warn),
  });
}
