import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENT, assertWarned, fail, noop, start } from '../support/sessions.mjs';

const tap = { does: 'Tap' };
const cards = (more) => ({ home: { areas: { row: { repeats: true, actions: { open: { does: 'Open' } }, ...more } } } });

test('binding a key again warns each time, naming the key and both groups', () => {
  const { session, warnings } = start({}, cards());
  const mount = () => session.registerActions('home.row', { instance: 'a', handlers: { open: noop } }).id;
  const groups = [mount(), mount()];
  assertWarned(warnings, ['home.row.open[a]', ...groups]);
  assertWarned(warnings, ['home.row.open[a]', groups[1], mount()]);
});

test('registerAction binds a declared action silently, and declaring it again in "actions" warns', async () => {
  const { session, warnings, edge } = start({ tap });
  session.registerAction('home', 'tap', { does: '', typo: 1, handler: noop }).unregister();
  assert.deepEqual(warnings, []);
  session.registerActions('home', { actions: { tap: { does: '', typo: 1, handler: () => 'bound' } } });
  assertWarned(warnings, ['home.tap']);
  assert.equal(edge('home.tap').description, 'Tap');
  assert.equal((await session.fire('home.tap', AGENT).whenSettled).produced, 'bound');
});

test('each further declaration of one id warns', () => {
  const { session, warnings } = start();
  for (let made = 0; made < 3; made++) session.registerActions('home', { actions: { tap } });
  assertWarned(warnings, ['home.tap'], { times: 2 });
});

test('a mount that throws gives none of the warnings that it would have', () => {
  const { session, warnings } = start({ tap });
  session.registerActions('home', { handlers: { tap: noop }, holds: { tap: noop } });
  const noisy = { actions: { tap, extra: { does: 'Extra', typo: 1 } }, handlers: { tap: noop }, busy: { tap: 5 } };
  assert.throws(() => session.registerActions('home', { ...noisy, holds: { tap: noop, missing: noop } }), /missing/);
  assert.deepEqual(warnings, []);
});

test('switching off an action that cannot say why warns once for all its cards', () => {
  const { session, warnings } = start({}, cards());
  const mount = (instance, enabled) => session.registerActions('home.row', { instance, handlers: { open: noop }, enabled });
  mount('a', { open: false }).setEnabled('open', false);
  assert.deepEqual(warnings, []);
  for (const key of ['b', 'c']) mount(key).setEnabled('open', false);
  assertWarned(warnings, ['home.row.open', 'enabledWhen', 'blockedBecause']);
});

test('switching off an action that can say why is silent', () => {
  for (const why of [{ enabledWhen: { ready: { eq: true } } }, { blockedBecause: { says: 'Not yet', clearedBy: 'app' } }]) {
    const { session, warnings, edge } = start({ tap: { ...tap, ...why } });
    session.registerActions('home', { handlers: { tap: noop } }).setEnabled('tap', false);
    assert.deepEqual([edge('home.tap').enabled, warnings], [false, []]);
  }
});

const throwingGetter = (key) => Object.defineProperty({}, key, { get: fail, enumerable: true });

for (const [what, blockedBecause, times] of [
  ['throws', fail, 1],
  ['answers with a getter that throws', () => throwingGetter('says'), 1],
  ['answers with a blank reason', () => ({ says: ' ', clearedBy: 'app' }), 1],
  ['answers with a string', () => 'Not yet', 1],
  ['answers undefined', noop, 0],
]) {
  test(`a blockedBecause that ${what} is left off, ${times ? 'with one warning' : 'silently'}`, () => {
    const { session, warnings, edge } = start({ tap: { ...tap, blockedBecause } });
    session.registerActions('home', { handlers: { tap: noop }, enabled: { tap: false } });
    for (let look = 0; look < 2; look++) assert.equal('blockedBecause' in edge('home.tap'), false);
    assertWarned(warnings, ['home.tap'], { times });
  });
}

test('a busy label that is no text leaves the old one, and warns once for each key', () => {
  const { session, warnings, edge } = start({ tap }, cards());
  const { setBusy } = session.registerActions('home', { handlers: { tap: noop }, busy: { tap: 'Saving' } });
  for (const label of [true, '', ' ', null, 5, {}, noop]) setBusy('tap', label);
  assert.equal(edge('home.tap').busy, 'Saving');
  assertWarned(warnings, ['home.tap', /text|string/]);
  for (const instance of ['a', 'b']) session.registerActions('home.row', { instance, handlers: { open: noop }, busy: { open: true } });
  assertWarned(warnings, ['home.row.open'], { times: 2 });
});

test("replacing another group's reader warns, and stacking one with declareHolds does not", () => {
  const { session, warnings } = start({ tap });
  for (let made = 0; made < 2; made++) session.declareHolds('home.tap', noop);
  for (let made = 0; made < 3; made++) session.registerActions('home', { holds: { tap: noop } });
  assertWarned(warnings, ['home.tap'], { times: 2 });
});

