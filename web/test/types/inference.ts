import {
  type ActionIdsOf,
  buildNavigationGraph,
  fromRoutes,
  type InteractionSession,
  type JourneyMap,
  type NavigationGraph,
  type NavigationGraphDef,
  type NodePathsOf,
  type Session,
  type StrictSession,
  serveToAgent,
} from 'footfall';
import { watchPage } from 'footfall/sensor';
import { lintGraph } from 'footfall/testing/lint';
import { same } from './same.js';

const definition = {
  pages: {
    home: {},
    404: { actions: { back: { does: 'Go back' } } },
    cart: {
      actions: { pay: { does: 'Pay' } },
      areas: { lines: { repeats: true, modals: { edit: { actions: { save: { does: 'Save' } } } } } },
    },
  },
  actions: { help: { does: 'Get help', on: ['home', 'cart'] } },
} as const;
const graph = buildNavigationGraph('shop', definition);
const session = graph.createSession();
declare const text: string;

// Names come from the definition.
type Paths = 'home' | '404' | 'cart' | 'cart.lines' | 'cart.lines.edit';
type Actions = '404.back' | 'cart.pay' | 'cart.lines.edit.save' | 'help';
same<NodePathsOf<typeof definition>, Paths>(true);
same<ActionIdsOf<typeof definition>, Actions>(true);
same<typeof graph, NavigationGraph<Paths, Actions>>(true);

// They need no `as const` in the call, and take in a route table.
const routed = buildNavigationGraph('site', {
  sources: [fromRoutes({ home: '/' }, { crossLinks: true })],
  pages: { about: { actions: { mail: { does: 'Write to us' } } } },
});
same<typeof routed, NavigationGraph<'home' | 'about', 'about.mail' | 'go-to-home'>>(true);

// A path must be declared.
session.registerActions('cart.lines.edit');
// @ts-expect-error
session.registerActions('cart.line');
// @ts-expect-error
session.registerAction('crat', 'coupon', { does: 'Use a coupon' });
// @ts-expect-error
session.show('edit');
// @ts-expect-error
session.setVisible('cart.edit', true);
// @ts-expect-error
session.observeFocus('cart.pay');

// Actions and pages are suggested, but a mount, a model or a router may supply others.
same<Parameters<typeof session.fire>[0], Actions | (string & {})>(true);
same<Parameters<typeof session.sync>[0], 'home' | '404' | 'cart' | (string & {})>(true);
session.fire(text, { source: 'agent' });
session.fire('cart.coupon', { source: 'agent' });
session.sync(text);
graph.createSession({ node: text });

// A strict session takes only the graph's actions and those named for it.
const strict: StrictSession<typeof graph, 'cart.coupon'> = graph.createSession();
strict.fire('cart.pay', { source: 'agent' });
strict.fire('cart.coupon', { source: 'agent' });
// @ts-expect-error
strict.fire('cart.pya', { source: 'agent' });
// @ts-expect-error
strict.asAgent().fire('pay');
// @ts-expect-error
strict.confirmAsk(text);
// @ts-expect-error
strict.explain('cart.save');

// Code that names fewer type arguments, or none, takes all of these.
export const graphs: [NavigationGraph, NavigationGraph<Paths>, JourneyMap<Paths>] = [graph, graph, graph];
export const sessions: [Session[], InteractionSession[], InteractionSession<Paths>[]] = [
  [session, strict],
  [session, strict],
  [session, strict],
];
export function visit<P extends string>(given: NavigationGraph<P>, path: P): InteractionSession<P> {
  const created = given.createSession({ node: text });
  created.show(path);
  created.sync(text);
  return created;
}
visit(graph, 'cart');
serveToAgent(strict);
watchPage(strict, { root: document });
lintGraph(graph);

// A definition whose names are not known takes any.
declare const loaded: NavigationGraphDef;
const loose = buildNavigationGraph('loaded', loaded);
same<typeof loose, NavigationGraph>(true);
