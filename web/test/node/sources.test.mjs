import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { buildNavigationGraph, fromJourneys, fromLiveStore, fromReactRouter, fromRoutes, GraphValidationError } from '../../dist/index.js';
import { AGENT, assertWarned, fail, noop, start } from '../support/sessions.mjs';

describe('a static source', () => {
  test('is a frozen snapshot, and leaves its input alone', () => {
    const input = {
      table: { cart: { route: '/cart' } },
      links: ['cart'],
      buy: { does: 'Buy', steps: [{ step: 'pay' }], when: { n: { gt: 0 } } },
    };
    const routes = fromRoutes(input.table, { crossLinks: input.links });
    const journeys = fromJourneys({ buy: input.buy });
    input.table.cart.route = input.links[0] = input.buy.steps[0].step = input.buy.when.n.gt = 'edited';

    assert.deepEqual(structuredClone(routes), { kind: 'routes', pages: { cart: { route: '/cart' } }, crossLinks: ['cart'] });
    const { buy } = journeys.journeys;
    assert.deepEqual(buy, { does: 'Buy', steps: [{ step: 'pay' }], when: { n: { gt: 0 } } });
    for (const part of [routes, routes.pages, routes.pages.cart, routes.crossLinks, journeys, journeys.journeys, buy, buy.steps]) {
      assert.ok(Object.isFrozen(part), JSON.stringify(part));
    }
  });

  test('has bare tables, and no key that was not given', () => {
    const routes = fromRoutes({ ['__proto__']: '/odd' });
    const { journeys } = fromJourneys({ ['__proto__']: { steps: [] } });
    const router = fromReactRouter([{ path: '__proto__' }]);
    assert.deepEqual([routes.pages, journeys, router.pages].map(Object.getPrototypeOf), [null, null, null]);
    assert.deepEqual([routes.pages, journeys, router.pages].flatMap(Object.entries), [
      ['__proto__', { route: '/odd' }],
      ['__proto__', { steps: [] }],
      ['__proto__', { route: '/__proto__' }],
    ]);
    assert.deepEqual(Object.keys(routes), ['kind', 'pages']);
    assert.equal(buildNavigationGraph('app', { sources: [routes] }).createSession().node, '__proto__');
  });

  test('is refused with the error that a definition is', () => {
    assert.throws(() => fromRoutes({ home: '/' }, { crossLinks: 5 }), GraphValidationError);
    assert.throws(() => fromReactRouter([{ path: 'a' }], { crossLinks: {} }), GraphValidationError);
    assert.throws(() => fromJourneys(null), GraphValidationError);
  });

  test("reads nothing else of a router's tree, and gives nameOf the app's own objects", () => {
    const reads = [];
    const spied = (route) => Object.defineProperty(route, 'element', { enumerable: true, get: () => reads.push(route.path) });
    const child = spied({ path: ':id', handle: spied({ footfall: { does: 'One order' } }) });
    const parent = spied({ path: '/orders', children: [child] });
    const asked = new Map();
    const nameOf = (route, address) => (asked.set(route, address).size === 2 ? 'order' : undefined);
    const { pages } = fromReactRouter([parent], { nameOf });
    assert.deepEqual({ ...pages }, { orders: { route: '/orders' }, order: { route: '/orders/:id', does: 'One order' } });
    assert.deepEqual([asked.get(parent), asked.get(child), reads], ['/orders', '/orders/:id', []]);

    const own = new RangeError('own');
    assert.throws(
      () => fromReactRouter([parent], { nameOf: () => assert.fail(own) }),
      (thrown) => thrown === own,
    );
  });
});

