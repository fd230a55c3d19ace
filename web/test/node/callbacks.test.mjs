// App code may throw or call back in at any point.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph } from '../../dist/index.js';

const fail = () => {
  throw new Error('broken');
};

function start(action = {}, options = {}) {
  const warnings = [];
  const graph = buildNavigationGraph('app', { pages: { home: { actions: { tap: { does: 'Tap', ...action } } }, away: {} } });
  const session = graph.createSession({ state: {}, onWarn: (message) => warnings.push(message), ...options });
  return { session, warnings, tap: () => session.fire('home.tap', { source: 'agent' }) };
}

test('a throwing listener is a warning, and later listeners still run', () => {
  const { session, warnings } = start();
  let heard = 0;
  session.on('transition', fail);
  session.on('transition', () => heard++);
  assert.equal(session.sync('away').changed, true);
  assert.equal(heard, 1);
  assert.match(warnings[0], /"transition".*broken/);
});

test('a throwing onWarn, predicate, reader or validator stops nothing', async () => {
  const { session, tap } = start({ verify: fail }, { onWarn: fail });
  session.registerActions('home', { handlers: { tap() {} }, holds: { tap: fail } });
  assert.equal('holds' in session.available().edges[0], false);
  assert.equal((await tap().whenSettled).verifyHeld, 'unevaluable');
  assert.equal(start({ input: { parse: fail } }).tap().issues, 'Error: broken');
});

test('one function subscribed twice is held once, and each listener gets its own copy', () => {
  const { session } = start();
  const heard = [];
  const listener = (record) => heard.push(record);
  const off = session.on('transition', listener);
  session.on('transition', listener);
  session.on('transition', (record) => heard.push(record));
  session.sync('away');
  assert.equal(heard.length, 2);
  assert.ok(heard[0] !== heard[1] && heard[0].cause !== heard[1].cause);
  off();
  off();
  session.sync('home');
  assert.equal(heard.length, 3);
});

test('a handler runs after fire has returned, though a listener unregisters it', async () => {
  const { session, tap } = start();
  let runs = 0;
  const mount = session.registerActions('home', { handlers: { tap: () => void runs++ } });
  session.on('transition', mount.unregister);
  const fired = tap();
  assert.equal(runs, 0);
  assert.equal((await fired.whenSettled).effectStatus, 'performed');
  assert.equal(runs, 1);
});

test('a predicate and a getter may call the session', async () => {
  const { session } = start({ verify: () => session.sync('away').changed });
  session.registerActions('home', { handlers: { tap() {} } });
  const payload = {
    get version() {
      return session.updateState({ read: true }, { stimulus: 'push' }).version;
    },
  };
  assert.equal((await session.fire('home.tap', { source: 'agent', payload }).whenSettled).verifyHeld, true);
  assert.deepEqual([session.node, session.state()], ['away', { read: true }]);
});

test("the clock is the session's own, or else the host's at that moment", (t) => {
  assert.equal(start({}, { now: () => 42 }).session.sync('away').transition.timestamp, 42);
  const { session } = start();
  t.mock.method(Date, 'now', () => 7);
  assert.equal(session.sync('away').transition.timestamp, 7);
});

test('null options and a null delta are TypeErrors', () => {
  const { session } = start();
  assert.throws(() => session.fire('home.tap', null), TypeError);
  assert.throws(() => session.updateState(null), TypeError);
});

test('options may be inherited or computed', () => {
  const { session } = start();
  class Options {
    get source() {
      return 'user';
    }
  }
  for (const options of [new Options(), Object.create({ source: 'user' })]) {
    assert.equal(session.fire('home.tap', options).transition.cause.principal, 'user');
  }
});
