// What the benchmarks of a long session share. The first two functions refer to nothing outside them, so a page can run them too.

/** Starts a session whose one action reports its own effect. `fire` resolves once a fire has been performed. */
export function openShop({ buildNavigationGraph }, options) {
  const add = { does: 'Add an item to the cart', writes: ['count'] };
  const graph = buildNavigationGraph('shop', { pages: { cart: { actions: { add } } } });
  const session = graph.createSession({ state: { count: 0 }, onWarn() {}, ...options });
  let count = 0;
  session.registerActions('cart', { handlers: { add: () => void session.updateState({ count: ++count }) } });
  async function fire() {
    const payload = { sku: `sku-${count}`, quantity: 1 };
    const { effectStatus } = await session.fire('cart.add', { source: 'agent', payload }).whenSettled;
    if (effectStatus !== 'performed') throw new Error(`a fire was ${effectStatus}`);
  }
  return { session, fire };
}

/** Times the first `createSession` of a process or page, which must find `rows` of history. */
export function timeResume({ buildNavigationGraph }, options, rows) {
  const graph = buildNavigationGraph('shop', { pages: { cart: { actions: { add: { does: 'Add an item to the cart' } } } } });
  const start = performance.now();
  const session = graph.createSession(options);
  const ms = performance.now() - start;
  const { kept } = session.retention().transitions;
  if (kept < rows) throw new Error(`only ${kept} rows were resumed`);
  return ms;
}

export const storeIn = (items) => ({
  getItem: (key) => items.get(key),
  setItem: (key, text) => items.set(key, text),
  removeItem: (key) => items.delete(key),
});

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Prints a figure beside its budget. A miss fails the run. */
export function report(what, figure, most, unit, more = '') {
  if (figure > most) process.exitCode = 1;
  console.log(`${what}: ${figure.toFixed(unit === 'x' ? 2 : 0)} ${unit} (${figure > most ? 'OVER' : 'within'} ${most} ${unit}) ${more}`);
}
