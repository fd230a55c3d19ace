// What a session holds is let go when its rows are dropped, and all of it when it is disposed or unreachable.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { serveToAgent } from '../../dist/index.js';
import { core, Scope } from '../../dist/internals.js';
import { AGENT, noop, start, startWired } from '../support/sessions.mjs';
import { newTab, nextTask } from '../support/tab.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
start().session.dispose(); // Compiling graphs takes one scope, for good.
const probe = Scope.open(core());
const scopesInGo = () => probe.call('countHeld').scopes;
const scopeOf = (session) => Object.getOwnPropertySymbols(session).flatMap((key) => (session[key] instanceof Scope ? session[key] : []))[0];
const held = ({ held, records, resolvers, cancellers }) => held.size + records.size + resolvers.size + cancellers.size;

const actions = {
  tap: { does: 'Tap' },
  save: { does: 'Save', writes: ['saved'] },
  send: { does: 'Send', verify: () => false, verifyWithinMs: 60_000 },
};

test('an unreachable session is freed, with or without a store', async () => {
  const before = scopesInGo();
  await (async () => {
    for (const { session } of [startWired(actions), await newTab(actions).load()]) {
      session.on('state', () => session.state());
      await session.fire('home.tap', AGENT).whenSettled;
    }
    assert.equal(scopesInGo(), before + 2);
  })();
  for (let tries = 0; tries < 100 && scopesInGo() > before; tries++) await nextTask().then(() => collect());
  assert.equal(scopesInGo(), before);
});

test('dispose answers open fires, frees both sides, and makes later calls throw', async () => {
  const before = scopesInGo();
  const { session, received } = startWired(actions);
  const port = serveToAgent(session);
  const off = session.on('transition', noop);
  const fires = ['save', 'send'].map((name) => session.fire(`home.${name}`, { ...AGENT, payload: name }));
  await nextTask();
  fires.push(session.fire('home.tap', AGENT));
  assert.ok(scopeOf(session).cancellers.size > 0);

  session.dispose();
  session.dispose();
  off();
  for (const { whenSettled } of fires) assert.equal((await whenSettled).effectStatus, 'unobservable');
  await nextTask();
  assert.deepEqual([held(scopeOf(session)), scopesInGo(), received], [0, before, ['save', 'send']]);
  for (const use of [() => session.node, () => session.fire('home.tap'), () => session.snapshot(), () => port.call('app.whats_here', {})]) {
    assert.throws(use, /disposed/);
  }
});

for (const place of ['transition', 'state', 'handler', 'onDrop']) {
  test(`a session can be disposed in mid-call, from ${place}`, async () => {
    const before = scopesInGo();
    const at = (here) => () => here === place && session.dispose();
    const { session } = start(actions, { retention: { rows: 1, onDrop: at('onDrop') } });
    const save = () => session.updateState({ saved: true }) && at('handler')();
    session.registerActions('home', { handlers: { save } });
    await nextTask();
    for (const event of ['transition', 'state']) session.on(event, at(event));
    const { effectStatus } = await session.fire('home.save', AGENT).whenSettled;
    await nextTask();
    assert.match(effectStatus, /performed|unobservable/);
    assert.deepEqual([held(scopeOf(session)), scopesInGo()], [0, before]);
  });
}

test('dispose stores what was waiting, and the next session carries on', async () => {
  const { load } = newTab(actions);
  const { session } = await load();
  const { id } = session.fire('home.save', { source: 'user', invoke: false }).transition;
  session.dispose();
  assert.deepEqual((await load()).session.awaitingSettlement(), [id]);
});

test('a session that cannot start leaves nothing behind', () => {
  const before = scopesInGo();
  assert.throws(() => start(actions, { resume: '{' }), /truncated/);
  assert.equal(scopesInGo(), before);
});

test('dropped rows let go of their payloads, state, errors and live records', async () => {
  const { session } = start(actions, { retention: { rows: 2 } });
  session.registerActions('home', { handlers: { tap: () => Promise.reject(new Error('broken')), save: () => ({ made: /a/ }) } });
  const counts = [];
  for (let round = 0; round < 20; round++) {
    await session.fire('home.tap', { ...AGENT, payload: { done: noop } }).whenSettled;
    session.fire('home.save', { ...AGENT, payload: /a/ });
    await nextTask();
    session.updateState({ saved: new Uint8Array([round]) });
    counts.push([held(scopeOf(session)), scopeOf(session).call('countHeld').closures]);
  }
  assert.deepEqual(counts[19], counts[4]);
});
