// The warnings of approval, offers and acknowledgements.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADA, AGENT, assertWarned, start, startWired, USER } from '../support/sessions.mjs';

const pay = { does: 'Secret description', confirm: true };
const enforced = { requireHumanApproval: true };

for (const [prefix, mint] of Object.entries({
  ask: (session) => session.confirmAsk('home.pay', { input: session.confirms().length }),
  grant: (session) => session.alwaysApprove('home.pay', ADA),
  refusal: (session) => session.fire('home.pay', AGENT),
})) {
  test(`an action named "${prefix}" warns once, when an id that could collide is minted`, () => {
    const { session, warnings } = startWired({ pay }, { ...enforced, root: { actions: { [prefix]: { does: 'Clash', on: ['home'] } } } });
    assert.deepEqual(warnings, []);
    for (let round = 0; round < 2; round++) mint(session);
    const aboutIds = warnings.filter((warning) => !warning.includes('APPROVAL_REQUIRED'));
    assertWarned(aboutIds, [`"${prefix}"`, /collide/, /renam/i]);
  });
}

test('an action whose id only ends in "ask" is no cause for a warning', () => {
  const { session, warnings } = start({ ask: pay });
  session.confirmAsk('home.ask');
  assert.deepEqual(warnings, []);
});

for (const requireHumanApproval of [undefined, null]) {
  test(`with the option ${requireHumanApproval}, the first unapproved high-effect fire of an agent warns`, () => {
    const { session, warnings } = startWired({ pay, wipe: pay, tap: { does: 'Tap' } }, { requireHumanApproval });
    session.fire('home.tap', AGENT);
    for (const options of [USER, { source: 'system' }, { invoke: false }, { expectedVersion: -1 }]) session.fire('home.pay', options);
    session.confirmAsk('home.pay');
    session.fire('home.pay', AGENT);
    assert.deepEqual([warnings, session.requiresHumanApproval], [[], false]);
    for (const id of ['home.pay', 'home.pay', 'home.wipe']) assert.equal(session.fire(id, AGENT).ok, true);
    assertWarned(warnings, ['"home.pay"', /no approval/, 'requireHumanApproval', 'false']);
  });
}

test('with the option false, neither such a fire nor a relayed no warns', () => {
  const { session, warnings } = startWired({ pay }, { requireHumanApproval: false });
  session.declineConfirm('home.pay');
  assert.deepEqual([session.fire('home.pay', AGENT).ok, warnings], [true, []]);
});

test("a person's no that is only relayed warns once for each action, pointing to declineAsk", () => {
  const { session, warnings } = start({ pay, wipe: pay }, enforced);
  for (const id of ['home.pay', 'home.wipe']) {
    session.confirmAsk(id);
    session.declineConfirm(id, { principal: 'agent' });
    assert.deepEqual(warnings, []);
    for (let round = 0; round < 2; round++) session.declineConfirm(id);
    assertWarned(warnings, [id, 'open', 'declineAsk']);
  }
});

test('the gate warns once for each action and reason, after both rows, and shows neither description nor payload', () => {
  const { session, warnings } = startWired({ pay, wipe: pay }, enforced);
  const wayThrough = /session\.confirmAsk.*session\.approveAsk.*\bby\b.*session\.declineAsk.*askId/s;
  const order = [];
  for (const event of ['gap', 'confirm']) session.on(event, () => order.push(`${event} ${warnings.length}`));
  const refuseTwice = (id, reason, askId) => {
    order.length = 0;
    for (let round = 0; round < 2; round++) assert.equal(session.fire(id, { payload: 'Secret payload', askId }).reason, reason);
    assert.deepEqual(order, ['gap 0', 'confirm 0', 'gap 1', 'confirm 1']);
    assertWarned(warnings, [id, reason, 'requireHumanApproval', wayThrough], { omits: ['Secret'] });
  };
  refuseTwice('home.pay', 'APPROVAL_REQUIRED');
  refuseTwice('home.wipe', 'APPROVAL_REQUIRED');
  const { askId } = session.confirmAsk('home.pay', { input: 'other' });
  session.approveAsk(askId, ADA);
  refuseTwice('home.pay', 'APPROVAL_MISMATCH', askId);
});

