// What happens to JavaScript's own values on the way to Go and back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph, REDACTED } from '../../dist/index.js';

const graph = buildNavigationGraph('app', { pages: { home: { actions: { send: { does: 'Send' } } } } });
const start = (options) => graph.createSession({ state: {}, onWarn() {}, ...options });

function sending(handler, options) {
  const session = start(options);
  session.registerActions('home', { handlers: { send: handler } });
  return [session, (payload) => session.fire('home.send', { source: 'agent', payload })];
}

function nested(depth) {
  let value = 1;
  for (let level = 0; level < depth; level++) value = [value];
  return value;
}

test('state comes back as structuredClone would give it', () => {
  const cycle = { name: 'loop' };
  cycle.self = cycle;
  const state = {
    numbers: [0, -0, 16383, 16384, -1, 0.5, Number.NaN, Infinity, 2 ** 53, 10n ** 30n],
    texts: ['', '\uFEFFlead', 'lone \uD83D', '😀', 'é'.repeat(70_000)],
    date: new Date(5),
    map: new Map([[{ key: 1 }, new Set([undefined, null])]]),
    pattern: /a+/gi,
    bytes: new Uint8Array([1, 2]),
    holes: Object.assign(new Array(3), { 1: 'x', extra: true }),
    inner: { absent: undefined, ...JSON.parse('{"__proto__": 1}') },
    instance: new (class Money {
      cents = 5;
    })(),
    cycle,
  };
  const session = start();
  assert.equal(session.updateState(state).ok, true);
  assert.deepStrictEqual(session.state(), structuredClone(state));
  assert.deepStrictEqual(start({ state }).state(), structuredClone(state));
});

test('state never aliases what was passed in or handed out', () => {
  const bytes = new Uint8Array([1]);
  const session = start({ state: { list: [1], bytes } });
  bytes[0] = 2;
  session.state().bytes[0] = 3;
  session.state().list.push(2);
  assert.deepEqual(session.state(), { list: [1], bytes: new Uint8Array([1]) });
});

test('a delta that cannot be copied is refused whole', () => {
  const session = start();
  const throwing = {
    get bad() {
      throw new Error('no');
    },
  };
  for (const delta of [{ good: 1, bad() {} }, { bad: Symbol('s') }, { bad: new Proxy({}, {}) }, throwing]) {
    assert.equal(session.updateState(delta).reason, 'UNCLONEABLE_DELTA');
  }
  assert.deepEqual([session.state(), session.version], [{}, 0]);
});

test('data past the depth or size limit is refused, naming the limit, and the source still counts', () => {
  const session = start();
  assert.equal(session.updateState({ deep: nested(256) }).ok, true);
  assert.match(session.updateState({ deep: nested(257) }).issues, /256 deep/);
  assert.equal(session.updateState({ deep: nested(100_000) }).reason, 'UNCLONEABLE_DELTA');
  assert.match(session.fire('home.send', { payload: nested(100_000), source: 'user' }).issues, /256 deep/);
  assert.match(session.fire('home.send', { payload: { text: 'x'.repeat(2 ** 25 + 1) }, source: 'user' }).issues, /32 MB/);
  assert.deepEqual(
    session.gaps().map((gap) => gap.principal),
    ['user', 'user'],
  );
});

test('data that shares its parts costs no more than its parts', () => {
  let shared = {};
  for (let level = 0; level < 100; level++) shared = { left: shared, right: shared };
  const session = start();
  session.updateState({ shared });
  session.updateState({ shared });
  const copy = session.state().shared;
  assert.equal(copy.left, copy.right);
});

test('the handler and the live record get the very payload, and the ledger a copy', async () => {
  let received;
  const [session, send] = sending((payload) => {
    received = payload;
  });
  const payload = { lines: [1] };
  const fired = send(payload);
  payload.lines.push(2);
  await fired.whenSettled;
  assert.equal(received, payload);
  assert.equal(fired.transition.payload, payload);
  assert.deepEqual(session.transitions()[0].payload, { lines: [1] });
});

test('a payload that cannot be copied is kept by reference', () => {
  const [session, send] = sending(() => {});
  const revocable = Proxy.revocable({}, {});
  revocable.revoke();
  for (const payload of [{ callback() {} }, revocable.proxy]) {
    assert.equal(send(payload).ok, true);
    assert.ok(session.transitions().at(-1).payload === payload);
  }
});

test('a redacted payload reaches the handler whole, and the record masked', async () => {
  let received;
  const [, send] = sending(
    (payload) => {
      received = payload;
    },
    { redactedFields: { payload: ['card.number'] } },
  );
  const payload = { card: { number: '4242' } };
  const fired = send(payload);
  await fired.whenSettled;
  assert.equal(received, payload);
  assert.deepEqual(fired.transition.payload, { card: { number: REDACTED } });
});

test("a settlement's error is the very value thrown or returned", async () => {
  const plain = { code: 7 };
  for (const thrown of [new Error('no'), plain, undefined, Object.create(null)]) {
    const [, send] = sending(() => {
      throw thrown;
    });
    const settlement = await send().whenSettled;
    assert.ok('error' in settlement && settlement.error === thrown);
  }
  const [, send] = sending(async () => ({ ok: false, error: plain }));
  assert.equal((await send().whenSettled).error, plain);
});

test('an inherited ok is no failure', async () => {
  const [, send] = sending(() => new Response('', { status: 500 }));
  assert.equal((await send().whenSettled).effectStatus, 'performed');
});

test('the live record is one object that shows later changes, and editing it changes nothing', async () => {
  const [session, send] = sending(() => ({ total: 3 }));
  const { transition, whenSettled } = send();
  transition.cause.principal = 'user';
  const settlement = await whenSettled;
  assert.deepEqual(transition.produced, { total: 3 });
  assert.equal(session.reject(transition.id), transition);
  assert.equal(transition.outcome, 'rolled-back');
  assert.equal(settlement.transition.outcome, 'committed');
  assert.equal(session.transitions()[0].cause.principal, 'agent');
});

test('a settled record shares nothing with the live one', async () => {
  const { transition, whenSettled } = start().fire('home.send', { source: 'user', invoke: false });
  const copy = (await whenSettled).transition;
  assert.deepStrictEqual(copy, transition);
  for (const key of ['cause', 'attribution', 'evidence']) assert.notEqual(copy[key], transition[key]);
});

test('a frozen live record does not stop the session', async () => {
  const [session, send] = sending(() => 1);
  const fired = send();
  Object.freeze(fired.transition);
  assert.equal((await fired.whenSettled).produced, 1);
  assert.equal(session.producedFor(fired.transition.id), 1);
});
