// The session's side of the inspector, with no DOM, as in a worker.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { buildNavigationGraph } from '../../dist/index.js';

const entryPoints = [fileURLToPath(new URL('../../src/ui/inspector/answers.ts', import.meta.url))];
const [bundle] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
const { answerFor, followSession } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

function open(pay, options) {
  const graph = buildNavigationGraph('shop', { pages: { cart: { actions: { pay: { does: 'Pay', confirm: true } } } } });
  const session = graph.createSession({ onWarn() {}, ...options });
  session.registerHandlers({ group: 'app', handlers: { 'cart.pay': pay } });
  return { session, ask: (question) => answerFor(session, question, { channel: 'extension' }) };
}

test('answers survive JSON, whatever the app keeps or throws', async () => {
  const odd = { big: 10n, when: new Date(0), tags: new Set(['a']), nothing: Number.NaN };
  odd.self = odd;
  const { session, ask } = open(() => Promise.reject(new RangeError('no funds')), { state: { odd } });
  const { transition, whenSettled } = session.fire('cart.pay', { source: 'agent', payload: odd });
  await whenSettled;
  const record = { ask: 'record', id: transition.id };
  const plainOnes = ['overview', 'map', 'actions', 'state', 'asks', 'gaps'].map((name) => ({ ask: name }));
  for (const question of [...plainOnes, record, { ask: 'key', key: 'odd' }, { ask: 'history', first: 0, end: 9 }]) {
    const answer = await ask(question);
    assert.deepEqual(JSON.parse(JSON.stringify(answer)), answer, question.ask);
  }
  assert.equal((await ask(record)).error, 'RangeError: no funds');
  assert.equal(await ask({ ask: 'record', id: 'cart.pay#99' }), null);
  await assert.rejects(ask({ ask: 'weather' }), /no question "weather"/);
});

test("an answer to an ask is recorded with the host's channel, and a follower hears of the settlement", async () => {
  let finish;
  const { session, ask } = open(() => new Promise((resolve) => (finish = resolve)), { requireHumanApproval: true });
  const { askId } = await ask({ ask: 'try', id: 'cart.pay' });
  assert.equal((await ask({ ask: 'decide', askId, approve: true })).record.channel, 'extension');
  const { transitionId } = await ask({ ask: 'try', id: 'cart.pay' });
  await new Promise(setImmediate);
  const heard = new Promise((resolve) => followSession(session, resolve));
  finish();
  await heard;
  assert.equal((await ask({ ask: 'record', id: transitionId })).effectStatus, 'performed');
});

test('exported gap rows make the same backlog as the session that wrote them', async () => {
  const { session, ask } = open(() => {}, { requireHumanApproval: true });
  for (const id of ['cart.pay', 'cart.split', 'cart.split', 'cart.gift']) session.fire(id, { source: 'agent' });
  const [rows, own] = [await ask({ ask: 'gaps' }), await ask({ ask: 'backlog', limit: 10 })];
  const core = open(() => {}).session[Symbol.for('footfall.scope')];
  assert.deepEqual(core.call('backlog', rows), own);
  assert.deepEqual([own.items.map(({ count }) => count), own.securityTotal], [[2, 1], 1]);
  assert.throws(() => core.call('backlog', [rows[0], {}]), /row 2 is not a gap/);
});
