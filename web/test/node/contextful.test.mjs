import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate as rest } from 'node:timers/promises';
import { contextful, ERROR_MESSAGE, serveToAgent } from '../../dist/index.js';
import { AGENT, assertSeparate, fail, noop, start } from '../support/sessions.mjs';

const fires = (session) => session.transitions().filter(({ cause }) => cause.kind === 'fired');

/** Registers a wrapped handler for the action `home.save`. */
function wrapped(fn, options, action, sessionOptions) {
  const started = start({ save: { does: 'Save', ...action }, other: { does: 'Other' } }, sessionOptions);
  const save = contextful(fn, options);
  const mount = started.session.registerActions('home', { handlers: { save } });
  return { ...started, save, mount, rows: () => fires(started.session) };
}

describe('wrapping', () => {
  test('takes a function, once, and leaves no trace on it', () => {
    assert.throws(() => contextful(null), TypeError);
    assert.throws(() => contextful(contextful(noop)), TypeError);
    assert.deepEqual(Object.keys(contextful(noop, { watch: true, anchor: fail })), []);
  });

  test('passes on the arguments and the very result or error, registered or not', () => {
    const promise = Promise.resolve();
    const error = new Error('no');
    const calls = [];
    const { save, mount } = wrapped((...args) => {
      calls.push(args);
      if (args[0] === 'throw') throw error;
      return promise;
    });
    for (const afterwards of [mount.unregister, noop]) {
      assert.equal(save(1, 2), promise);
      assert.throws(
        () => save('throw'),
        (thrown) => thrown === error,
      );
      assert.deepEqual(calls.splice(0), [[1, 2], ['throw']]);
      afterwards();
    }
  });

  test('is recognised by each way of registering, and the latest owns it', () => {
    const { session } = start(
      { save: { does: 'Save' } },
      { home: { areas: { row: { repeats: true, actions: { pick: { does: 'Pick' } } } } } },
    );
    const handler = contextful(noop);
    const first = session.registerHandlers({ group: 'g', handlers: { 'home.save': handler } });
    handler();
    session.registerAction('home', 'added', { does: 'Added', handler });
    handler();
    const last = session.registerActions('home.row', { instance: 'a', handlers: { pick: handler } });
    first.unregister();
    handler();
    last.unregister();
    handler();
    const rows = fires(session).map(({ cause, instance }) => [cause.affordanceId, instance]);
    assert.deepEqual(rows, [
      ['home.save', undefined],
      ['home.added', undefined],
      ['home.row.pick', 'a'],
    ]);
  });
});

describe('a direct call', () => {
  test('is recorded as its principal, before the function runs', () => {
    const { save, rows } = wrapped(() => rows().length, { principal: 'system' });
    assert.equal(save(), 1);
    const [{ cause, attribution }] = rows();
    assert.deepEqual([cause.principal, attribution.basis, attribution.certainty], ['system', 'direct-call', 'observed']);
  });

  test('that is refused leaves a gap, and still runs', () => {
    const { session, save, rows } = wrapped(() => 'ran', {}, { when: { ready: { eq: true } } }, { state: { ready: false } });
    assert.deepEqual([save(), rows(), session.gaps().length], ['ran', [], 1]);
  });

  for (const [how, fn, action, status] of [
    ['resolves', async () => 'kept?', {}, 'performed'],
    ['rejects', async () => fail(), {}, 'refused'],
    ['returns a failure', () => ({ ok: false }), {}, 'refused'],
    ['breaks its contract', noop, { verify: () => false }, 'refused'],
  ]) {
    test(`that ${how} settles ${status}`, async () => {
      const { session, save, rows } = wrapped(fn, {}, action);
      await Promise.allSettled([save()]);
      const [{ id }] = rows();
      assert.deepEqual([(await session.settlementOf(id)).effectStatus, session.producedFor(id)], [status, undefined]);
    });
  }

  test('owns the state that it reports', async () => {
    const { session, save, rows } = wrapped(() => session.updateState({ n: 1 }), {}, { writes: ['n'] });
    assert.equal(save().transition.id, rows()[0].id);
    assert.equal((await session.settlementOf(rows()[0].id)).effectStatus, 'performed');
  });

  test("adds no row within its own fire, and has its own within another's", async () => {
    const { session, save, rows } = wrapped(noop);
    session.registerActions('home', { handlers: { other: () => save() } });
    await session.fire('home.save', AGENT).whenSettled;
    await session.fire('home.other', AGENT).whenSettled;
    const who = rows().map(({ cause }) => `${cause.principal} ${cause.affordanceId}`);
    assert.deepEqual(who, ['agent home.save', 'agent home.other', 'user home.save']);
  });

  test("is checked whole, but keeps only what is included, while an agent's fire keeps all", () => {
    const input = { type: 'object', properties: { title: { type: 'string' }, body: { type: 'string' } }, required: ['body'] };
    const { session, save, rows } = wrapped(noop, { include: ['title'] }, { input });
    for (const payload of [{ title: 'refused' }, { title: 'a', body: 'b' }, { body: 'b' }]) save(payload);
    session.fire('home.save', { ...AGENT, payload: { title: 'c', body: 'd' } });
    const payloads = rows().map(({ payload }) => payload);
    assert.deepEqual(payloads, [{ title: 'a' }, undefined, { title: 'c', body: 'd' }]);
  });
});

