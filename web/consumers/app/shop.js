import { buildNavigationGraph } from 'footfall';

/** Makes a good fire and a bad one, which between them need both wasm modules. */
export async function shop() {
  const input = { type: 'object', properties: { count: { type: 'integer', minimum: 1 } } };
  const add = { does: 'Add to the cart', input, writes: ['items'], verify: { items: { gt: 0 } } };
  const graph = buildNavigationGraph('shop', { pages: { cart: { actions: { add } } } });
  const session = graph.createSession({ state: { items: 0 }, checkPayloadShape: 'strict' });
  session.registerActions('cart', { handlers: { add: ({ count }) => session.updateState({ items: count }) } });
  const fire = (count) => session.fire('cart.add', { source: 'agent', payload: { count } });
  const { effectStatus, verifyHeld } = await fire(2).whenSettled;
  return { effectStatus, verifyHeld, refusal: fire(0).reason };
}
