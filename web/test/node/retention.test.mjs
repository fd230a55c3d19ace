// What is dropped as a session grows, who is told, and what stays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveToAgent } from '../../dist/index.js';
import { ADA, AGENT, assertWarned, fail, start, startWired, USER } from '../support/sessions.mjs';
import { answered, didItWork, nextTask } from '../support/tab.mjs';

const ROWS = 3;
const actions = {
  tap: { does: 'Tap' },
  save: { does: 'Save', writes: ['saved'] },
  order: { does: 'Order', concurrency: { mode: 'once', scope: 'payload' } },
  pay: { does: 'Pay', confirm: true },
};
const root = { journeys: { buy: { does: 'Buy', steps: ['home.tap', 'home.save'] } } };
const tap = (session, payload) => session.fire('home.tap', { ...AGENT, payload }).whenSettled;

async function startSmall(options) {
  const dropped = {};
  const onDrop = (rows, ledger) => Object.assign(dropped, { [ledger]: [...(dropped[ledger] ?? []), ...rows] });
  const started = startWired(actions, { root, requireHumanApproval: true, now: () => 1, retention: { rows: ROWS, onDrop }, ...options });
  await nextTask();
  return { ...started, dropped };
}

async function pushAllOut(session) {
  for (let n = 0; n <= ROWS; n++) {
    await tap(session);
    await session.fire('home.pay', { ...AGENT, payload: `filler ${n}`, askId: answered(session, 'approveAsk', 'home.pay', `filler ${n}`) })
      .whenSettled;
  }
}

for (const [ledger, grow, read] of [
  ['transitions', tap, (session) => session.transitions()],
  ['commits', (session, n) => session.updateState({ n }), (session) => session.commitLog()],
  ['gaps', (session, n) => session.fire(`home.nothing${n}`, AGENT), (session) => session.gaps()],
  ['confirms', (session, n) => session.confirmAsk('home.pay', { input: n }), (session) => session.confirms()],
  ['asks', (session, n) => session.confirmAsk('home.pay', { input: n }), (session) => session.asks()],
  ['frames', (session) => session.commitJourney('buy') && session.leaveJourney(), (session) => session.frames()],
  ['focusHistory', (session, n) => session.sync(n % 2 ? 'home' : 'away'), (session) => session.focusHistory],
]) {
  test(`${ledger} keeps its newest rows, and hands the others over`, async () => {
    const [{ session, dropped, warnings }, { session: whole }] = [await startSmall(), await startSmall({ retention: { rows: Infinity } })];
    for (let n = 0; n < 8; n++) for (const each of [session, whole]) await grow(each, n);
    const all = [...read(whole)];
    assert.deepEqual([dropped[ledger], [...read(session)]], [all.slice(0, -ROWS), all.slice(-ROWS)]);
    assert.deepEqual(session.retention()[ledger], { kept: ROWS, dropped: all.length - ROWS });
    assert.deepEqual([whole.retention().rows, whole.retention()[ledger].dropped], [Infinity, 0]);
    assert.equal(warnings.filter((warning) => warning.includes('retention.rows')).length, 1);
  });
}

test('an id that was dropped is answered as dropped, and one that never was as unknown', async () => {
  const { session, dropped } = await startSmall();
  const askId = answered(session, 'approveAsk', 'home.pay', 1);
  const settlement = await session.fire('home.pay', { ...AGENT, payload: 1, askId }).whenSettled;
  const { id } = settlement.transition;
  await pushAllOut(session);
  assert.deepEqual([dropped.settlements[0], session.retention().settlements], [settlement, { kept: ROWS, dropped: 6 }]);

  const port = serveToAgent(session);
  const reasons = (transitionId) => [
    didItWork(port, transitionId).reason,
    session.updateState({}, { transitionId }).reason,
    session.observeEffect(transitionId, { source: 'bank', status: 'performed' }).reason,
  ];
  assert.deepEqual(reasons(id), Array(3).fill('TRANSITION_DROPPED'));
  assert.deepEqual(reasons('home.pay#999'), Array(3).fill('UNKNOWN_TRANSITION'));
  for (const method of ['settlementOf', 'settlementIfKnown', 'reject']) {
    await assert.rejects(async () => session[method](id), /dropped/, method);
  }
  assert.deepEqual([didItWork(port, askId).reason, session.revokeAsk(askId, ADA).reason], ['ASK_DROPPED', 'ASK_DROPPED']);
});

