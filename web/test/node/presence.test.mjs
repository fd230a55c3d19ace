// Mounts, served rows and focus, as JavaScript sees them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENT, assertFresh, assertNoUndefined, noop, spoil, start, USER } from '../support/sessions.mjs';

const tap = { does: 'Tap' };
const link = () => ({ kind: 'element', locator: { role: 'button', name: 'Pay' }, actuation: 'click' });
const cards = (instances) => ({ home: { areas: { row: { repeats: true, instances, actions: { open: { does: 'Open' } } } } } });

test('readers and selectors run inside the call, and may call the session', (t) => {
  const instances = t.mock.fn((state) => [...state.rows.splice(0), session.node]);
  const read = t.mock.fn(() => session.state().rows);
  const { session } = start({ tap }, { ...cards(instances), state: { rows: [1] } });
  session.declareHolds('home.tap', read);
  const [card, plain] = session.available().edges;
  assert.deepEqual([plain.holds, card.instances, read.mock.calls[0].arguments], [[1], ['1', 'home'], []]);
  assert.equal(session.fire('home.row.open', { source: 'user', instance: '1' }).ok, true);
  assert.deepEqual([instances.mock.callCount(), session.state()], [2, { rows: [1] }]);
});

test('each look builds new rows, around the same schema and a frozen binding and description', () => {
  const [input, binding] = [{ type: 'object', properties: { n: { type: 'number' } } }, link()];
  const pay = { does: 'Pay', input, binding, reads: ['a'], writes: ['b'], when: { n: { gt: 0 }, absent: { eq: 1 } } };
  const off = { enabledWhen: { n: { lt: 0 } }, blockedBecause: { says: 'Not yet', clearedBy: 'app' } };
  const principalPolicy = { mayInvoke: ['human'] };
  const { session, edge } = start({ pay: { ...pay, ...off, principalPolicy } }, { ...cards(() => ['a']), state: { n: 1 } });
  session.declareHolds('home.pay', () => input);
  const served = edge('home.pay');
  assert.ok(served.schema === input && served.expects === edge('home.pay').expects && Object.isFrozen(served.expects.properties.n));
  assert.ok(served.binding !== binding && Object.isFrozen(served.binding.locator) && !Object.isFrozen(binding));
  for (const key of ['evidence', 'guardUnevaluated', 'reads', 'writes', 'mayInvoke', 'offerRef', 'blockedBecause', 'holds']) {
    assertFresh(() => edge('home.pay')[key]);
  }
  assertFresh(() => edge('home.row.open'));
  assertFresh(() => session.explain('home.pay'));
});

test('one schema has one description, in whichever action it is used', () => {
  const input = { type: 'object' };
  const { session, edge } = start({ pay: { does: 'Pay', input } });
  session.registerAction('home', 'tip', { does: 'Tip', input });
  assert.ok(edge('home.tip').expects === edge('home.pay').expects && edge('home.tip').schema === input);
});

test('schema and binding are there even when undefined, and no other field is', () => {
  const served = start({ tap }).edge('home.tap');
  const { schema, binding, ...rest } = served;
  const keys = 'affordanceId description role evidence schema highEffect binding offerRef node activation';
  assert.deepEqual([schema, binding, Object.keys(served)], [undefined, undefined, keys.split(' ')]);
  assertNoUndefined(rest);
});

test('an action declared at a mount is copied, and cannot be altered through its row', () => {
  const { session, edge } = start({}, { state: { n: 1 } });
  const definition = { does: 'Pay', binding: link(), when: { n: { in: [1] } }, writes: ['paid'] };
  session.registerActions('home', { actions: { pay: definition } });
  const before = structuredClone(edge('home.pay'));
  spoil(definition);
  assert.deepEqual([definition.does, edge('home.pay')], ['spoilt', before]);
  assertFresh(() => edge('home.pay'));
});

test('position and focus are getters, which cannot be assigned', () => {
  const { session } = start();
  for (const key of [
    'node',
    'version',
    'stateVersion',
    'structureVersion',
    'focus',
    'lookingAt',
    'focusHistory',
    'requiresHumanApproval',
  ]) {
    const before = session[key];
    assert.equal(Reflect.set(session, key, 'other'), false, key);
    assert.equal(session[key], before, key);
  }
});

