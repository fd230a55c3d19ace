// What a person is shown, what their yes is bound to, and what the handler then gets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADA, assertNoUndefined, fail, noop, startWired } from '../support/sessions.mjs';

const ANSWERS = ['approveAsk', 'declineAsk', 'revokeAsk', 'alwaysApprove', 'revokeAlwaysApprove'];

function gated({ action, ...options } = {}) {
  const started = startWired({ pay: { does: 'Pay', confirm: true, ...action } }, { requireHumanApproval: true, ...options });
  const { session } = started;
  const ask = (input) => session.confirmAsk('home.pay', { input });
  const approve = (input) => session.approveAsk(ask(input).askId, ADA).record.askId;
  const pay = (payload, askId) => session.fire('home.pay', { source: 'agent', payload, askId });
  return { ...started, ask, approve, pay };
}

/** An input whose `cents` is the number of times that it has been read. */
function counting() {
  let reads = 0;
  const input = {
    get cents() {
      return ++reads;
    },
  };
  return { input, reads: () => reads };
}

class Money {
  cents = 5;
}

const cycle = {};
cycle.self = cycle;
const uncopyable = { 'a function': { deep: [noop] }, 'a symbol': { deep: [Symbol('s')] }, 'a proxy': { deep: new Proxy({}, {}) } };
const exotic = {
  'a date': { at: new Date(5) },
  'a map': new Map([[1, 2]]),
  'a bigint': [5n],
  'a cycle': cycle,
  bytes: new Uint8Array([1]),
};

for (const [what, input] of Object.entries({ ...uncopyable, ...exotic })) {
  test(`an input with ${what} can be asked about, but a yes to it lets nothing through`, () => {
    const { session, ask, approve, pay } = gated();
    assert.notEqual(ask(input).askId, ask(input).askId);
    const askId = approve(input);
    assert.deepEqual(pay(input, askId), {
      ok: false,
      reason: 'APPROVAL_MISMATCH',
      affordanceId: 'home.pay',
      askId,
      differs: 'cannot-judge',
    });
    assert.deepEqual(structuredClone(session.confirms()), session.confirms());
  });
}

test('under a grant, a payload that can be copied reaches the handler intact, and any other is refused', async () => {
  const { session, received, pay } = gated();
  const { askId } = session.alwaysApprove('home.pay', ADA).record;
  for (const payload of Object.values(exotic)) {
    await pay(payload).whenSettled;
    assert.deepEqual(received.at(-1), payload);
    assert.notEqual(received.at(-1), payload);
  }
  for (const payload of Object.values(uncopyable)) assert.deepEqual([pay(payload).differs, pay(payload).askId], ['cannot-judge', askId]);
});

test('a class instance is judged as its plain copy, except by openAskFor', async () => {
  const { session, received, approve, pay } = gated();
  const askId = approve(new Money());
  assert.equal(session.openAskFor('home.pay', { input: new Money() }), undefined);
  assert.equal(session.openAskFor('home.pay', { input: { cents: 5 } }), askId);
  await pay(new Money(), askId).whenSettled;
  assert.deepEqual(received, [{ cents: 5 }]);
});

test('an edit after the ask changes neither what was shown nor what was approved', () => {
  const { session, ask, pay } = gated();
  const input = { cart: [1] };
  const { askId, receipts } = ask(input);
  input.cart.push(2);
  session.approveAsk(askId, ADA);
  for (const shown of [receipts, session.confirms()[0].receipts]) assert.deepEqual(shown.willUse, { input: { cart: [1] } });
  assert.equal(pay(input, askId).differs, 'input');
  assert.equal(pay({ cart: [1] }, askId).ok, true);
});

test('an ask reads each getter once, so what is shown is what is bound', () => {
  const { session, ask, pay } = gated();
  const { input, reads } = counting();
  const { askId, receipts } = ask(input);
  assert.deepEqual([receipts.willUse.input, reads()], [{ cents: 1 }, 1]);
  session.approveAsk(askId, ADA);
  assert.equal(pay({ cents: 1 }, askId).ok, true);
});

