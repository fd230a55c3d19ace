// Nothing that a session hands out is a way into its ledgers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADA, AGENT, assertFresh, assertSeparate, spoil, start, startWired, USER } from '../support/sessions.mjs';

const push = { stimulus: 'push' };

/** Makes a fire whose record has as many parts as a record can. */
async function fullRecord() {
  const when = { open: { eq: true }, absent: { eq: 1 } };
  const pay = { does: 'Pay', when, writes: ['paid'], verify: { open: { eq: true } }, concurrency: { mode: 'once' } };
  const { session } = start({ pay }, { state: { open: true } });
  session.registerActions('home', { handlers: { pay: () => ({ lines: [1] }) } });
  session.fire('home.pay', { source: 'user', invoke: false });
  session.updateState({ paid: [1] });
  session.updateState({ seen: true }, { principal: 'user' });
  const fired = session.fire('home.pay', { source: 'agent', payload: { cart: [{ sku: 'a' }] } });
  await new Promise(setImmediate);
  session.updateState({ paid: [1, 2] }, { transitionId: fired.transition.id });
  session.observeEffect(fired.transition.id, { source: 'bank', status: 'performed' });
  const listed = () => session.transitions().find((record) => record.id === fired.transition.id);
  return { session, fired, listed };
}

test('a record copy shares no part with the ledger or the live record', async () => {
  const { fired, listed } = await fullRecord();
  for (const key of ['cause', 'attribution', 'evidence', 'guardUnevaluated', 'repeated', 'observations', 'payload', 'produced']) {
    assert.ok(typeof listed()[key] === 'object' && !Object.isFrozen(listed()[key]), key);
  }
  assert.deepEqual(listed(), fired.transition);
  assertSeparate(listed(), fired.transition);
  assertFresh(listed);
});

test('the evidence that a fire was already true is copied too', () => {
  const { session } = startWired({ open: { does: 'Open', writes: ['open'], verify: { open: { in: [true] } } } }, { state: { open: true } });
  const fired = session.fire('home.open', AGENT);
  const listed = () => session.transitions()[0].alreadyTrue;
  assert.deepEqual(listed(), fired.alreadyTrue);
  assertSeparate(listed(), fired);
  assertFresh(listed);
});

test('editing a live record, or the result around it, changes no ledger', async () => {
  const { session, fired } = await fullRecord();
  const { id } = fired.transition;
  const ledgers = () => [session.transitions(), session.commitLog(), session.producedFor(id), session.observationsOf(id)];
  const before = structuredClone(ledgers());
  spoil(fired);
  assert.deepEqual(ledgers(), before);
  assert.equal(session.reject(id).outcome, 'rolled-back');
  assert.deepEqual(session.transitions().at(-1).cause, before[0].at(-1).cause);
});

test('a record has one live object, whichever call returns it', () => {
  const { session } = start({ save: { does: 'Save', writes: ['saved'] } });
  const { transition } = session.fire('home.save', USER);
  assert.equal(session.updateState({ saved: true }).transition, transition);
  assert.equal(transition.outcome, 'committed');
  for (const live of [transition, session.updateState({ other: 1 }, push).transition, session.sync('away').transition]) {
    assert.equal(session.reject(live.id), live);
    assert.equal(Object.isFrozen(live), false);
  }
});

test('a live record shows an arrival that is observed after it settled', async () => {
  const { session } = startWired({ leave: { does: 'Leave', goTo: 'away' } });
  const { transition, whenSettled } = session.fire('home.leave', AGENT);
  const settlement = await whenSettled;
  session.sync('away');
  assert.deepEqual([settlement.transition.arrival, transition.arrival], ['claimed', 'observed']);
});

test('a payload reaches the handler and the live record with its functions, classes and cycles', async () => {
  const { session, received } = startWired({ send: { does: 'Send' } });
  const payload = { done() {}, address: new URL('https://shop.example/') };
  payload.self = payload;
  const fired = session.fire('home.send', { source: 'agent', payload });
  await fired.whenSettled;
  assert.ok(received[0] === payload && fired.transition.payload === payload);
});

test('an edit after fire reaches the handler unvalidated, and not the ledger', async () => {
  const input = { type: 'object', properties: { cents: { type: 'number' } }, required: ['cents'] };
  const { session, received } = startWired({ pay: { does: 'Pay', input } });
  const payload = { cents: 5 };
  const fired = session.fire('home.pay', { source: 'agent', payload });
  payload.cents = 'all';
  const settlement = await fired.whenSettled;
  assert.deepEqual([received[0], fired.transition.payload, settlement.transition.payload], [payload, payload, { cents: 5 }]);
});