for (const [what, read, times] of [
  ['throws', fail, 1],
  ['answers with a getter that throws', () => ({ inner: throwingGetter('text') }), 1],
  ['answers with a Map', () => new Map([[1, 2]]), 1],
  ['answers with a Date', () => new Date(0), 1],
  ['answers undefined', noop, 0],
  ['answers with a function', () => noop, 0],
]) {
  test(`a reader that ${what} serves nothing, ${times ? 'with one warning' : 'silently'}`, () => {
    const { session, warnings, edge } = start({ tap });
    session.declareHolds('home.tap', read);
    for (let look = 0; look < 2; look++) assert.equal('holds' in edge('home.tap'), false);
    assertWarned(warnings, ['home.tap'], { times });
  });
}

test('a reader is not called for an action without input, nor for a repeated one, which warns once', (t) => {
  const { session, warnings } = start({ tap: { ...tap, input: 'none' } }, cards());
  const read = t.mock.fn();
  for (const id of ['home.tap', 'home.row.open']) session.declareHolds(id, read);
  for (let look = 0; look < 2; look++) session.available();
  assert.equal(read.mock.callCount(), 0);
  assertWarned(warnings, ['home.row.open']);
});

test('a gap row calls no reader and gives no warning about one', (t) => {
  const read = t.mock.fn(fail);
  const { session, warnings } = start({ tap: { ...tap, blockedBecause: read } }, cards());
  session.registerActions('home', { handlers: { tap: noop }, enabled: { tap: false }, holds: { tap: read, 'home.row.open': read } });
  session.fire('nothing', AGENT);
  session.reportGap({ request: 'Refund' });
  assert.deepEqual([session.gaps().length, read.mock.callCount(), warnings], [2, 0, []]);
});

test('several mounted tabs warn once for their parent, suggesting show', () => {
  const { session, warnings } = start(
    {},
    { home: { areas: { pane: { tabs: { one: { actions: { tap } }, two: { actions: { tap } } } } } } },
  );
  session.registerActions('home.pane.one');
  session.available();
  assert.deepEqual(warnings, []);
  session.registerActions('home.pane.two');
  for (let look = 0; look < 2; look++) session.available();
  assertWarned(warnings, ['home.pane', 'show']);
});

test('a modal that masks for the whole grace period without a signal warns once, and goes on masking', () => {
  let time = 0;
  const { session, warnings } = start({ tap }, { home: { modals: { help: {} } }, now: () => time, dormantGraceMs: 100 });
  const lookAt = (...times) => {
    for (time of times) session.available();
  };
  const closed = session.registerActions('home.help');
  lookAt(1000, 1099);
  closed.unregister();
  lookAt(1100);
  session.registerActions('home.help');
  lookAt(2000, 2099);
  assert.deepEqual(warnings, []);
  lookAt(2100);
  assertWarned(warnings, ['home.help', 'setVisible', 'false']);
  lookAt(9000);
  assert.deepEqual([session.fire('home.tap', AGENT).reason, warnings], ['BLOCKED_BY_OVERLAY', []]);
});

test('a failing selector of instances warns at each row and each fire, and the mounted cards stand in', () => {
  for (const [instances, names] of [
    [fail, ['home.row', 'broken']],
    [() => new Set(['x']), ['home.row']],
  ]) {
    const { session, warnings, edge } = start({}, cards({ instances }));
    session.registerActions('home.row', { instance: 'a', handlers: { open: noop } });
    for (let look = 0; look < 2; look++) assert.deepEqual(edge('home.row.open').instances, ['a']);
    assert.equal(session.fire('home.row.open', { source: 'agent', instance: 'a' }).ok, true);
    assertWarned(warnings, names, { times: 3 });
  }
});

test('a node left mounted on another page warns once after three seconds, and then leaves a gap row', () => {
  let time = 0;
  const { session, warnings } = start({}, { now: () => time });
  const warnedBeforeRow = [];
  session.onGap(() => warnedBeforeRow.push(warnings.length));
  session.registerActions('away');
  for (time of [2999, 3000, 9000]) assert.equal(session.available() && warnings.length, time < 3000 ? 0 : 1);
  assertWarned(warnings, ['away']);
  const [{ reason, principal, request }] = session.gaps();
  assert.deepEqual([reason, principal, warnedBeforeRow], ['sensor-drift', 'system', [1]]);
  assert.match(request, /away.*home/);
});

test('syncing to a container warns once for each path, naming its kind and observeFocus', () => {
  const { session, warnings } = start({}, { home: { modals: { help: {} }, tabs: { one: {} } } });
  for (const [path, kind] of [
    ['home.help', 'modal'],
    ['home.one', 'tab'],
  ]) {
    for (let round = 0; round < 2; round++) assert.equal(session.sync(path).node, 'home');
    assertWarned(warnings, [path, kind, 'observeFocus']);
  }
});