test('an input that cannot be copied is shown without its functions and symbols', () => {
  const { ask } = gated();
  assert.deepEqual(ask({ cents: 5, done: noop, tag: Symbol('s') }).receipts.willUse, { input: { cents: 5 } });
  assert.match(ask(Object.defineProperty({}, 'cents', { get: fail, enumerable: true })).askId, /^ask#/);
});

for (const by of ['a yes', 'a grant']) {
  test(`after a pass by ${by}, the handler and the record have the gate's copy`, async () => {
    const { session, received, approve, pay } = gated();
    const askId = by === 'a yes' ? approve({ cart: [1] }) : session.alwaysApprove('home.pay', ADA).record.askId;
    const payload = { cart: [1] };
    const fired = pay(payload, askId);
    payload.cart.push(2);
    await fired.whenSettled;
    for (const seen of [received[0], fired.transition.payload, session.transitions()[0].payload]) assert.deepEqual(seen, { cart: [1] });
  });
}

test('the gate reads each getter once, after a validator has been given the original', async (t) => {
  const parse = t.mock.fn();
  const { received, approve, pay } = gated({ action: { input: { parse } } });
  const { input, reads } = counting();
  await pay(input, approve({ cents: 1 })).whenSettled;
  assert.deepEqual([received, reads()], [[{ cents: 1 }], 1]);
  assert.equal(parse.mock.calls[0].arguments[0], input);
});

test('a handler that edits its copy changes no ledger', async () => {
  const { session, approve, pay } = gated();
  session.registerActions('home', { handlers: { pay: (payload) => void payload.cart.push(2) } });
  const { transition } = await pay({ cart: [1] }, approve({ cart: [1] })).whenSettled;
  assert.deepEqual([transition.payload, session.confirms()[0].receipts.willUse.input], [{ cart: [1] }, { cart: [1] }]);
});

test("a fire that is not gated hands the handler the caller's own object", async () => {
  const { session, received } = gated();
  const payload = new Money();
  for (const source of ['user', 'system']) await session.fire('home.pay', { source, payload }).whenSettled;
  assert.ok(received[0] === payload && received[1] === payload);
});

test('a listener can approve an ask before confirmAsk has returned', () => {
  const { session, ask, pay } = gated();
  session.onConfirm((row) => row.kind === 'ask' && session.approveAsk(row.askId, ADA));
  assert.equal(pay([1], ask([1]).askId).ok, true);
});

test('a listener that hears of a yes being used cannot use it again', () => {
  const { session, approve, pay } = gated();
  const askId = approve([1]);
  let again;
  session.onConfirm((row) => {
    if (row.kind === 'used') again = pay([1], askId);
  });
  assert.deepEqual([pay([1], askId).ok, again.reason], [true, 'APPROVAL_SPENT']);
});

test('an undefined option is an omitted one, and null is a value', () => {
  const { session, ask, approve, pay } = gated();
  const { askId, receipts } = session.confirmAsk('home.pay', { source: undefined, input: undefined, instance: undefined });
  assert.deepEqual([session.confirmAsk('home.pay').askId, 'willUse' in receipts], [askId, false]);
  assert.deepEqual(ask(null).receipts.willUse, { input: null });
  assert.equal(pay(undefined, approve(null)).differs, 'input');
  assert.deepEqual(['askId' in pay(1, undefined), 'askId' in pay(1, null), pay(1, null).reason], [false, true, 'APPROVAL_REQUIRED']);

  const unset = { ...ADA, note: undefined, instance: undefined, expiresInMs: undefined, principal: undefined, channel: undefined };
  for (const method of ['approveAsk', 'revokeAsk']) assert.equal(session[method](askId, unset).ok, true);
  for (const method of ['alwaysApprove', 'revokeAlwaysApprove']) assert.equal(session[method]('home.pay', unset).ok, true);
  assertNoUndefined([session.confirms(), session.asks()]);
});

test('values compare as JavaScript has them', () => {
  const shared = { n: 1 };
  for (const [input, payload, differs] of [
    [{ a: 0, b: undefined }, { a: -0, [Symbol('ignored')]: 1 }, undefined],
    [new Array(1), Object.assign([undefined], { extra: 1 }), undefined],
    [new Array(1), [null], 'input'],
    [[shared, shared], [{ n: 1 }, Object.assign(Object.create(null), shared)], undefined],
    ['\uD83D', '\uD83E', 'input'],
    ['😀'.repeat(100), '😀'.repeat(100), undefined],
    ['😀'.repeat(101), '😀'.repeat(101), 'cannot-judge'],
  ]) {
    const { approve, pay } = gated();
    const result = pay(payload, approve(input));
    assert.deepEqual([result.ok, result.differs], [!differs, differs], JSON.stringify(input));
  }
});

test('an answer without options is a TypeError where approval is enforced, and a refusal elsewhere', () => {
  const [enforced, recording] = [gated().session, gated({ requireHumanApproval: false }).session];
  for (const method of ANSWERS) {
    assert.throws(() => enforced[method]('ask#1'), TypeError);
    assert.equal(recording[method]('ask#1').reason, 'NOT_ENFORCED');
  }
});

test('the policy is copied when the session is created', () => {
  let time = 0;
  const requireHumanApproval = { expiresAfterMs: 10 };
  const { approve, pay } = gated({ requireHumanApproval, now: () => time });
  requireHumanApproval.expiresAfterMs = 1000;
  const askId = approve(1);
  time = 11;
  assert.equal(pay(1, askId).reason, 'APPROVAL_STALE');
});

for (const channel of ['page', 'extension', undefined]) {
  test(`each of the person's answers keeps the channel ${channel} on its row`, () => {
    const { session, ask } = gated();
    const [yes, no] = [ask(1).askId, ask(2).askId];
    const subjects = [yes, no, yes, 'home.pay', 'home.pay'];
    const rows = ANSWERS.map((method, at) => session[method](subjects[at], { ...ADA, channel }).record);
    assert.deepEqual(rows, session.confirms().slice(2));
    for (const row of rows) assert.deepEqual(['channel' in row, row.channel], [channel !== undefined, channel]);
  });
}

test('any other channel is a TypeError that lists the two, and answers nothing', () => {
  const { session, ask } = gated();
  const { askId } = ask(1);
  for (const method of ANSWERS) {
    assert.throws(() => session[method](askId, { ...ADA, channel: 'relay' }), { name: 'TypeError', message: /page.*extension/ });
  }
  assert.equal(session.confirms().length, 1);
});

const wholeInput = { requireHumanApproval: { wholeInput: true } };

for (const [what, make] of Object.entries({
  'a long letter': (last) => `${'x'.repeat(5000)}${last}`,
  'a long list': (last) => [...new Array(50).fill(0), last],
  'a wide object': (last) => ({ ...Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`key${at}`, at])), last }),
  'a deep object': (last) => ({ a: { b: { c: { d: { e: [last] } } } } }),
})) {
  test(`with wholeInput, ${what} is shown in full and approved to its last part`, () => {
    const { session, warnings, ask, approve, pay } = gated(wholeInput);
    assert.deepEqual([ask(make(1)).receipts.willUse.input, warnings], [make(1), []]);
    const askId = approve(make(1));
    assert.deepEqual([askId, session.openAskFor('home.pay', { input: make(1) })], ['ask#1', 'ask#1']);
    assert.deepEqual([pay(make(2), askId).differs, pay(make(1), askId).ok], ['input', true]);

    const limited = gated();
    assert.notDeepEqual(limited.ask(make(1)).receipts.willUse.input, make(1));
    assert.equal(limited.pay(make(1), limited.approve(make(1))).differs, 'cannot-judge');
  });
}

test('wholeInput lifts only the limits of size: masks stay, and so does what cannot be judged', () => {
  const { ask, approve, pay } = gated({ ...wholeInput, redactedFields: { payload: ['card'] } });
  assert.deepEqual(ask({ card: '4242' }).receipts.willUse.input, { card: '[REDACTED]' });
  for (const input of Object.values({ ...uncopyable, ...exotic })) assert.equal(pay(input, approve(input)).differs, 'cannot-judge');
});
