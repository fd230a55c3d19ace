import { buildNavigationGraph, fromReactRouter, init, matchRoute } from 'footfall';
import { publishWebMCP } from 'footfall/webmcp';
import { router, routes } from './routes.jsx';
import { useCart } from './store.js';

await init();
const input = { type: 'object', properties: { item: { type: 'string' } }, required: ['item'] };
const graph = buildNavigationGraph('shop', {
  sources: [fromReactRouter(routes, { crossLinks: true })],
  pages: {
    products: { actions: { add: { does: 'Add an item to the cart', input, writes: ['count'] } } },
    cart: { actions: { pay: { does: 'Pay', when: { count: { gt: 0 } }, writes: ['count'], verify: { count: { eq: 0 } } } } },
  },
});

const facts = ({ items }) => ({ count: items.length });
export const session = graph.createSession({ state: facts(useCart.getState()), navigate: (href) => router.navigate(href) });
useCart.subscribe((state) => session.updateState(facts(state)));

const follow = ({ location: { pathname } }) => session.sync(matchRoute(graph.spec.pages, pathname) ?? pathname);
follow(router.state);
router.subscribe((state) => state.navigation.state === 'idle' && follow(state));

const { add, pay } = useCart.getState();
session.registerHandlers({ group: 'store', handlers: { 'products.add': ({ item }) => add(item), 'cart.pay': pay } });
publishWebMCP(session);
