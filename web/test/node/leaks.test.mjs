// What is done with leaves no object held for Go, and no Go function held for JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { core, Scope } from '../../dist/internals.js';
import { ADA, fail, noop } from '../support/sessions.mjs';

const go = core();
const pay = { does: 'Pay', confirm: true };
const actions = {
  pay,
  order: { ...pay, concurrency: { mode: 'once', scope: 'payload' } },
  send: { does: 'Send', concurrency: { mode: 'single-flight', scope: 'payload' } },
  save: { does: 'Save', writes: ['saved'] },
};
const held = (scope) => [scope.held.size, go.countHeld(scope).closures, scope.resolvers.size, scope.cancellers.size];
const settle = () => new Promise(setImmediate);

/** Runs `work` many times on one session, which must then hold what it held before. */
async function assertLeavesNothing(work, { onWarn = noop, ...options } = {}) {
  const scope = Scope.open(go, { onWarn });
  const call = (name, ...args) => scope.call(name, ...args);
  const [graph] = call('compile', 'app', { pages: { home: { actions } }, journeys: { buy: { does: 'Buy', steps: ['home.pay'] } } });
  call('createSession', graph, { state: {}, requireHumanApproval: true, ...options });
  call('registerActions', 'home', { handlers: { pay: noop, order: noop, send: noop } });
  await settle();
  const before = held(scope);
  for (let round = 0; round < 10; round++) await work(call, round);
  await settle();
  assert.deepEqual(held(scope), before);
}

class Money {
  cents = 5;
}

const awkward = () => [{ done: noop }, new Money(), { bytes: new Uint8Array(1) }, [/a/], Symbol('s'), new Proxy({}, {})];

for (const requireHumanApproval of [true, false]) {
  test(`asks hold nothing of their inputs, with approval ${requireHumanApproval ? 'enforced' : 'only recorded'}`, () =>
    assertLeavesNothing(
      (call, round) => {
        for (const input of [{ round }, ...awkward()]) {
          const { askId } = call('confirmAsk', 'home.pay', { input });
          call('openAskFor', 'home.pay', { input });
          call('declineAsk', askId, { ...ADA, note: new Money() });
          call('declineConfirm', 'home.pay');
        }
      },
      { requireHumanApproval },
    ));
}

for (const id of ['home.pay', 'home.order']) {
  test(`a fire of ${id} that passes the gate holds its copy only until it has run`, () =>
    assertLeavesNothing(async (call, round) => {
      const payload = { round };
      const { askId } = call('confirmAsk', id, { input: payload });
      call('approveAsk', askId, ADA);
      assert.equal((await call('fire', id, { payload, askId }).whenSettled).effectStatus, 'performed');
    }));
}

test('a fire that the gate refuses holds nothing', () =>
  assertLeavesNothing((call) => {
    for (const payload of awkward()) assert.equal(call('fire', 'home.order', { payload }).reason, 'APPROVAL_REQUIRED');
  }));

test('a fire under a grant holds nothing, though it is rejected before it runs', () =>
  assertLeavesNothing((call) => {
    call('alwaysApprove', 'home.pay', ADA);
    call('reject', call('fire', 'home.pay', { payload: { at: new Date(0), money: new Money() } }).transition.id);
    assert.equal(call('fire', 'home.pay', { payload: { done: noop } }).differs, 'cannot-judge');
    call('revokeAlwaysApprove', 'home.pay', ADA);
  }));

test('a payload that is compared for collisions is not held', () =>
  assertLeavesNothing(async (call) => {
    const fired = call('fire', 'home.send', { payload: new Money() });
    for (const payload of awkward()) assert.equal(call('fire', 'home.send', { payload }).reason, 'PRIOR_FIRE_PENDING');
    await fired.whenSettled;
  }));

test('finished work holds neither its closure nor its error', () =>
  assertLeavesNothing((call) => {
    call('beginWork', 'Saving').done(new Error('broken'));
    call('beginWork', new Money(), { transitionId: 'nothing' }).done();
  }));

test('observations, acknowledgements and journeys hold nothing', () =>
  assertLeavesNothing((call, round) => {
    const { id } = call('fire', 'home.save', { source: 'user' }).transition;
    call('whenSettled', id);
    assert.equal(call('observeEffect', id, { source: 'bank', status: round % 2 ? 'refused' : 'performed', extra: noop }).settled, true);
    call('carryStale', 'home.save', ['saved']);
    call('acknowledgeStale', 'home.save', ['saved']);
    call('commitJourney', 'buy');
    call('leaveJourney');
  }));

test('a group of handlers is let go when it is unregistered by name', () =>
  assertLeavesNothing((call) => {
    for (let made = 0; made < 2; made++) call('registerHandlers', { group: 'g', handlers: { 'home.save': () => {} } });
    call('unregisterGroup', 'g');
  }));

test('a group that is unregistered from its own warning is let go too', async () => {
  let unregister = noop;
  await assertLeavesNothing(
    (call) => {
      unregister = () => call('unregisterGroup', 'g');
      for (let made = 0; made < 2; made++) call('registerHandlers', { group: 'g', handlers: { 'home.save': noop } });
    },
    { onWarn: () => unregister() },
  );
});

test('a standalone registry and index let go of what is replaced or released', () => {
  const scope = Scope.open(go, { onWarn: noop });
  const [registry, index] = [go.createRegistry(scope), go.createPresence(scope)];
  const before = held(scope);
  for (const handler of [noop, fail]) registry.register('g', 'save', handler, true);
  registry.unregisterGroup('g');
  index.open('cart')();
  assert.deepEqual(held(scope), before);
});