test('each answer about a settlement is a copy', async () => {
  const { session, fired } = await fullRecord();
  const { id } = fired.transition;
  const first = await fired.whenSettled;
  const before = structuredClone(first);
  assertSeparate(first, fired.transition);
  spoil(first);
  assert.deepEqual(await session.settlementOf(id), before);
  assertSeparate(await session.settlementOf(id), await session.settlementOf(id));
  assertFresh(() => session.settlementIfKnown(id));
});

test('whenSettled is a native promise that resolves during the closing call, and reacts after it', async () => {
  const { session } = start({ save: { does: 'Save', writes: ['saved'] }, tap: { does: 'Tap' } });
  const order = [];
  const open = session.fire('home.save', USER).whenSettled;
  assert.equal(Object.getPrototypeOf(open), Promise.prototype);
  open.then(() => order.push('reported'));
  session.updateState({ saved: true });
  session.fire('home.tap', { source: 'user', invoke: false }).whenSettled.then(() => order.push('settled at once'));
  order.push('returned');
  await Promise.resolve();
  assert.deepEqual(order, ['returned', 'reported', 'settled at once']);
});

for (const [event, cause] of Object.entries({
  transition: (session) => session.fire('home.pay', { source: 'user', invoke: false, payload: { cart: [1] } }),
  state: (session) => session.updateState({ n: 1 }, push),
  structure: (session) => session.commitJourney('buy', USER),
  gap: (session) => session.fire('home.locked', AGENT),
  confirm: (session) => session.confirmAsk('home.pay', { input: { cart: [1] } }),
})) {
  test(`each listener of "${event}" gets a copy of its own`, () => {
    const actions = { pay: { does: 'Pay' }, locked: { does: 'Locked', when: { n: { gt: 5 } } } };
    const { session } = start(actions, { state: { n: 0 }, root: { journeys: { buy: { does: 'Buy', steps: ['home.pay'] } } } });
    const [first, second] = [[], []];
    session.on(event, (payload) => {
      first.push(structuredClone(payload));
      spoil(payload);
    });
    session.on(event, (payload) => second.push(payload));
    const result = cause(session);
    assert.ok(first.length > 0);
    assert.deepEqual(second, first);
    assert.doesNotMatch(JSON.stringify([result, session.transitions(), session.gaps(), session.confirms()]), /spoilt/);
  });
}

test('the commit log, the reads and the changed keys are copies', async () => {
  const { session } = await fullRecord();
  assert.ok(session.readsByStep() instanceof Map);
  assert.deepEqual(session.readsByStep().get('home.pay#0'), ['open', 'absent']);
  for (const read of ['commitLog', 'readsByStep', 'keysChangedSince']) assertFresh(() => session[read]());
});

test('values in the commit log keep their types, and never alias state', () => {
  const { session } = start();
  const delta = { at: new Date(5), tags: new Set(['a']), byId: new Map([[1, { n: 2n }]]), bytes: new Uint8Array([1]), pattern: /a/g };
  session.updateState(delta, push);
  const { overwrite } = session.commitLog()[0];
  assert.deepEqual(overwrite, delta);
  overwrite.bytes[0] = 9;
  overwrite.at.setTime(9);
  overwrite.byId.get(1).n = 9n;
  assert.deepEqual([session.state(), session.commitLog()[0].overwrite], [delta, delta]);
});

test('a refusal shares nothing with its gap row', () => {
  const { session } = start({ tap: { does: 'Tap' }, locked: { does: 'Locked', when: { n: { gt: 5 } } } }, { state: { n: 0 } });
  const results = [session.fire('nothing', AGENT), session.fire('home.locked', AGENT), session.reportGap({ request: 'Refund' })];
  assert.deepEqual(results[0].available, ['home.tap']);
  const before = structuredClone(session.gaps());
  spoil(results);
  assert.deepEqual(session.gaps(), before);
  assertFresh(() => session.gaps());
});

test('the lists of open fires and open work are copies', () => {
  const { session } = start({ save: { does: 'Save', writes: ['saved'] } });
  session.beginWork('Saving', { transitionId: session.fire('home.save', USER).transition.id });
  for (const read of ['pending', 'awaitingSettlement', 'openWork']) assertFresh(() => session[read]());
});

test('receipts, answers and the ask book are copies, and survive JSON', () => {
  const pay = { does: 'Pay', confirm: true, when: { n: { in: [0] } }, writes: ['paid'] };
  const { session } = start({ pay }, { state: { n: 0 }, requireHumanApproval: true });
  const asked = session.confirmAsk('home.pay', { input: { cart: [1] } });
  const returned = [
    asked,
    session.declineConfirm('home.pay'),
    session.approveAsk(asked.askId, ADA),
    session.alwaysApprove('home.pay', ADA),
  ];
  const before = JSON.parse(JSON.stringify([session.confirms(), session.asks()]));
  spoil(returned);
  assert.deepEqual([session.confirms(), session.asks()], before);
  for (const read of ['confirms', 'asks']) assertFresh(() => session[read]());
});