test('focusHistory is one array that grows, with the moves from before it was first read', () => {
  const { session } = start({}, { home: { areas: { cart: { actions: { tap } } } } });
  session.observeFocus('home.cart');
  const history = session.focusHistory;
  const lengthsHeard = new Set();
  session.on('transition', () => lengthsHeard.add(history.length));
  session.fire('home.cart.tap', USER);
  assert.deepEqual([...lengthsHeard], [1]);
  session.sync('away', { principal: 'user' });
  assert.equal(session.focusHistory, history);
  assert.deepEqual(history, [
    { from: 'home', to: 'home.cart', moved: true, cause: { kind: 'stimulus', principal: 'unknown' } },
    { from: 'home.cart', to: 'home.cart', moved: false, cause: { kind: 'fired', principal: 'user', affordanceId: 'home.cart.tap' } },
    { from: 'home.cart', to: 'away', moved: true, cause: { kind: 'stimulus', principal: 'user' } },
  ]);
});

test('editing or freezing focusHistory does not affect the session', () => {
  const { session, warnings } = start({}, { home: { areas: { cart: {} } } });
  session.observeFocus('home.cart');
  spoil(session.focusHistory);
  assert.equal(session.focus, 'home.cart');
  session.observeFocus('home');
  assert.equal(session.focusHistory.at(-1).from, 'home.cart');
  Object.freeze(session.focusHistory);
  session.observeFocus('home.cart');
  assert.deepEqual([session.lookingAt, warnings], ['home.cart', []]);
});

for (const [method, register, name] of [
  ['registerActions', (session) => session.registerActions('home', { handlers: { tap: noop } }), ['tap']],
  ['registerAction', (session) => session.registerAction('home', 'tap', { handler: noop }), []],
  ['registerHandlers', (session) => session.registerHandlers({ group: 'g', handlers: { 'home.tap': noop } }), ['home.tap']],
]) {
  test(`the methods of the handle of ${method} work detached, and do nothing after release`, () => {
    const { session, edge } = start({ tap });
    const { setEnabled, setBusy, unregister } = register(session);
    setEnabled(...name, false);
    setBusy(...name, 'Saving');
    assert.deepEqual([edge('home.tap').enabled, edge('home.tap').busy], [false, 'Saving']);
    unregister();
    session.registerActions('home', { handlers: { tap: noop } });
    setEnabled(...name, false);
    setBusy('no such action', 'Saving');
    unregister();
    const { enabled, busy, materialized } = edge('home.tap');
    assert.deepEqual([enabled, busy, materialized], [undefined, undefined, true]);
  });
}

test('a trigger works detached, and passes on the very payload as the person', async () => {
  const { session } = start({ tap });
  const payload = {};
  const { triggers } = session.registerHandlers({ group: 'g', handlers: { 'home.tap': (given) => given === payload } });
  const trigger = triggers['home.tap'];
  const { produced, transition } = await trigger(payload).whenSettled;
  assert.deepEqual([produced, transition.cause.principal], [true, 'user']);
});

test('a change of structure takes its turn among microtasks and handlers', async () => {
  const { session } = start({ tap }, { home: { areas: { cart: {} } } });
  const order = [];
  session.registerActions('home', { handlers: { tap: () => void order.push('handler') } });
  assert.equal(session.structureVersion, 0);
  await Promise.resolve();
  assert.equal(session.structureVersion, 1);

  session.on('structure', () => order.push('structure'));
  session.fire('home.tap', AGENT);
  queueMicrotask(() => order.push('before'));
  session.show('home.cart');
  queueMicrotask(() => order.push('after'));
  session.fire('home.tap', AGENT);
  await Promise.resolve();
  assert.deepEqual(order, ['handler', 'before', 'structure', 'after', 'handler']);
});

test("the host's clock is read at each use, so a fake one can be put in later", (t) => {
  const { session } = start({}, { onWarn: noop });
  const now = t.mock.method(Date, 'now', () => 7);
  session.registerActions('away');
  now.mock.mockImplementation(() => 3007);
  session.available();
  assert.deepEqual([session.gaps()[0].reason, session.gaps()[0].timestamp], ['sensor-drift', 3007]);
});

test('what a reader answers is bounded as the JavaScript value that it is', () => {
  class Money {
    cents = 5n;
    get inherited() {
      return 1;
    }
  }
  const cycle = {};
  cycle.next = cycle;
  const computed = Object.defineProperties({}, { shown: { get: () => 'read', enumerable: true }, hidden: { value: 1 } });
  for (const [answer, served] of [
    [new Money(), { cents: '5' }],
    [computed, { shown: 'read' }],
    [{ call: noop, absent: undefined, at: new Date(0) }, { at: {} }],
    [cycle, { next: { next: { next: { next: null } } } }],
    [new Proxy({ a: [1] }, {}), { a: [1] }],
    [Object.create(null), {}],
    [null, null],
    ['', ''],
  ]) {
    const { session, edge } = start({ tap });
    session.declareHolds('home.tap', () => answer);
    assert.deepEqual(edge('home.tap').holds, served);
  }
});
