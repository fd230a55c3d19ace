// Offers, concurrency, ports and observations, as JavaScript sees them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADA, AGENT, assertFresh, assertNoUndefined, assertSeparate, spoil, start, startWired, USER } from '../support/sessions.mjs';

const push = { stimulus: 'push' };
const save = { does: 'Save', writes: ['saved'] };
const perPayload = { does: 'Pay', concurrency: { mode: 'single-flight', scope: 'payload' } };

test('a faulty policy throws at once, at build time and at a mount', () => {
  for (const fault of [
    { freshness: { readChanges: undefined } },
    { concurrency: {} },
    { principalPolicy: [] },
    { observability: 'seen' },
  ]) {
    const refusal = { name: 'GraphValidationError', message: new RegExp(`home\\.pay.*${Object.keys(fault)}`) };
    assert.throws(() => start({ pay: { does: 'Pay', ...fault } }), refusal);
    assert.throws(() => start().session.registerAction('home', 'pay', { does: 'Pay', ...fault }), refusal);
  }
});

test('offers, acknowledgements and refusals are fresh copies', () => {
  const pay = { does: 'Pay', reads: ['total'], when: { total: { gt: 0 } }, freshness: { readChanges: 'require-ack' } };
  const sign = { does: 'Sign', principalPolicy: { mayInvoke: ['human'] } };
  const { session, edge } = startWired({ pay, sign }, { state: { total: 1 }, enforcePrincipalPolicy: true });
  session.carryStale('home.pay', ['total', 'other']);
  const { offerId } = edge('home.pay').offerRef;
  spoil(session.acknowledgeStale('home.pay', ['other']));
  session.updateState({ total: 2 }, push);
  assert.deepEqual([session.acknowledgements()[0].keys, session.offerFor(offerId).staleReads], [['other'], ['total']]);
  for (const read of ['offers', 'offersRetention', 'acknowledgements', 'acknowledgementsRetention']) assertFresh(() => session[read]());
  assertFresh(() => session.offerFor(offerId));
  assertFresh(() => session.carriedStale('home.pay'));
  assertFresh(() => session.fire('home.pay', { source: 'agent', offerId }).moved);
  assertFresh(() => session.fire('home.sign', AGENT).required);
});

test('declarations, options and lists of keys are copied on the way in', () => {
  const pay = { does: 'Pay', reads: ['total'], principalPolicy: { mayInvoke: ['agent'] }, concurrency: { mode: 'single-flight' } };
  const [freshness, keys] = [{ readChanges: 'refuse' }, ['total']];
  const { session, edge } = startWired({ pay }, { freshness, enforcePrincipalPolicy: true });
  session.acknowledgeStale('home.pay', keys);
  session.carryStale('home.pay', keys);
  spoil([pay, freshness, keys]);
  assert.deepEqual([session.carriedStale('home.pay'), session.acknowledgements()[0].keys], [['total'], ['total']]);
  const { offerId } = edge('home.pay').offerRef;
  session.updateState({ total: 2 }, push);
  assert.equal(session.fire('home.pay', { source: 'agent', offerId }).reason, 'WORLD_MOVED');
  assert.equal(session.fire('home.pay', { source: 'agent', offerId: edge('home.pay').offerRef.offerId }).ok, true);
  assert.equal(edge('home.pay').heldByPriorFire, true);
});

test('a policy whose switch is mistyped is on, and each such switch is named', () => {
  const wipe = { does: 'Wipe', confirm: true, writes: ['wiped'], principalPolicy: { mayInvoke: ['human'] } };
  for (const on of [1, 'true', {}, 'STRICT']) {
    const options = { enforcePrincipalPolicy: on, effectPolicy: { highEffectRequiresVerify: on }, attributionPolicy: on };
    const { session, warnings } = startWired({ wipe }, options);
    assert.match(warnings.join(), /"attributionPolicy".*"enforcePrincipalPolicy".*"effectPolicy.highEffectRequiresVerify"/);
    session.fire('home.wipe', { source: 'user', invoke: false });
    assert.equal(session.updateState({ other: 1 }).transition.attribution.basis, 'unknown');
    assert.equal(session.fire('home.wipe', AGENT).reason, 'PRINCIPAL_NOT_ALLOWED');
    assert.equal(session.fire('home.wipe', USER).reason, 'EFFECT_NOT_VERIFIABLE');
  }
});

