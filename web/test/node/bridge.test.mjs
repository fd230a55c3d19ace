import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { buildNavigationGraph } from '../../dist/index.js';
import { core, Scope } from '../../dist/internals.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const go = core();
const definition = { pages: { home: { actions: { save: { does: 'Save', writes: ['saved'] }, tap: { does: 'Tap' } } }, away: {} } };

function open(options = { state: { saved: 0 } }) {
  const scope = Scope.open(go, { onWarn() {} });
  const [graph] = go.compile(scope, 'app', definition);
  go.createSession(scope, graph, options);
  return scope;
}

test('fire, updateState, sync and whenSettled work without the facade', async () => {
  const scope = open();
  const fired = go.fire(scope, 'home.save', { source: 'user' });
  assert.equal(fired.settlement, 'awaiting-state');

  const settled = go.whenSettled(scope, fired.transition.id);
  assert.equal(Object.getPrototypeOf(settled), Promise.prototype);
  assert.equal(go.updateState(scope, { saved: 1 }).attributed, true);
  assert.equal((await settled).effectStatus, 'performed');
  assert.equal(go.sync(scope, 'away').node, 'away');
});

// The type checker sees to the converse.
test('the facade calls every operation that Go installs', () => {
  const folder = new URL('../../', import.meta.url);
  const source = ['src', 'extension']
    .flatMap((part) => readdirSync(new URL(part, folder), { recursive: true }).map((file) => `${part}/${file}`))
    .filter((file) => file.endsWith('.ts') && !file.includes('generated'))
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join('\n');
  const unnamed = Object.keys(go).filter((name) => !source.includes(`'${name}'`));
  assert.deepEqual(unnamed, ['countHeld'], 'only tests count what is held');
});

test('a panic in Go is an error, and that session and others go on', () => {
  const healthy = open();
  assert.throws(() => go.fire(Scope.open(go), 'home.tap', {}), /footfall: internal error in fire/);
  assert.equal(go.fire(healthy, 'home.tap', { source: 'user' }).ok, true);
});

test('handlers, payloads and listeners are let go once they are done with', async () => {
  const scope = open();
  const before = [scope.held.size, go.countHeld(scope).closures];
  for (let round = 0; round < 20; round++) {
    const off = go.on(scope, 'transition', () => {});
    const mount = go.registerActions(scope, 'home', { handlers: { tap: async () => {} }, holds: { tap: () => 1 } });
    await go.fire(scope, 'home.tap', { source: 'agent', payload: { round } }).whenSettled;
    mount.unregister();
    off();
  }
  await new Promise(setImmediate);
  assert.deepEqual([scope.held.size, go.countHeld(scope).closures], before);
  assert.equal(scope.resolvers.size, 0);
});

test('a reader that unmounts its own action leaves nothing held', () => {
  const scope = open();
  const before = scope.held.size;
  const actions = { extra: { does: 'Extra', input: { type: 'object' } } };
  const mount = go.registerActions(scope, 'home', { actions, holds: { extra: () => mount.unregister() } });
  go.available(scope);
  assert.equal(scope.held.size, before);
});

test('a session is freed when unreachable, though its own handlers refer to it', async () => {
  const probe = Scope.open(go);
  const graph = buildNavigationGraph('app', definition);
  const before = go.countHeld(probe).scopes;
  (() => {
    for (let made = 0; made < 50; made++) {
      const session = graph.createSession({ onWarn() {} });
      session.registerActions('home', { handlers: { tap: () => session.version } });
      session.on('gap', () => session.node);
    }
  })();
  assert.ok(go.countHeld(probe).scopes >= before + 50);
  for (let tries = 0; tries < 100 && go.countHeld(probe).scopes > before + 1; tries++) {
    await new Promise(setImmediate);
    collectGarbage();
  }
  assert.ok(go.countHeld(probe).scopes <= before + 1);
});

test('calls nest while Go collects garbage and its memory grows', () => {
  const session = buildNavigationGraph('app', definition).createSession({ state: {} });
  let depth = 0;
  session.on('state', () => {
    if (++depth < 40) session.updateState({ [`key${depth}`]: String(depth).repeat(300_000) }, { stimulus: 'push' });
  });
  session.updateState({ start: true }, { stimulus: 'push' });
  assert.equal(session.state().key39, '39'.repeat(300_000));
  assert.equal(session.transitions().length, 40);
});

test('a listener that sets itself off for ever is stopped with a warning, and the session goes on', () => {
  const warnings = [];
  const session = buildNavigationGraph('app', definition).createSession({ state: {}, onWarn: (message) => warnings.push(message) });
  const off = session.on('state', () => session.updateState({ again: true }));
  assert.equal(session.updateState({ again: true }).ok, true);
  off();
  assert.match(warnings.join('\n'), /calls are nested 100 deep/);
  assert.equal(session.fire('home.tap', { source: 'user' }).ok, true);
});
