// Data that is too deep or too large gets each call's usual refusal, and costs the session nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveToAgent } from '../../dist/index.js';
import { ADA, AGENT, start, startWired } from '../support/sessions.mjs';

const actions = { tap: { does: 'Tap' }, pay: { does: 'Pay', confirm: true } };

for (const [what, data, cause] of [
  ['too deep', Array.from({ length: 300 }).reduce((inner) => ({ inner }), {}), /256 deep/],
  ['too large', 'x'.repeat(2 ** 25 + 1), /32 MB/],
]) {
  test(`data that is ${what} is refused by the calls that answer with a refusal`, () => {
    const { session, received } = startWired(actions, { requireHumanApproval: true });
    const act = (action) => serveToAgent(session).call('app.do_action', { action, input: data });
    const { askId } = session.confirmAsk('home.pay', { input: 1 });
    session.approveAsk(askId, ADA);
    for (const [{ reason, issues }, expected] of [
      [session.fire('home.tap', { ...AGENT, payload: data }), 'PAYLOAD_INVALID'],
      [session.fire('home.pay', { ...AGENT, payload: data, askId }), 'PAYLOAD_INVALID'],
      [act('home.tap'), 'PAYLOAD_INVALID'],
      [act('home.pay'), 'PAYLOAD_INVALID'],
      [session.updateState({ data }), 'UNCLONEABLE_DELTA'],
    ]) {
      assert.equal(reason, expected);
      assert.match(issues, cause);
    }
    assert.deepEqual([session.state(), session.transitions(), session.asks().length, received], [{}, [], 1, []]);

    const { id } = session.fire('home.tap', AGENT).transition;
    assert.equal(session.observeEffect(id, { source: 'bank', status: 'performed', evidenceRef: data }).reason, 'INVALID_OBSERVATION');
    assert.equal(session.alwaysApprove('home.pay', { by: data }).reason, 'NEEDS_DECIDER');
    assert.equal(session.fire(data, AGENT).reason, 'UNKNOWN_AFFORDANCE');
  });

  test(`data that is ${what} is named by the calls that throw`, () => {
    const { session } = start(actions);
    const action = { does: 'Go', when: { key: { eq: data } } };
    for (const call of [
      () => start({ action }),
      () => start({}, { state: { data } }),
      () => start({}, { resume: data }),
      () => start({}, { redactedKeys: [data] }),
      () => session.registerAction('home', 'go', action),
      () => session.registerActions('home', { actions: { action } }),
      () => session.reportGap({ request: data }),
      () => session.sync(data),
      () => session.sync('home', { stimulus: data }),
      () => session.fire('home.tap', { ...AGENT, instance: data }),
      () => session.confirmAsk('home.pay', { input: data }),
      () => session.confirmAsk('home.pay', { instance: data }),
      () => session.declineConfirm('home.pay', { note: data }),
      () => session.alwaysApprove('home.pay', { ...ADA, instance: data }),
      () => session.beginWork(data),
      () => session.observeFocus(data),
      () => session.why(data),
      () => session.commitJourney(data),
      () => session.acknowledgeStale('home.tap', [data]),
    ]) {
      assert.throws(call, cause, String(call));
    }
    assert.deepEqual([session.available().edges.length, session.transitions(), session.asks()], [2, [], []]);
  });
}

test('data with few objects and very many paths through them is taken, stored and resumed', () => {
  const data = Array.from({ length: 100 }).reduce((half) => [half, half], []);
  const { session } = start({}, { state: { data } });
  const resumed = start({}, { resume: session.snapshot() }).session.state().data;
  assert.deepEqual([resumed.length, resumed[0] === resumed[1]], [2, true]);
});

test('a name that is too long is refused before anything is recorded', () => {
  const { session, received } = startWired(actions, { requireHumanApproval: true });
  const long = 'x'.repeat(2 ** 16 + 1);
  assert.throws(() => session.sync(long), /64 KB/);
  assert.throws(() => session.fire('home.tap', { ...AGENT, instance: long }), /64 KB/);
  assert.throws(() => session.confirmAsk('home.pay', { instance: long }), /64 KB/);
  for (const args of [{ action: long }, { action: 'pay', instance: long }, { action: 'tap', instance: 'x'.repeat(2 ** 25 + 1) }]) {
    assert.equal(serveToAgent(session).call('app.do_action', args).reason, 'ARGUMENT_TOO_LARGE');
  }
  assert.deepEqual([session.transitions(), session.asks(), session.gaps(), received], [[], [], [], []]);
});
