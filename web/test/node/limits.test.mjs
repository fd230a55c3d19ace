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
    const { askId } = session.confirmAsk('home.pay', { input: data });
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
    ]) {
      assert.throws(call, cause, String(call));
    }
    assert.equal(session.available().edges.length, 2);
  });
}

test('data with few objects and very many paths through them is taken, stored and resumed', () => {
  const data = Array.from({ length: 100 }).reduce((half) => [half, half], []);
  const { session } = start({}, { state: { data } });
  const resumed = start({}, { resume: session.snapshot() }).session.state().data;
  assert.deepEqual([resumed.length, resumed[0] === resumed[1]], [2, true]);
});
