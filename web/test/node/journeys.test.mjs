// Frames, plans and decisions, as JavaScript sees them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFresh, assertNoUndefined, spoil, start, USER } from '../support/sessions.mjs';

function shop(humanDecides = { about: 'Size', doneWhen: { size: { in: ['S', 'L'] } } }) {
  const actions = {
    add: { does: 'Add', writes: ['items'], binding: { kind: 'element', locator: { role: 'button', name: 'Add' }, actuation: 'click' } },
    pay: { does: 'Pay', when: { items: { gt: 1 }, absent: { eq: 1 } } },
    choose: { does: 'Choose', humanDecides },
  };
  const buy = { does: 'Buy', steps: ['home.add', 'home.pay', 'home.choose'], when: { items: { gte: 0 }, absent: { eq: 1 } } };
  return start(actions, { state: { items: 0, size: 'S' }, root: { journeys: { buy } } });
}

test('frames, plans, listings, decisions and standings are fresh plain objects', () => {
  const { session } = shop();
  spoil([session.commitJourney('buy', USER), session.leaveJourney(), session.commitJourney('buy', USER)]);
  session.fire('home.add', USER);
  session.updateState({ items: 1 });
  assert.deepEqual([session.journeyFrame().firedSteps, session.frames()[0].firedSteps], [['home.add'], []]);
  assert.equal(session.journeyStanding('buy').standing, 'blocked');
  for (const read of ['availableJourneys', 'journeyFrame', 'frames', 'journeyPlan', 'tryJourneyPlan', 'journeyStanding', 'decisions']) {
    assert.deepEqual(session[read]('buy'), JSON.parse(JSON.stringify(session[read]('buy'))), read);
    assertFresh(() => session[read]('buy'));
  }
  assertFresh(() => session.commitJourney('other'));
});

test("the gesture of an unwired first step is the graph's own frozen binding", () => {
  const { graph, session } = shop();
  const refused = session.commitJourney('buy');
  assert.equal(refused.reason, 'ENTRY_NOT_MATERIALIZED');
  assert.ok(refused.gesture === graph.spec.affordances['home.add'].binding && Object.isFrozen(refused.gesture));
  assertNoUndefined([refused, session.gaps()]);
});

test('journeys are listed in the order of their keys, so integers come first', () => {
  const journeys = Object.fromEntries(['b', '10', 'a', '2'].map((id) => [id, { does: 'Tour', steps: ['home.tap'] }]));
  const { session } = start({ tap: { does: 'Tap' } }, { root: { journeys } });
  const listed = session.availableJourneys().journeys.map(({ id }) => id);
  for (const ids of [listed, session.commitJourney('other').known, session.reportGap({ request: 'Tour' }).availableJourneys]) {
    assert.deepEqual(ids, ['2', '10', 'b', 'a']);
  }
});

test('a decision is copied from its author, and its label is measured in code units', () => {
  const humanDecides = { about: '😀'.repeat(100), doneWhen: { size: { in: ['S'] } } };
  const { session } = shop(humanDecides);
  spoil(humanDecides);
  assert.deepEqual(session.decisions(), [{ affordanceId: 'home.choose', about: '😀'.repeat(100), made: true }]);
  assert.throws(() => shop({ about: '😀'.repeat(101) }), { name: 'GraphValidationError', message: /home\.choose.*about.*202/ });
});

test('opening, leaving and demoting each emit "structure" before they return, and warn of nothing', () => {
  const { session, warnings } = shop();
  const heard = [];
  session.on('structure', () => heard.push(session.journeyFrame()?.status ?? session.frames().at(-1).status));
  session.commitJourney('buy', USER);
  session.leaveJourney();
  session.commitJourney('buy', USER);
  session.updateState({ items: -1 }, { stimulus: 'push' });
  assert.deepEqual([heard, warnings], [['open', 'cancelled', 'open', 'demoted'], []]);
});

test('a listener may leave the journey that it hears being opened', () => {
  const { session } = shop();
  session.on('structure', () => session.leaveJourney());
  assert.equal(session.commitJourney('buy', USER).ok, true);
  assert.deepEqual([session.journeyFrame(), session.frames().length, session.leaveJourney()], [null, 1, null]);
});