test('dropping changes no verdict', async () => {
  const { session } = await startSmall();
  const before = session.version;
  session.updateState({ total: 5 }, { principal: 'user' });
  answered(session, 'declineAsk', 'home.pay', 'no');
  const yes = answered(session, 'approveAsk', 'home.pay', 'yes');
  await session.fire('home.order', AGENT).whenSettled;
  const open = session.fire('home.save', AGENT);
  await pushAllOut(session);

  assert.equal(session.fire('home.pay', { ...AGENT, payload: 'no' }).reason, 'APPROVAL_DECLINED');
  assert.equal(session.fire('home.pay', { ...AGENT, payload: 'yes', askId: yes }).ok, true);
  assert.equal(session.fire('home.order', AGENT).reason, 'DUPLICATE_EXECUTION');
  assert.deepEqual(session.keysChangedSince(before), ['total']);
  assert.match(session.why('total'), /stimulus:unknown#1.*dropped/s);
  session.updateState({ saved: true }, { transitionId: open.transition.id });
  assert.equal((await session.settlementOf(open.transition.id)).effectStatus, 'performed');
});

test('past the cap the oldest open fire is superseded, the oldest ask lapses, and a new receipt is refused', async () => {
  const { session } = await startSmall();
  const times = (make) => Array.from({ length: ROWS + 1 }, (_, n) => make(n));
  const orders = [];
  for (const payload of times(String)) {
    orders.push(session.fire('home.order', { ...AGENT, payload }));
    await nextTask();
  }
  assert.deepEqual(
    orders.map(({ reason }) => reason),
    [undefined, undefined, undefined, 'RECEIPT_UNAVAILABLE'],
  );
  assert.equal(session.fire('home.order', { ...USER, payload: 'by a person' }).ok, true);
  await nextTask();

  const [oldest, ...others] = times(() => session.fire('home.save', AGENT));
  const { outcome, effectStatus } = await oldest.whenSettled;
  assert.deepEqual([outcome, effectStatus, session.awaitingSettlement().length], ['superseded', 'unobservable', others.length]);

  const [lapsed, next] = times((input) => session.confirmAsk('home.pay', { input }).askId);
  assert.deepEqual([session.approveAsk(lapsed, ADA).reason, session.approveAsk(next, ADA).ok], ['ASK_DROPPED', true]);
});

test('drainGaps returns the rows and clears them, which is no drop', () => {
  const { session, warnings } = start();
  session.reportGap({ request: 'a refund' });
  const gaps = session.gaps();
  assert.deepEqual([session.drainGaps(), session.drainGaps(), gaps.length], [gaps, [], 1]);
  assert.deepEqual([session.retention().gaps, session.retention().rows, warnings], [{ kept: 0, dropped: 0 }, 20_000, []]);
});

test('onDrop may throw or call back in', () => {
  const throwing = start({}, { retention: { rows: 1, onDrop: fail } });
  for (let n = 0; n < 4; n++) throwing.session.updateState({ n });
  assertWarned(throwing.warnings, [/retention/], { times: 2 });

  const seen = [];
  const onDrop = (rows, ledger) => ledger === 'transitions' && seen.push(...rows) < 3 && session.updateState({ nested: seen.length });
  const { session } = start({}, { retention: { rows: 1, onDrop } });
  for (let n = 0; n < 2; n++) session.updateState({ n });
  assert.deepEqual(
    [...seen, ...session.transitions()].map(({ id }) => id.at(-1)),
    ['0', '1', '2', '3'],
  );
});

test('a retention that makes no sense is refused', () => {
  for (const retention of [5, { rows: 0 }, { rows: '5' }, { rows: Number.NaN }, { onDrop: 1 }]) {
    assert.throws(() => start({}, { retention }), { name: 'TypeError', message: /retention/ });
  }
});
