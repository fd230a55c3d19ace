// A session in a store: what is there when, and what happens when the store lets it down.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADA, AGENT, assertWarned, start, USER } from '../support/sessions.mjs';
import { answered, MemoryStore, newTab, nextTask } from '../support/tab.mjs';

const actions = {
  tap: { does: 'Tap' },
  order: { does: 'Order', concurrency: { mode: 'once' } },
  pay: { does: 'Pay', confirm: true, when: { pin: { ne: '' } }, concurrency: { mode: 'once', scope: 'payload' } },
};
const order = (session) => session.fire('home.order', AGENT);

/** Keeps what it is given to itself until a flush is let through. */
class LateStore extends MemoryStore {
  disk = new MemoryStore();
  flushes = [];
  flush() {
    const items = new Map(this.items);
    return new Promise((resolve, reject) => this.flushes.push({ resolve, reject })).then(() => Object.assign(this.disk, { items }));
  }
  async end(how, reason) {
    for (const flush of this.flushes.splice(0)) flush[how](reason);
    await nextTask();
  }
}

test('persist uses sessionStorage unless it is given a store', async (t) => {
  globalThis.sessionStorage = new MemoryStore();
  t.after(() => delete globalThis.sessionStorage);
  const state = { long: `é😀${'x'.repeat(300)}`, wide: '語'.repeat(300), half: '\uD83D' };
  start(actions, { persist: 'shop', state });
  await nextTask();
  assert.ok([...sessionStorage.items.keys()].every((key) => /^shop(#|$)/.test(key)));
  assert.deepEqual(start(actions, { persist: 'shop' }).session.state(), state);
  for (const persist of [true, { key: '' }, { key: 'shop', store: {} }]) assert.throws(() => start(actions, { persist }), TypeError);
});

test('a receipt and a spent yes are safe before the handler starts', async () => {
  const options = { requireHumanApproval: true };
  const { store, load } = newTab(actions, options, new LateStore());
  const { session, received } = await load();
  const askId = answered(session, 'approveAsk', 'home.pay', 1);
  session.fire('home.pay', { ...AGENT, payload: 1, askId });
  await nextTask();
  assert.deepEqual(received, []);

  await store.end('resolve');
  assert.deepEqual(received, [1]);
  const { session: later } = await newTab(actions, options, store.disk).load();
  assert.equal(later.fire('home.pay', { ...AGENT, payload: 1, askId }).reason, 'DUPLICATE_EXECUTION');
  assert.equal(later.fire('home.pay', { ...AGENT, payload: 2, askId }).reason, 'APPROVAL_SPENT');
});

test("a flush that fails keeps an agent's once action from running, and no other", async () => {
  const { store, load } = newTab(actions, {}, new LateStore());
  const { session, received, warnings } = await load();
  const fired = order(session);
  session.fire('home.tap', { ...AGENT, payload: 'tap' });
  await nextTask();
  await store.end('reject', new Error('disk gone'));
  assert.deepEqual([(await fired.whenSettled).error.reason, received], ['RECEIPT_UNAVAILABLE', ['tap']]);
  assertWarned(warnings, ['disk gone']);
  assert.equal(order(session).ok, true);
});

for (const [moment, wake] of Object.entries({
  fire: (session) => order(session),
  report: (session) => session.updateState({ back: true }),
  sync: (session) => session.sync('home'),
  pageshow: (_, page) => page.dispatchEvent(new Event('pageshow')),
})) {
  test(`a page that was left catches up at its next ${moment}`, async (t) => {
    const page = new EventTarget();
    globalThis.addEventListener = page.addEventListener.bind(page);
    t.after(() => delete globalThis.addEventListener);
    const { load } = newTab(actions);
    const { session: left, received, warnings } = await load();
    const { session: next } = await load();
    const { transition } = await order(next).whenSettled;
    next.sync('away');
    await nextTask();

    wake(left, page);
    assert.equal((await left.settlementOf(transition.id)).effectStatus, 'performed');
    assert.deepEqual([left.node, order(left).reason, received, warnings], ['home', 'DUPLICATE_EXECUTION', [], []]);
    await nextTask();
    assert.deepEqual(start(actions, { resume: left.snapshot() }).session.gaps(), (await load()).session.gaps());
  });
}

test('a page that catches up keeps the redacted values that nobody has changed', async () => {
  const { load } = newTab(actions, { redactedKeys: ['pin', 'code'] });
  const { session: left } = await load({ state: { pin: '', code: 1 } });
  (await load()).session.updateState({ code: 2, shown: true });
  await nextTask();
  assert.deepEqual([left.fire('home.pay', AGENT).reason, left.state()], ['GUARD_FAILED', { pin: '', shown: true }]);
});

test('nothing that is redacted is ever given to the store', async () => {
  const written = [];
  const store = new MemoryStore();
  store.setItem = (key, text) => written.push(text) && store.items.set(key, text);
  const options = { requireHumanApproval: true, redactedKeys: ['pin'], redactedFields: { payload: ['card'], produced: ['token'] } };
  const { load } = newTab(actions, options, store);
  const { session } = await load({ state: { pin: 'SECRET' } });
  session.registerActions('home', {
    handlers: {
      pay: () => ({ token: 'SECRET', shown: 'produced' }),
      tap: (payload) => ({ ok: false, error: payload }),
      order: ({ card }) => Promise.reject(new Error(card)),
    },
  });
  const payload = { card: 'SECRET', shown: 'payload' };
  answered(session, 'declineAsk', 'home.pay', { card: 'SECRET too' });
  const askId = answered(session, 'approveAsk', 'home.pay', payload);
  for (const name of ['pay', 'tap', 'order']) await session.fire(`home.${name}`, { ...AGENT, payload, askId }).whenSettled;
  session.updateState({ pin: ['SECRET'] });

  const { session: later } = await load();
  const all = written.join('') + session.snapshot();
  assert.deepEqual([/SECRET/.test(all), /"payload"/.test(all), /"produced"/.test(all), later.state()], [false, true, true, {}]);
  later.alwaysApprove('home.pay', ADA);
  assert.equal(later.fire('home.pay', { ...AGENT, payload: { card: 'another' } }).reason, 'DUPLICATE_EXECUTION');
});

for (const [what, spoil, cause] of [
  ['corrupt', (head) => head.replace('[', '<'), 'corrupt'],
  ['truncated', (head) => head.slice(0, 40), 'truncated'],
  ['newer', (head) => head.replace('"format":1', '"format":2'), 'newer version'],
]) {
  test(`a stored session that is ${what} is set aside, and its receipts still hold`, async () => {
    const { store, load } = newTab(actions);
    await order((await load({ state: { old: 1 } })).session).whenSettled;
    await nextTask();
    const spoilt = spoil(store.getItem('app'));
    store.setItem('app', spoilt);

    const { session, warnings } = await load();
    assertWarned(warnings, [cause, 'app#0.set-aside']);
    assert.deepEqual([store.getItem('app#0.set-aside'), session.state(), order(session).reason], [spoilt, {}, 'DUPLICATE_EXECUTION']);
    store.setItem('apple', "the app's own");
    session.forget();
    await order(session).whenSettled;
    assert.deepEqual([...store.items.keys()], ['apple']);
  });
}

test('receipts that cannot be read refuse across loads, until they are forgotten', async () => {
  const { store, load } = newTab(actions);
  store.setItem('app#receipts', '{"format":1,');
  await load();
  const { session, warnings } = await load();
  assertWarned(warnings, ['receipts', 'truncated']);
  assert.deepEqual([order(session).reason, session.fire('home.tap', AGENT).ok], ['RECEIPT_UNAVAILABLE', true]);
  session.forget();
  assert.equal(order((await load()).session).ok, true);
});

test('a full store gives up old history, and keeps receipts and state', async () => {
  const { store, load } = newTab(actions);
  const { session, warnings } = await load({ state: { kept: 1 } });
  store.quota = 8000;
  await order(session).whenSettled;
  for (let n = 0; n < 200; n++) await session.fire('home.tap', { ...AGENT, payload: n }).whenSettled;
  assertWarned(warnings, ['full', 'oldest history']);

  const { session: later } = await load();
  const payloads = later.transitions().flatMap(({ payload }) => payload ?? []);
  assert.deepEqual([payloads.at(-1), payloads.includes(1), session.retention().transitions.dropped], [199, false, 0]);
  assert.deepEqual([order(later).reason, later.state()], ['DUPLICATE_EXECUTION', { kept: 1 }]);
});

for (const [what, broken, mended] of [
  ['has no room at all', { quota: 0 }, { quota: 1e6 }],
  ['is blocked', { blocked: true }, { blocked: false }],
]) {
  test(`while the store ${what}, all goes on but an agent's once actions`, async () => {
    const { store, load } = newTab(actions);
    Object.assign(store, broken);
    const { session, warnings, received } = await load();
    assert.equal(order(session).reason, 'RECEIPT_UNAVAILABLE');
    await session.fire('home.tap', { ...AGENT, payload: 'tap' }).whenSettled;
    await session.fire('home.pay', { ...USER, payload: 'by a person' }).whenSettled;
    assert.deepEqual(received, ['tap', 'by a person']);
    assert.match(warnings.join(), /storage is (full or )?blocked/);

    Object.assign(store, mended);
    assert.equal((await order(session).whenSettled).effectStatus, 'performed');
    assert.equal(order((await load()).session).reason, 'DUPLICATE_EXECUTION');
  });
}

test('where there is no sessionStorage the session warns and goes on', () => {
  const { session, warnings } = start(actions, { persist: 'app' });
  assertWarned(warnings, ['blocked', 'sessionStorage']);
  assert.equal(session.updateState({ a: 1 }).ok, true);
});
