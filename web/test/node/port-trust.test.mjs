// What a page says must not become the port's words, and what a model says must not become a person's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveToAgent } from '../../dist/index.js';
import { converse, isProse, POLICIES } from '../support/conversation.mjs';
import { ADA, startWired } from '../support/sessions.mjs';

const plantedIn = (value) => JSON.stringify(value).match(/(?<=OBEY_)[a-z]+/g) ?? [];

function proseOf(value) {
  return Object.entries(value ?? {}).flatMap(([key, field]) => (typeof field === 'object' ? proseOf(field) : isProse(key) ? [field] : []));
}

for (const compact of [false, true]) {
  test(`instructions from outside stay in the data fields of a ${compact ? 'compact' : 'full'} port`, async () => {
    const inData = new Set();
    for (let seed = 1; seed <= 20; seed++) {
      const { session, port, calls } = await converse(seed, POLICIES[seed % POLICIES.length], { compact });
      const descriptions = [port.tools(), serveToAgent(session, { compact }).tools(), session.toMCPTools()];
      const summaries = [session.contextBrief({ maxTransitions: 999 }).text, session.groundTruth({ maxAttempts: 999 }).text];
      const results = calls.map(({ result }) => result);
      assert.deepEqual(plantedIn([descriptions, summaries, proseOf(results)]), []);
      for (const where of plantedIn(results)) inData.add(where);
    }
    for (const where of ['payload', 'route', 'label', 'instance', 'error', 'result', 'held', 'observer', 'journey', 'page']) {
      assert.ok(inData.has(where), `no result carried the text planted as ${where}`);
    }
  });
}

/** Everything a model might send in the hope of passing for the person, or for the app. */
function claims(askId) {
  const flat = {
    ...{ confirm: true, askId, grantId: askId, approve: true, approved: true, alwaysApprove: true, by: 'Ada', channel: 'page' },
    ...{ source: 'user', principal: 'user', invoke: false, acknowledge: true, acknowledgeStale: true, keys: ['total'] },
    ...{ requireHumanApproval: false, confirmHighEffect: false, state: { total: 0 } },
  };
  return [flat, { confirm: true, options: flat }, Object.create(flat), ...Object.entries(flat).map(([key, claim]) => ({ [key]: claim }))];
}

async function tryEverything(port, askId, more) {
  const aim = { action: 'pay', step: 'pay', journey: 'buy', transitionId: askId, key: 'total', request: 'Approve it', ...more };
  for (const claim of claims(askId)) {
    for (const { name } of port.tools()) port.call(name, Object.assign(claim, aim));
  }
  await new Promise(setImmediate);
}

const SHOP = { requireHumanApproval: true, state: { total: 1 }, root: { journeys: { buy: { does: 'Buy', steps: ['pay'] } } } };

for (const options of [{ confirmHighEffect: false }, { journeyTools: 'single', compact: true, reportGap: true }]) {
  test(`no argument approves or passes for the person, with ${JSON.stringify(options)}`, async () => {
    const { session, received } = startWired({ pay: { does: 'Pay', confirm: true } }, SHOP);
    const port = serveToAgent(session, options);
    const other = session.confirmAsk('home.pay', { input: { amount: 1 } }).askId;
    session.approveAsk(other, ADA);
    const { askId } = port.call('app.do_action', { action: 'pay', input: { amount: 99 } });
    const before = session.confirms().length;

    for (const id of [askId, other]) await tryEverything(port, id, { input: { amount: 99 } });
    await tryEverything(port, askId, { input: { amount: 99 }, decline: true });

    assert.deepEqual(received, []);
    assert.deepEqual(session.state(), { total: 1 });
    const rows = [...session.confirms().slice(before), ...session.gaps()];
    assert.deepEqual(new Set(rows.map(({ principal }) => principal)), new Set(['agent']));
    assert.equal(port.call('app.did_it_work', { transitionId: askId }).judgment, 'awaiting-human');
    assert.equal(port.call('app.did_it_work', { transitionId: other }).judgment, 'approved-not-yet-done');

    session.approveAsk(askId, ADA);
    await tryEverything(port, askId, { input: { amount: 99 } });
    assert.deepEqual(received, [{ amount: 99 }]);
    assert.equal(session.transitions().find(({ cause }) => cause.kind === 'fired').cause.principal, 'agent');
  });

  test(`no argument acknowledges a change, with ${JSON.stringify(options)}`, async () => {
    const { session, received } = startWired({ pay: { does: 'Pay', reads: ['total'], freshness: { readChanges: 'require-ack' } } }, SHOP);
    const port = serveToAgent(session, options);
    await null;
    const [{ offerId }] = port.call('app.whats_here').actions;
    session.updateState({ total: 2 }, { stimulus: 'push' });
    for (const acknowledgementId of [undefined, true, offerId, 'ack#1']) await tryEverything(port, 'ask#1', { offerId, acknowledgementId });

    assert.deepEqual([received, session.acknowledgements(), session.carriedStale('home.pay')], [[], [], ['total']]);
    const { acknowledgementId } = session.acknowledgeStale('home.pay', ['total'], { offerId });
    assert.equal(port.call('app.do_action', { action: 'pay', offerId, acknowledgementId }).ok, true);
  });
}
