import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENT, assertWarned, fail, noop, start, startWired, USER } from '../support/sessions.mjs';

const tap = { does: 'Tap' };
const locked = { does: 'Locked', when: { open: { eq: true } } };
const remedies = ['registerActions', 'navigate', 'fromRoutes', 'crossLinks'];

for (const [what, node, actions, names, omits] of [
  ['is not in the graph', '/lost', {}, ['registerActions', 'sync'], ['NOT_MATERIALIZED']],
  ['serves unwired actions', 'away', { a: tap, b: tap, c: locked }, [/\b2\b/, 'NOT_MATERIALIZED', ...remedies]],
  ['serves none of its actions', 'away', { a: locked, b: locked, c: locked }, [/\b3\b/, 'GUARD_FAILED', ...remedies]],
  ['has no actions', 'away', {}, ['UNKNOWN_AFFORDANCE', 'NOT_ON_NODE', ...remedies]],
]) {
  test(`a dead end that ${what} warns once, after its first row`, async () => {
    const { session, warnings } = startWired({ tap }, { state: { open: false }, root: { pages: { away: { actions } } } });
    const warnedBeforeRow = [];
    session.onGap(() => warnedBeforeRow.push(warnings.length));
    session.sync(node);
    assertWarned(warnings, [node, ...names], { omits });
    session.registerAction('home', 'extra', tap);
    await Promise.resolve();
    assert.deepEqual([warnedBeforeRow, warnings], [node === 'away' ? [0, 0] : [0], []]);
  });
}

test('a throwing listener of any event warns each time, naming the event and the error', () => {
  for (const [event, cause] of Object.entries({
    transition: (session) => session.sync(session.node === 'home' ? 'away' : 'home'),
    state: (session) => session.updateState({ n: 1 }),
    structure: (session) => session.leaveJourney() ?? session.commitJourney('tour', USER),
    gap: (session) => session.reportGap({ request: 'Refund' }),
    confirm: (session) => session.confirmAsk('home.tap'),
  })) {
    const { session, warnings } = start({ tap }, { root: { journeys: { tour: { does: 'Tour', steps: ['home.tap'] } } } });
    let heard = 0;
    session.on(event, fail);
    session.on(event, () => heard++);
    for (let round = 0; round < 2; round++) cause(session);
    assertWarned(warnings, [event, 'broken'], { times: 2 });
    assert.equal(heard, 2);
  }
});

test('a throwing listener of page changes warns, and the others still run', (t) => {
  const { session, warnings } = start();
  const later = t.mock.fn();
  session.whenPageChanges(fail);
  session.whenPageChanges(later);
  session.sync('away');
  assertWarned(warnings, ['broken']);
  assert.deepEqual(later.mock.calls[0].arguments, []);
});

test('a listener that keeps changing the page is stopped after five rounds, with a warning that says so', () => {
  const { session, warnings } = start();
  let rounds = 0;
  session.whenPageChanges(() => session.sync(++rounds % 2 ? 'home' : 'away'));
  session.sync('away');
  assert.equal(rounds, 5);
  assertWarned(warnings, [/\b5\b|five/]);
});

test('warn passes its text on unchanged, by default to the console of that moment', (t) => {
  const { session, warnings } = start();
  session.warn('as it is \uD83D');
  assert.deepEqual(warnings, ['as it is \uD83D']);
  const plain = start({}, { onWarn: undefined }).session;
  const logged = t.mock.method(console, 'warn', noop);
  plain.warn('later');
  assert.deepEqual(logged.mock.calls[0].arguments, ['later']);
});

test('a warning that is given once is given once in each session', () => {
  const { graph, warnings } = start();
  for (let made = 0; made < 2; made++) graph.createSession({ onWarn: (message) => warnings.push(message) }).beginWork();
  assertWarned(warnings, ['openWork'], { times: 2 });
});

test('work with nothing to bind to warns once for each label, without showing it', () => {
  const { session, warnings } = startWired({ tap });
  session.fire('home.tap', AGENT);
  for (const label of ['Secret one', 'Secret one', 'Secret two', undefined, undefined]) session.beginWork(label);
  assertWarned(warnings, ['unbound', 'openWork()', 'handler', 'await', 'transitionId', 'fire()'], { times: 3, omits: ['Secret'] });
  assert.equal(session.openWork().length, 5);
});

test('work with a bad id says what is wrong with the id, and lists the open fires', () => {
  const { session, warnings } = start({ save: { does: 'Save', writes: ['saved'] } });
  const open = session.fire('home.save', USER).transition.id;
  const stimulus = session.updateState({ n: 1 }, { stimulus: 'push' }).transition.id;
  for (let round = 0; round < 2; round++) session.beginWork('Secret', { transitionId: 'x'.repeat(300) });
  assertWarned(warnings, [`${'x'.repeat(200)}…`, /unknown|no such|not known/, open], { omits: ['Secret', 'x'.repeat(201)] });
  session.beginWork('Secret too', { transitionId: stimulus });
  assertWarned(warnings, [stimulus, 'not a fire', open], { omits: ['Secret'] });
  session.beginWork('Secret');
  assertWarned(warnings, ['unbound']);
});

test('work is bound, silently, only until the first await of a handler', async () => {
  const { session, warnings } = start({ tap });
  async function handler() {
    session.beginWork('Before');
    assert.deepEqual(warnings, []);
    await null;
    session.beginWork('After');
  }
  session.registerActions('home', { handlers: { tap: handler } });
  await session.fire('home.tap', AGENT).whenSettled;
  assert.deepEqual(
    session.openWork().map((row) => row.principal),
    ['agent', 'system'],
  );
  assertWarned(warnings, ['unbound']);
});

test('an error that cannot be turned into text gives one fixed placeholder', () => {
  const texts = [Object.create(null), { toString: fail }].map((thrown) => {
    const raise = () => {
      throw thrown;
    };
    const { session, warnings } = start({ tap: { ...tap, input: { parse: raise } } });
    session.onGap(raise);
    const { reason, issues } = session.fire('home.tap', USER);
    assert.deepEqual([reason, typeof issues, warnings.length], ['PAYLOAD_INVALID', 'string', 1]);
    return [issues, warnings[0]];
  });
  assert.deepEqual(texts[0], texts[1]);
});

test('an onWarn that throws stops neither the call that warned nor warn itself', () => {
  const { session } = start({}, { onWarn: fail, typo: 1 });
  session.warn('dropped');
  assert.equal(session.beginWork().workId, 'work#0');
});
