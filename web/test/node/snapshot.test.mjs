// What a snapshot carries to the next session, and what it leaves behind.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { serveToAgent } from '../../dist/index.js';
import { ADA, AGENT, assertWarned, noop, start, startWired } from '../support/sessions.mjs';
import { answered, didItWork, nextTask } from '../support/tab.mjs';

const actions = {
  save: { does: 'Save', writes: ['saved'] },
  tap: { does: 'Tap' },
  order: { does: 'Order', concurrency: { mode: 'once' } },
  pay: { does: 'Pay', confirm: true },
};
const root = { journeys: { buy: { does: 'Buy', steps: ['home.tap', 'home.order', 'home.save'] } } };
const resume = (session, options, map = actions) => start(map, { resume: session.snapshot(), ...options });

test('a resumed session has the state, position, ledgers, ids, open fires, frame and receipts', async () => {
  const state = { odd: [new Date(5), new Map([[1, new Set([2n])]]), Number.NaN, -0, undefined, '\uD83D', { $: 1 }] };
  const { session } = startWired(actions, { state, root });
  session.commitJourney('buy');
  const ordered = await session.fire('home.order', { ...AGENT, payload: state }).whenSettled;
  const open = session.fire('home.save', AGENT).transition.id;
  session.fire('home.nothing', AGENT);
  session.confirmAsk('home.pay');
  await nextTask();

  assert.equal(JSON.parse(session.snapshot()).format, 1);
  const { session: later, warnings } = resume(session, { root });
  for (const read of ['state', 'transitions', 'commitLog', 'gaps', 'confirms', 'journeyFrame', 'pending', 'awaitingSettlement']) {
    assert.deepEqual(later[read](), session[read](), read);
  }
  assert.deepEqual([later.node, later.version, later.state(), warnings], ['home', session.version, state, []]);
  assert.deepEqual(await later.settlementOf(ordered.transition.id), ordered);
  assert.equal(later.fire('home.order', AGENT).reason, 'NOT_MATERIALIZED');

  later.registerActions('home', { handlers: { order: noop } });
  await nextTask();
  assert.equal(later.transitions().at(-1).id, `stimulus:structure-swap#${session.transitions().length}`);
  assert.equal(later.fire('home.order', AGENT).reason, 'DUPLICATE_EXECUTION');
  assert.equal(later.updateState({ saved: true }).transition.id, open);
});

test('a state or a node given beside it is newer, key by key', () => {
  const { session } = start(actions, { state: { a: 1, b: 1 } });
  const { session: later } = resume(session, { state: { b: 2 }, node: 'away' });
  assert.deepEqual([later.state(), later.node], [{ a: 1, b: 2 }, 'away']);
  assert.equal(later.commitJourney('buy', { expectedVersion: session.version }).ok, false);
  assert.ok(later.version > session.version);
});

test('history is kept when the map has lost its actions and journeys', async () => {
  const { session } = startWired(actions, { root });
  session.commitJourney('buy');
  const { id } = session.fire('home.save', AGENT).transition;
  await nextTask();
  const { session: later } = resume(session, {}, {});
  assert.deepEqual(later.transitions(), session.transitions());
  assert.deepEqual([later.journeyFrame(), later.frames().at(-1).status], [null, 'cancelled']);
  later.updateState({ saved: true });
  assert.equal((await later.settlementOf(id)).effectStatus, 'performed');
});

test('a thrown error keeps only its class, and what cannot be stored is left out with a warning', async () => {
  const { session, warnings } = start(actions);
  session.registerActions('home', { handlers: { tap: () => Promise.reject(new RangeError('card 4242')) } });
  const { transition } = await session.fire('home.tap', { ...AGENT, payload: { n: 1, pattern: /a/ } }).whenSettled;
  warnings.length = 0;
  const { error, transition: stored } = await resume(session).session.settlementOf(transition.id);
  assertWarned(warnings, ['cannot be stored', 'transitions']);
  assert.deepEqual([error.constructor, error.message, stored.payload], [RangeError, '', { n: 1, pattern: undefined }]);
  assert.doesNotMatch(session.snapshot(), /4242/);
});

test('a fire whose page went away is judged by its contract, waits for its report, or is unobservable', async () => {
  const map = { ...actions, send: { does: 'Send', verify: { sent: { eq: true } }, goTo: 'away' } };
  const { session } = start(map, { state: { sent: false } });
  const forEver = () => new Promise(noop);
  session.registerActions('home', { handlers: { tap: forEver, save: forEver, send: forEver } });
  const [tap, save, send] = ['tap', 'save', 'send'].map((name) => session.fire(`home.${name}`, AGENT).transition.id);
  await nextTask();

  const { session: later } = resume(session, { state: { sent: true } }, map);
  later.sync('away');
  const sent = await later.settlementOf(send);
  assert.deepEqual([sent.effectStatus, sent.verifyHeld, sent.transition.arrival], ['performed', true, 'observed']);
  assert.equal(didItWork(serveToAgent(later), tap).effectStatus, 'unobservable');
  assert.deepEqual(later.awaitingSettlement(), [save]);
  later.updateState({ saved: true });
  assert.equal((await later.settlementOf(save)).effectStatus, 'performed');
});

test('a no survives, and a yes, a grant and an open ask do not', () => {
  const options = { requireHumanApproval: true };
  const { session } = startWired(actions, options);
  const yes = answered(session, 'approveAsk', 'home.pay', 1);
  answered(session, 'declineAsk', 'home.pay', 2);
  const open = session.confirmAsk('home.pay', { input: 3 }).askId;
  session.alwaysApprove('home.pay', ADA);

  const { session: later, received } = startWired(actions, { ...options, resume: session.snapshot() });
  const pay = (payload, askId) => later.fire('home.pay', { ...AGENT, payload, askId }).reason;
  assert.deepEqual([pay(1, yes), pay(2), pay(4)], ['APPROVAL_REQUIRED', 'APPROVAL_DECLINED', 'APPROVAL_REQUIRED']);
  assert.deepEqual([later.approveAsk(open, ADA).reason, received], ['ASK_DROPPED', []]);
  assert.ok(![yes, open].includes(later.confirmAsk('home.pay', { input: 1 }).askId), 'an id is used again');
});

test('a snapshot that cannot be read throws its cause', () => {
  const good = start(actions).session.snapshot();
  for (const [text, message] of [
    [good.slice(0, -9), /truncated/],
    [good.replace('"transitions":[]', '"transitions":[7]'), /corrupt.*column \d+/],
    [good.replace('"format":1', '"format":2'), /newer version/],
    ['', /truncated/],
    [JSON.parse(good), /must be the text/],
  ]) {
    assert.throws(() => start(actions, { resume: text }), { message });
  }
  assert.throws(() => start(actions, { resume: good, persist: 'app' }), { name: 'TypeError', message: /one of them/ });
});

test('a snapshot of the first format opens in the wasm', async () => {
  const text = readFileSync(new URL('../../../core/session/testdata/format1/snapshot.json', import.meta.url), 'utf8');
  const { session } = start({}, { resume: text });
  assert.deepEqual(session.state().odd, [new Date(5), new Map([['k', new Set([7n])]]), Number.NaN, undefined]);
  assert.equal(session.transitions().length, JSON.parse(text).transitions.length);
});