test('an observation shows on the live record, and not on a settlement that was delivered', async () => {
  const { session } = start({ save });
  const { transition: live, whenSettled } = session.fire('home.save', USER);
  assert.equal('observations' in live, false);
  const observed = session.observeEffect(live.id, { source: 'bank', status: 'performed', evidenceRef: undefined });
  assert.deepEqual([live.outcome, live.attribution.basis, live.effectVerified], ['committed', 'external-report', 'unobservable']);
  assert.deepEqual(observed.transition, live);
  assertSeparate(observed.transition, live);
  const settlement = await whenSettled;
  session.observeEffect(live.id, { source: 'audit', status: 'refused' });
  assert.deepEqual(
    [live, settlement.transition, session.settlementIfKnown(live.id).transition].map((record) => record.observations.length),
    [2, 1, 1],
  );
  assertNoUndefined(live.observations);
  assertFresh(() => session.observationsOf(live.id));
});

test('an observation needs a report, and its strings are cut by code unit', () => {
  const { session } = start({ save });
  const { id } = session.fire('home.save', USER).transition;
  for (const report of [undefined, null]) assert.throws(() => session.observeEffect(id, report), TypeError);
  assert.equal(session.observeEffect(id, {}).reason, 'INVALID_OBSERVATION');
  session.observeEffect(id, { source: `a${'😀'.repeat(100)}`, status: 'performed', evidenceRef: '😀'.repeat(100) });
  const [{ source, evidenceRef }] = session.observationsOf(id);
  assert.deepEqual([source, evidenceRef], [`a${'😀'.repeat(99)}\uD83D…`, '😀'.repeat(100)]);
});

test('a payload collides as it stood when it was fired, getters included', () => {
  const { session } = startWired({ pay: perPayload });
  const pay = (payload) => session.fire('home.pay', { source: 'agent', payload });
  const payload = { cart: [1] };
  pay(payload);
  payload.cart[0] = 2;
  const computed = (item) => Object.defineProperty({}, 'cart', { get: () => [item], enumerable: true });
  assert.deepEqual(
    [{ cart: [1] }, computed(1), payload, computed(3), { cart: [3] }].map((next) => pay(next).ok),
    [false, false, true, true, false],
  );
});

test("a class instance collides with every payload, unless the gate's plain copy took its place", () => {
  class Money {
    cents = 5;
  }
  for (const confirm of [false, true]) {
    const { session } = startWired({ pay: { ...perPayload, confirm } }, { requireHumanApproval: true });
    session.alwaysApprove('home.pay', ADA);
    const accepted = [new Money(), { cents: 6 }, { cents: 5 }, new Money()].map((payload) => session.fire('home.pay', { payload }).ok);
    assert.deepEqual(accepted, [true, confirm, false, false]);
  }
});

test('an undefined offer is none, and a null or empty one is unknown', () => {
  const { session } = startWired({ pay: { does: 'Pay', freshness: { readChanges: 'refuse' } } });
  const cite = (offerId) => session.fire('home.pay', { source: 'agent', offerId });
  assert.deepEqual(cite(undefined), { ok: false, reason: 'OFFER_REQUIRED', affordanceId: 'home.pay' });
  for (const offerId of [null, '']) assert.deepEqual([cite(offerId).reason, cite(offerId).why], ['OFFER_NOT_ON_RECORD', 'unknown']);
});

