import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { buildNavigationGraph, defineJourneyMap, GraphValidationError, InteractionSession, Session } from '../../dist/index.js';

const build = (actions) => buildNavigationGraph('app', { pages: { home: { actions } } });

test('a faulty definition throws GraphValidationError, naming the action and the field', () => {
  assert.throws(
    () => build({ pay: { does: 'Pay', goTo: 'nowhere' } }),
    (error) => error instanceof GraphValidationError && error.name === 'GraphValidationError' && /home\.pay.*goTo/.test(error.message),
  );
  assert.equal(defineJourneyMap, buildNavigationGraph);
});

test('the graph is deeply frozen, its tables are bare, and the definition is neither kept nor frozen', () => {
  const when = { count: { in: [1, 2] } };
  const graph = build({ pay: { does: 'Pay', when } });
  when.count.in.push(3);
  assert.deepEqual(graph.spec.affordances['home.pay'].guard, { count: { in: [1, 2] } });
  assert.throws(() => graph.spec.affordances['home.pay'].guard.count.in.push(3), TypeError);
  assert.throws(() => graph.nodes.home.children.push('x'), TypeError);
  for (const table of [graph.nodes, graph.actionNodes, graph.spec.pages, graph.spec.affordances, graph.spec.journeys]) {
    assert.ok(Object.getPrototypeOf(table) === null && Object.isFrozen(table));
  }
  assert.deepEqual(Object.keys(graph), ['id', 'spec', 'nodes', 'actionNodes', 'createSession', 'requiredStateKeys']);
});

test('a page named __proto__ is an ordinary page', () => {
  const graph = buildNavigationGraph('app', JSON.parse('{"pages": {"__proto__": {"actions": {"go": {"does": "Go"}}}}}'));
  assert.deepEqual(Object.keys(graph.spec.pages), ['__proto__']);
  assert.equal(graph.createSession().available().edges[0].affordanceId, '__proto__.go');
});

test('schemas and predicates are kept by reference, and operands are the frozen ones of the graph', () => {
  const input = { type: 'object' };
  const verify = () => true;
  const graph = build({ pay: { does: 'Pay', input, verify, when: { count: { in: [1] } } } });
  const action = graph.spec.affordances['home.pay'];
  assert.ok(action.schema === input && action.verify === verify && !Object.isFrozen(input));

  const [first, second] = [1, 2].map(() => graph.createSession({ state: { count: 1 } }).available().edges[0]);
  assert.equal(first.schema, input);
  assert.equal(first.evidence[0].threshold, action.guard.count.in);
  assert.ok(first.expects === second.expects && first.expects !== input && Object.isFrozen(first.expects));
});

test('a Zod schema checks the payload, and is shown as JSON Schema', () => {
  const session = build({ pay: { does: 'Pay', input: z.object({ cents: z.number() }) } }).createSession();
  assert.deepEqual(session.available().edges[0].expects, {
    type: 'object',
    properties: { cents: { type: 'number' } },
    required: ['cents'],
  });
  assert.equal(session.fire('home.pay', { source: 'user', payload: { cents: '1' } }).reason, 'PAYLOAD_INVALID');
  assert.equal(session.fire('home.pay', { source: 'user', payload: { cents: 1 } }).ok, true);
});

test('a session obeys a shallow copy of a graph, and a flat one needs its page', () => {
  const graph = build({ pay: { does: 'Pay' } });
  assert.equal(new InteractionSession({ ...graph, actionNodes: {} }).available().edges[0].activation, undefined);
  assert.equal(new Session(graph.spec, { node: 'home' }).lookingAt, null);
  assert.throws(
    () => new Session(graph.spec),
    (error) => error.constructor === Error && error.message.includes('home'),
  );
  const { createSession, requiredStateKeys } = graph;
  assert.ok(createSession() instanceof Session);
  assert.notEqual(requiredStateKeys(), requiredStateKeys());
});

test("an unknown key is warned of through the host's console, with the nearest known one", (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  build({ pay: { does: 'Pay', goto: 'home' } });
  assert.match(warn.mock.calls[0].arguments[0], /goto.*goTo/);
});
