// Names, operands and text that JavaScript treats in ways of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AGENT, fail, noop, start } from '../support/sessions.mjs';

function passes(condition, value) {
  const { session } = start({ go: { does: 'Go', when: { value: condition } } }, { state: { value } });
  return session.explain('home.go').guardPassed;
}

test('a guard key that objects inherit is an ordinary key', () => {
  const builtIn = Object.getOwnPropertyDescriptors(Object.prototype.toLocaleString);
  const home = { when: { toLocaleString: { gt: 0 } } };
  const { graph, session } = start({ go: { does: 'Go', when: { toLocaleString: { lt: 5 } } } }, { home });
  assert.deepEqual(graph.spec.affordances['home.go'].guard, { toLocaleString: { gt: 0, lt: 5 } });
  assert.deepEqual(Object.getOwnPropertyDescriptors(Object.prototype.toLocaleString), builtIn);
  assert.deepEqual(session.explain('home.go').guardUnevaluated, ['toLocaleString']);
  session.updateState({ toLocaleString: 9 });
  assert.equal(session.fire('home.go', AGENT).reason, 'GUARD_FAILED');
});

test('in and notIn take a list of any length', () => {
  const list = Array.from({ length: 50_000 }, (_, at) => at);
  assert.deepEqual([passes({ in: list }, 49_999), passes({ notIn: list }, 49_999), passes({ notIn: list }, -1)], [true, false, true]);
});

test('a comparison whose coercion fails is false, whichever way it points', () => {
  for (const value of [{ toString: 1, valueOf: 1 }, [{ toString: 1 }]]) {
    for (const op of ['gt', 'gte', 'lt', 'lte']) {
      for (const operand of [0, 'm']) assert.equal(passes({ [op]: operand }, value), false, `${JSON.stringify(value)} ${op} ${operand}`);
    }
  }
});

test('bigint operands of two layers compose by value', () => {
  const layered = (outer, inner) => start({ go: { does: 'Go', when: { n: { gt: inner } } } }, { home: { when: { n: { gt: outer } } } });
  assert.deepEqual(layered(2n ** 70n, 2n ** 70n).graph.spec.affordances['home.go'].guard, { n: { gt: 2n ** 70n } });
  assert.throws(() => layered(2n ** 70n, 2n ** 70n + 1n), { name: 'GraphValidationError', message: /home\.go/ });
  assert.equal(passes({ gt: 2n ** 70n }, 2n ** 70n + 1n), true);
});

test('any string is a label, and a change between any two is a change of structure', async () => {
  const { session, edge } = start({ tap: { does: 'Tap' } });
  const { setBusy } = session.registerActions('home', { handlers: { tap: noop } });
  for (const label of ['\uD83D', '\uD83E', '\uFFFD', 'a\0b', 'a|b::c=1', '__proto__', '%s"\\']) {
    const before = session.structureVersion;
    setBusy('tap', label);
    await Promise.resolve();
    assert.deepEqual([edge('home.tap').busy, session.structureVersion], [label, before + 1]);
  }
  setBusy('tap', `${'a'.repeat(199)}😀`);
  assert.equal(edge('home.tap').busy, `${'a'.repeat(199)}\uD83D…`);
});

for (const [what, given, served] of [
  ['control characters', 'a\0b\n\x7F', 'ab'],
  ['a surrogate pair at the cut', `${'k'.repeat(119)}😀`, `${'k'.repeat(119)}\uD83D`],
  ['brackets', 'a][b', 'a][b'],
  ['the name of a built-in', '__proto__', '__proto__'],
]) {
  test(`a card whose key has ${what} is fired by the key that is served`, async () => {
    const { session, edge } = start({}, { home: { areas: { row: { repeats: true, actions: { open: { does: 'Open' } } } } } });
    session.registerActions('home.row', { instance: 'other', handlers: { open: fail } });
    const card = session.registerActions('home.row', { instance: given, handlers: { open: () => 'opened' } });
    assert.deepEqual(edge('home.row.open').instances, ['other', served]);
    const open = () => session.fire('home.row.open', { source: 'agent', instance: served });
    assert.equal((await open().whenSettled).produced, 'opened');
    card.setEnabled('open', false);
    assert.equal(open().reason, 'TOOL_DISABLED');
  });
}

test('the names of built-ins are unknown actions, nodes and journeys', () => {
  const { session } = start({ tap: { does: 'Tap' } }, { root: { journeys: { tour: { does: 'Tour', steps: ['home.tap'] } } } });
  session.registerAction('home', 'extra', { does: 'Extra' });
  const unknownJourney = { ok: false, reason: 'UNKNOWN_JOURNEY', known: ['tour'] };
  for (const name of ['constructor', 'toString', '__proto__']) {
    assert.equal(session.fire(name, AGENT).reason, 'UNKNOWN_AFFORDANCE');
    assert.deepEqual([session.commitJourney(name), session.tryJourneyPlan(name)], [unknownJourney, unknownJourney]);
    for (const method of ['journeyPlan', 'journeyStanding']) {
      assert.throws(() => session[method](name), { name: 'Error', message: new RegExp(`${name}.*tour`) });
    }
    for (const method of ['registerActions', 'show', 'observeFocus', 'howToReach']) {
      assert.throws(() => session[method](name), { name: 'Error', message: new RegExp(`${name}.*home`) });
    }
  }
});

test('initial state keeps an undefined key, and reports skip the keys that could do harm', () => {
  const { session } = start({ go: { does: 'Go', when: { later: { ne: 1 } } } }, { state: { later: undefined } });
  assert.deepEqual(session.explain('home.go').guardUnevaluated, ['later']);
  session.updateState(JSON.parse('{"__proto__": {"a": 1}, "constructor": 1, "prototype": 1, "a\\u001Fb": 1, "kept": 1}'));
  assert.deepEqual(session.state(), { later: undefined, kept: 1 });
});