test('acknowledging no keys clears none, and leaving them out clears all', () => {
  const { session } = start();
  assert.equal(session.carryStale('any', ['a', 'b']), undefined);
  assert.deepEqual(session.acknowledgeStale('any', []).cleared, []);
  assert.deepEqual(session.acknowledgeStale('any', undefined, { offerId: undefined, by: undefined }).cleared, ['a', 'b']);
  assertNoUndefined(session.acknowledgements());
  assert.equal(session.acknowledgements()[1].principal, 'agent');
});

test('lists of keys are compared as lists, never as joined text', () => {
  const { session, edge } = start({ pay: { does: 'Pay', reads: ['a', 'b', 'a,b'] } });
  const offerWith = (keys) => {
    session.acknowledgeStale('home.pay');
    session.carryStale('home.pay', keys);
    return edge('home.pay').offerRef.offerId;
  };
  assert.deepEqual([['a', 'b'], ['a,b'], ['a', 'b']].map(offerWith), ['offer#1', 'offer#2', 'offer#1']);
});

for (const [method, as, principal] of [
  ['asAgent', 'agent', 'agent'],
  ['asHuman', 'human', 'user'],
  ['asSystem', 'system', 'system'],
]) {
  test(`${method} gives a new plain object whose detached methods act only as ${principal}`, () => {
    const { session } = startWired({ tap: { does: 'Tap' } });
    const { fire, sync, reportGap, ...rest } = session[method]();
    assert.deepEqual(rest, { as, principal });
    assert.notEqual(session[method](), session[method]());
    assert.equal(Object.getPrototypeOf(session[method]()), Object.prototype);
    const options = Object.freeze({ source: 'unknown', principal: 'unknown', stimulus: 'push', request: 'Refund', payload: {} });
    const { transition } = fire('home.tap', options);
    assert.deepEqual(transition.attribution, { principal, basis: 'caller-asserted', certainty: 'observed' });
    assert.equal(transition.payload, options.payload);
    assert.deepEqual(sync('away', options).transition.cause, { kind: 'stimulus', stimulus: 'push', principal });
    assert.equal(reportGap(options).principal, principal);
  });
}

test('a port reads inherited and computed options as the session does', () => {
  const { session } = startWired({ tap: { does: 'Tap' } });
  class Options {
    #version = -1;
    get expectedVersion() {
      return this.#version;
    }
  }
  for (const caller of [session, session.asAgent()]) {
    assert.equal(caller.fire('home.tap', new Options()).reason, 'STALE_CURSOR');
    assert.equal(caller.reportGap(Object.create({ request: 'Refund' })).request, 'Refund');
  }
  assert.equal(session.asAgent().sync('away', Object.create({ stimulus: 'push' })).transition.cause.stimulus, 'push');
});

test('an offer taken in the turn of a mount has moved one microtask later', async () => {
  const { session, edge } = startWired({ tap: { does: 'Tap', freshness: { positionChanges: 'refuse' } } });
  const options = { source: 'agent', offerId: edge('home.tap').offerRef.offerId };
  assert.equal(session.fire('home.tap', options).ok, true);
  await Promise.resolve();
  assert.deepEqual(session.fire('home.tap', options).moved, [{ axis: 'position', response: 'refuse', from: 'home', to: 'home' }]);
});

for (const mode of ['single-flight', 'once']) {
  for (const event of ['confirm', 'transition']) {
    test(`a "${event}" listener cannot run a ${mode} action again while it is being accepted`, async () => {
      const { session, received } = startWired(
        { pay: { does: 'Pay', confirm: true, concurrency: { mode } } },
        { requireHumanApproval: true },
      );
      session.alwaysApprove('home.pay', ADA);
      let again;
      const off = session.on(event, () => {
        off();
        again = session.fire('home.pay', AGENT);
      });
      const first = session.fire('home.pay', AGENT);
      await first.whenSettled;
      assert.deepEqual([again.reason, again.pendingTransitionId, received.length], ['PRIOR_FIRE_PENDING', first.transition.id, 1]);
    });
  }
}