class Store {
  listeners = new Set();
  reads = 0;
  constructor(rows = []) {
    this.rows = rows;
  }
  subscribe(listener) {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
  actions() {
    this.reads++;
    if (this.rows instanceof Error) throw this.rows;
    return this.rows.map((row) => Object.freeze({ ...row }));
  }
  set(rows) {
    this.rows = rows;
    for (const listener of this.listeners) listener();
  }
}

const row = (name, more) => ({ node: 'home', name, does: name, handler: noop, ...more });
const live = (store, actions, home) => start(actions, { home, root: { sources: [fromLiveStore(store)] } });
const served = (session) => session.available().edges.map((edge) => edge.affordanceId);

describe('a live store', () => {
  test('that repeats itself moves nothing', async () => {
    const store = new Store([row('save', { busy: 'Saving' }), row('known')]);
    const { session, warnings, edge } = live(store, { known: { does: 'As in the graph' } });
    await null;
    const { version } = session;
    store.set(store.rows);
    await null;
    assert.deepEqual([session.version, warnings, edge('home.save').busy], [version, [], 'Saving']);
    assert.equal(edge('home.known').description, 'As in the graph');
  });

  test('is read when the page changes, and not when it is only confirmed again', () => {
    const store = new Store();
    const { session } = live(store);
    store.rows = [row('back', { node: 'away' })];
    session.sync('away');
    session.sync('away');
    assert.deepEqual([served(session), store.reads], [['away.back'], 2]);
  });

  test('may change from inside a handler', async () => {
    const store = new Store([row('open', { handler: () => store.set([row('close')]) })]);
    const { session, warnings } = live(store);
    const { effectStatus } = await session.fire('home.open', AGENT).whenSettled;
    assert.deepEqual([effectStatus, served(session), warnings], ['performed', ['home.close'], []]);
  });

  test('keeps a shared action until its last card leaves', async () => {
    const card = (instance) => row('remove', { node: 'home.list', instance, when: { n: { eq: 1 } }, handler: () => instance });
    const store = new Store(['a', 'b', 'c'].map(card));
    const { session, warnings } = live(store, {}, { areas: { list: { repeats: true } } });
    store.set(['b', 'c'].map(card));
    store.set([card('c')]);
    assert.deepEqual(session.available().edges[0].instances, ['c']);
    assert.equal((await session.fire('home.list.remove', { ...AGENT, instance: 'c' }).whenSettled).produced, 'c');
    store.set([]);
    assert.equal(session.fire('home.list.remove', AGENT).reason, 'UNKNOWN_AFFORDANCE');
    assertWarned(warnings, [], { times: 0 });
  });

  test('throws its own error out of createSession, after the earlier sources are detached', () => {
    const [good, bad] = [new Store([row('save')]), new Store(new Error('down'))];
    assert.throws(
      () => start({}, { root: { sources: [good, bad].map(fromLiveStore) } }),
      (thrown) => thrown === bad.rows,
    );
    assert.deepEqual([good.listeners.size, bad.listeners.size], [0, 0]);
    assert.throws(() => live(new Store([row('save', { does: '' })])), GraphValidationError);
  });

  test('that fails later is warned of, and its actions stay', () => {
    const store = new Store([row('save')]);
    const { session, warnings } = live(store);
    store.set(new Error('down'));
    store.set(new Error('down'));
    assertWarned(warnings, ['down'], { times: 2 });
    assert.deepEqual([served(session), session.gaps().map((gap) => gap.actionsMayBeStale)], [['home.save'], [true]]);
  });

  test('works on a port made by hand, and warns to the console', (t) => {
    const warned = t.mock.method(console, 'warn', noop);
    const calls = [];
    const port = { registerActions: (path) => ({ unregister: () => calls.push(`release ${path}`) }), show: fail, setVisible: fail };
    const store = new Store([row('save')]);
    const detach = fromLiveStore(store).attach(port);
    const [ignoresUnsubscribing] = store.listeners;
    store.set(new Error('down'));
    detach();
    detach();
    ignoresUnsubscribing();
    assert.deepEqual([calls, store.reads, warned.mock.callCount()], [['release home'], 2, 1]);
  });

  test('is let go when its session is disposed', () => {
    const store = new Store([row('save')]);
    live(store).session.dispose();
    assert.equal(store.listeners.size, 0);
  });
});

test('detachSources detaches each source once and in order, whatever they throw', () => {
  const order = [];
  const source = (thrown) => ({
    kind: 'live',
    attach(port) {
      port.registerActions('home');
      return () => {
        order.push(this);
        throw thrown;
      };
    },
  });
  const sources = [source(new Error('first')), source(Object.create(null))];
  const { session, warnings } = start({}, { root: { sources: [...sources, fromLiveStore({ subscribe: () => fail, actions: () => [] })] } });
  session.detachSources();
  session.detachSources();
  assert.deepEqual(order, sources);
  assert.match(warnings.join('\n'), /^.*first\n.*cannot be shown.*\n.*broken$/);
});
