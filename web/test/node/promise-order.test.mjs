import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph } from '../../dist/index.js';

function twoOpenFires() {
  const actions = { a: { does: 'A', writes: ['a'] }, b: { does: 'B', writes: ['b'] } };
  const session = buildNavigationGraph('app', { pages: { home: { actions } } }).createSession({ state: {} });
  const [a, b] = ['home.a', 'home.b'].map((id) => session.fire(id, { source: 'user', invoke: false }));
  const order = [];
  return { session, a, b, order, note: (name, promise) => promise.then(() => order.push(name)) };
}

test('settlementOf an open fire resolves after the whenSettled of fires that settle in the same task', async () => {
  const { session, a, b, order, note } = twoOpenFires();
  const all = [note('settlementOf a', session.settlementOf(a.transition.id)), note('a', a.whenSettled), note('b', b.whenSettled)];
  session.updateState({ a: 1 });
  session.updateState({ b: 1 });
  await Promise.all(all);
  assert.deepEqual(order, ['a', 'b', 'settlementOf a']);
});

test('settlementOf a settled fire is resolved already', async () => {
  const { session, a, b, order, note } = twoOpenFires();
  session.updateState({ a: 1 });
  const all = [note('settlementOf a', session.settlementOf(a.transition.id)), note('b', b.whenSettled)];
  session.updateState({ b: 1 });
  await Promise.all(all);
  assert.deepEqual(order, ['settlementOf a', 'b']);
});