describe('what is captured', () => {
  test('says where the fire began and how it ended, and a plain action has none', async () => {
    let time = 100;
    const { session, save, rows } = wrapped(async () => (time += 5), {}, {}, { now: () => time });
    save();
    assert.deepEqual(Object.keys(rows()[0].captured), ['before']);
    await rest();
    session.fire('home.other', { source: 'user', invoke: false });
    const [{ captured, cursorVersion }, plain] = rows();
    assert.deepEqual(captured, {
      before: { at: 100, node: 'home', cursorVersion, guard: [] },
      after: { at: 105, ms: 5, effectStatus: 'performed', outcome: 'committed' },
    });
    assert.equal('captured' in plain, false);
  });

  test('has the included keys, redacted and bounded', () => {
    const redact = (value, key) =>
      ({ card: () => value.slice(-2), gone: noop, broken: fail })[key]?.() ?? (key === 'gone' ? undefined : value);
    const include = ['card', 'gone', 'broken', 'long', 'many', 'inherited', 'call', ERROR_MESSAGE];
    const { save, rows } = wrapped(noop, { include, redact });
    const own = {
      card: '4242',
      gone: 1,
      broken: 1,
      long: 'x'.repeat(500),
      many: Array(50).fill(0),
      call: noop,
      [ERROR_MESSAGE]: 1,
      more: 1,
    };
    save(Object.assign(Object.create({ inherited: 1 }), own));
    save({ more: 1 });
    const [{ input }, bare] = rows().map(({ captured }) => captured.before);
    assert.deepEqual([Object.keys(input), input.card], [['card', 'long', 'many'], '42']);
    assert.ok(input.long.length <= 201 && input.many.length <= 31);
    assert.equal('input' in bare, false);
  });

  test('says whether each key of the guard held, and not its value', () => {
    const { save, rows } = wrapped(noop, {}, { when: { user: { eq: 'Ada' }, unknown: { eq: 1 } } }, { state: { user: 'Ada' } });
    save();
    assert.deepEqual(rows()[0].captured.before.guard, [
      { key: 'user', held: true },
      { key: 'unknown', held: 'unevaluated' },
    ]);
  });

  const MESSAGE = { include: [ERROR_MESSAGE] };
  for (const [what, thrown, options, failure] of [
    ['an error', new RangeError('private'), {}, { errorClass: 'RangeError' }],
    ['null', null, MESSAGE, { errorClass: 'null' }],
    ['undefined', undefined, MESSAGE, { errorClass: 'undefined' }],
    ['an object with no class', Object.create(null), {}, { errorClass: 'object' }],
    ['a string', 'no', MESSAGE, { errorClass: 'String', message: 'no' }],
    ['a long message', new Error('x'.repeat(300)), MESSAGE, { errorClass: 'Error', message: `${'x'.repeat(200)}…` }],
    ['a redacted message', new Error('no'), { ...MESSAGE, redact: () => 7 }, { errorClass: 'Error' }],
  ]) {
    test(`describes a throw of ${what}, whether called or fired`, async () => {
      const { session, save, rows } = wrapped(() => Promise.reject(thrown), options);
      await save().catch(noop);
      await session.fire('home.save', AGENT).whenSettled;
      const failures = rows().map(({ captured }) => captured.failure);
      assert.deepEqual(failures, [failure, failure]);
    });
  }

  test('reaches no model, and no copy shares it', async () => {
    const options = { include: ['title', ERROR_MESSAGE], redact: () => 'hunter' };
    const { session, rows } = wrapped(fail, options);
    const settlement = await session.fire('home.save', { ...AGENT, payload: { title: 'a' } }).whenSettled;
    assert.match(JSON.stringify(rows()[0].captured), /hunter.*hunter/);
    const port = serveToAgent(session);
    assert.doesNotMatch(JSON.stringify([session.contextBrief(), session.groundTruth(), port.tools()]), /hunter/);
    assertSeparate(settlement.transition.captured, rows()[0].captured);
  });
});