test("a refusal of one of the person's methods writes nothing and warns of nothing", () => {
  const { session, warnings } = start({ pay }, enforced);
  for (const method of ['approveAsk', 'declineAsk', 'revokeAsk', 'revokeAlwaysApprove']) {
    assert.equal(session[method]('ask#9', ADA).reason, 'UNKNOWN_ASK');
  }
  assert.equal(session.alwaysApprove('home.pay', { by: ' ' }).reason, 'NEEDS_DECIDER');
  assert.deepEqual([session.confirms(), session.gaps(), warnings], [[], [], []]);
});

test('the refusals of the other policies write no confirm row and warn of nothing', () => {
  const actions = {
    flight: { does: 'Flight', concurrency: { mode: 'single-flight' } },
    once: { does: 'Once', concurrency: { mode: 'once' } },
    fresh: { ...pay, freshness: { readChanges: 'refuse' } },
    human: { ...pay, principalPolicy: { mayInvoke: ['human'] } },
    blind: pay,
  };
  const options = { ...enforced, enforcePrincipalPolicy: true, effectPolicy: { highEffectRequiresVerify: true } };
  const { session, warnings } = startWired(actions, options);
  session.fire('home.flight', AGENT);
  session.fire('home.once', { source: 'agent', invoke: false });
  assert.deepEqual(
    Object.keys(actions).map((name) => session.fire(`home.${name}`, AGENT).reason),
    ['PRIOR_FIRE_PENDING', 'DUPLICATE_EXECUTION', 'OFFER_REQUIRED', 'PRINCIPAL_NOT_ALLOWED', 'EFFECT_NOT_VERIFIABLE'],
  );
  assert.deepEqual([session.confirms(), warnings], [[], []]);
});

test('dropped offers warn once, and only when some action has to cite one', () => {
  const cited = { does: 'Pay', when: { n: { eq: 9 } }, freshness: { readChanges: 'refuse' } };
  const { session, warnings } = start({ tap: { does: 'Tap' }, cited }, { maxOffers: 3, state: { n: 0 } });
  const lookAt = (...values) => {
    for (const n of values) session.updateState({ n }) && session.available();
  };
  lookAt(1, 2, 3, 4, 5);
  assert.deepEqual([session.offersDropped(), warnings], [2, []]);
  lookAt(9);
  assertWarned(warnings, [/\b3\b/, 'maxOffers', 'OFFER_NOT_ON_RECORD', /why.*evicted/]);
  lookAt(9, 1);
  assert.deepEqual(warnings, []);
});

test('an offer that had to be cited earlier is enough for the first drop to warn', () => {
  const cited = { does: 'Pay', when: { n: { eq: 0 } }, freshness: { readChanges: 'refuse' } };
  const { session, warnings } = start({ tap: { does: 'Tap' }, cited }, { maxOffers: 2, state: { n: 0 } });
  session.available();
  session.updateState({ n: 1 });
  assert.deepEqual(warnings, []);
  session.available();
  assertWarned(warnings, ['maxOffers']);
});

test('the first dropped acknowledgement warns, and later ones do not', () => {
  const { session, warnings } = start({}, { maxAcknowledgements: 2 });
  const counts = [1, 2, 3, 4].map(() => session.acknowledgeStale('any') && warnings.length);
  assert.deepEqual(counts, [0, 0, 1, 1]);
  assertWarned(warnings, [/\b2\b/, 'maxAcknowledgements', 'ACKNOWLEDGEMENT_REQUIRED', /why.*evicted/]);
});

test('a refusal from outside fails a fire without the warning of a failed handler', async () => {
  const { session, warnings } = start({ save: { does: 'Save', writes: ['saved'] } });
  const fired = session.fire('home.save', USER);
  session.observeEffect(fired.transition.id, { source: 'bank', status: 'refused' });
  assert.deepEqual([(await fired.whenSettled).error.reason, warnings], ['EXTERNAL_REFUSAL', []]);
});
