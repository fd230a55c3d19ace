import { buildNavigationGraph, fromRoutes, init, Session, serveToAgent } from 'footfall';

const graph = buildNavigationGraph('shop', { pages: { cart: {} } });
const session = graph.createSession();

// @ts-expect-error An action says what it does.
buildNavigationGraph('shop', { pages: { cart: { actions: { pay: {} } } } });
// @ts-expect-error A condition is made of operators.
buildNavigationGraph('shop', { pages: { cart: { when: { items: 0 } } } });
// @ts-expect-error There is no such operator.
buildNavigationGraph('shop', { pages: { cart: { when: { items: { above: 0 } } } } });
// @ts-expect-error A root action names its pages.
buildNavigationGraph('shop', { pages: { cart: {} }, actions: { help: { does: 'Get help' } } });
// @ts-expect-error A link goes to a page of the table.
fromRoutes({ home: '/' }, { crossLinks: ['cart'] });

// @ts-expect-error
session.fire('cart.pay', { source: 'human' });
// @ts-expect-error Approval is cited by id, and cannot be asserted.
session.fire('cart.pay', { source: 'agent', approved: true });
// @ts-expect-error The agent's view cannot pick its source.
session.asAgent().fire('cart.pay', { source: 'user' });
// @ts-expect-error An answer says who gave it.
session.approveAsk('ask#1', {});
// @ts-expect-error
session.on('transitions', () => {});
// @ts-expect-error
graph.createSession({ requireApproval: true });
// @ts-expect-error A flat session has no default page.
new Session(graph.spec, {});
// @ts-expect-error
serveToAgent(session, { toolNames: 'plain' });
// @ts-expect-error The graph is frozen.
graph.spec.pages.home = { id: 'home' };
// @ts-expect-error
init('/footfall.wasm');
