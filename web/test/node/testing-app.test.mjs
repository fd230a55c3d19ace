import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph } from '../../dist/index.js';
import { testApp } from '../../dist/testing.js';
import { assertWarned, noop } from '../support/sessions.mjs';

const graph = buildNavigationGraph('shop', {
  pages: {
    home: {
      actions: { add: { does: 'Add', writes: ['items'] }, look: { does: 'Look' }, help: { does: 'Help with this page' } },
      areas: { list: { repeats: true }, bar: { actions: { checkout: { does: 'Check out', goTo: 'cart', when: { items: { gt: 0 } } } } } },
      modals: { dialog: { actions: { ok: { does: 'Agree' } } } },
    },
    cart: { actions: { pay: { does: 'Pay', writes: ['paid'] } } },
  },
  actions: { help: { does: 'Help in general', on: ['home', 'cart'] } },
  journeys: { fill: { does: 'Fill the cart', steps: ['add'] } },
});

const add = (_payload, { state }) => ({ patch: { items: state.items + 1 } });
const shop = (resolvers, options) => testApp(graph, { initialState: { items: 0 }, resolvers: { add, ...resolvers }, ...options });

test('a person walks the graph with no timer, and mocks follow the page', async (t) => {
  t.mock.timers.enable();
  const app = shop({ pay: () => ({ patch: { paid: true } }) });
  await assert.rejects(app.user.fire('checkout'), /GUARD_FAILED/);
  app.advanceTime(40);
  const record = await app.user.fire('add');
  assert.deepEqual([record.timestamp, record.outcome, record.cause.principal], [40, 'committed', 'user']);
  app.session.reject(record.id);
  assert.equal(record.outcome, 'rolled-back', 'the record is the live one');

  await app.user.fire('checkout');
  await app.user.fire('pay');
  assert.deepEqual([app.node, app.state(), app.warnings(), app.report().ok], ['cart', { items: 1, paid: true }, [], true]);
  app.back('home');
  assert.equal((await app.agent.do('home.add')).ok, true);
  assert.equal(app.state().items, 2);
});

test('a resolver is found by id before name, and gets the very payload', async () => {
  const seen = [];
  const app = shop({ look: () => seen.push('by name'), 'home.look': (payload) => void seen.push(payload) });
  const payload = { sku: 1 };
  await app.user.fire('look', { payload });
  await app.agent.do('look', { input: payload });
  assert.deepEqual(
    seen.map((given) => given === payload),
    [true, true],
  );
});

test("a root action and a page's action of the same name each have their mock", async () => {
  const app = shop({ 'home.help': () => ({ produced: 'page' }), help: () => ({ produced: 'root' }) });
  for (const page of ['cart', 'home']) {
    app.back(page);
    assert.equal((await app.user.fire('help')).produced, 'root');
  }
  assert.deepEqual([(await app.agent.do('home.help')).data, app.warnings()], ['page', []]);
});

test('writes that are not reported are drift, which strict rejects', async () => {
  for (const resolver of [undefined, () => ({ patch: null })]) {
    const app = shop({ add: resolver });
    const { id } = await app.user.fire('add');
    assert.deepEqual(app.report().effectDrift, [{ transitionId: id, affordanceId: 'home.add', declaredWrites: ['items'] }]);
    assert.throws(() => app.expectClean(), /home\.add.*items/);
  }
  await assert.rejects(testApp(graph, { strict: true }).user.fire('add'), /home\.add.*items/);
});

test('a patch with no declared writes warns, and counts as the system', async () => {
  const heard = [];
  const app = shop({ look: () => ({ patch: { seen: true }, goTo: 'cart' }) }, { onWarn: (warning) => heard.push(warning) });
  await app.user.fire('look');
  assert.deepEqual(app.warnings(), heard);
  assertWarned(heard, ['home.look', 'writes']);
  const { cause } = app.session.transitions().find((record) => record.cause.stimulus === 'unknown');
  assert.deepEqual([cause.principal, app.state().seen, app.node], ['system', true, 'cart']);
});

test('a modal has mocks only while it is open', async () => {
  const app = shop({ ok: () => ({ produced: 'agreed' }) });
  assert.equal(app.user.fireRaw('ok').ok, false);
  app.open('home.dialog');
  app.open('home.dialog');
  assert.equal((await app.agent.do('ok')).data, 'agreed');
  app.expectRejected(await app.user.tryFire('add'), 'BLOCKED_BY_OVERLAY');
  app.close('home.dialog');
  assert.throws(() => app.expectAvailable('ok'), /home\.dialog\.ok.*home\.add/);
  assert.deepEqual([app.open('home.list', { instance: 'a' }).instance, app.warnings()], ['a', []]);
});

test('an agent has the tools of a port', async () => {
  const app = shop({ add: () => ({ patch: { items: 1 }, produced: { sku: 7 } }) });
  assert.ok(app.agent.tools().some(({ name }) => name.endsWith('do_action')));
  assert.equal((await app.agent.whatsHere()).youAreOn, 'home');
  await app.agent.journey('fill');
  assert.throws(() => app.expectJourneyCompleted('fill'), /open/);
  assert.deepEqual((await app.agent.journey('fill', { step: 'add' })).data, { sku: 7 });
  await app.agent.journey('fill');
  assert.doesNotThrow(() => app.expectJourneyCompleted('fill'));
});

test('a failed assertion is a plain error with what was expected and what was found', () => {
  const app = shop();
  const ring = {};
  ring.self = ring;
  app.stimulus({ ring, tags: new Set(['a']), at: new Date(1) });
  assert.equal(app.session.transitions().at(-1).cause.stimulus, 'push');
  app.expectState({ ring, tags: new Set(['a']), at: new Date(1) });
  for (const [assertion, message] of [
    [() => app.expectOn('cart'), /cart.*home/],
    [() => app.expectState({ items: '0' }), /items.*"0".*0/],
    [() => app.expectState({ tags: new Set(['b']) }), /tags.*b.*a/],
    [() => app.expectRejected(app.user.fireRaw('look')), /refusal.*accepted/],
    [() => app.expectRejected(app.user.fireRaw('nothing'), 'GUARD_FAILED'), /GUARD_FAILED.*UNKNOWN_AFFORDANCE/],
    [() => app.expectClean({ includeGaps: true }), /1 gap/],
  ]) {
    assert.throws(assertion, { name: 'Error', message });
  }
});

test('a wrapped session gets no mocks, takes exact ids, and may fail to settle', async () => {
  const session = graph.createSession({ state: { items: 0 }, onWarn: noop });
  const app = testApp({ session });
  assert.equal(app.user.fireRaw('add').reason, 'UNKNOWN_AFFORDANCE');
  await assert.rejects(app.user.fire('home.add'), /60 rounds.*home\.add/);
  session.updateState({ other: 1 });
  assert.deepEqual(app.report().effectDrift[0].declaredWrites, []);
  await assert.rejects(testApp({ session, strict: true }).settled(), /home\.add/);
});
