import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildNavigationGraph, fromJourneys, fromLiveStore, fromReactRouter, fromRoutes } from '../../dist/index.js';
import * as kit from '../../dist/testing.js';
import * as lint from '../../dist/testing-lint.js';
import { noop } from '../support/sessions.mjs';

const { conformSource, DECLARABLE_ACTION_FIELDS, expectConformance } = kit;

test('the lint entry has four functions, which the kit has too', () => {
  assert.deepEqual(Object.keys(lint), ['checkGraph', 'expectNoStaleLogic', 'formatFindings', 'lintGraph']);
  assert.deepEqual({ ...kit, ...lint }, { ...kit });
});

test("linting needs only a graph's data", () => {
  const graph = buildNavigationGraph('shop', { pages: { cart: { actions: { pay: { does: 'Pay', when: { items: { gt: 0 } } } } } } });
  const findings = lint.lintGraph(JSON.parse(JSON.stringify(graph)), { initialState: {} });
  const [{ message, remedy, ...finding }] = findings;
  assert.deepEqual(finding, { code: 'dangling-guard-key', severity: 'error', affordance: 'cart.pay', keys: ['items'] });
  assert.equal(lint.formatFindings(findings), `[ERROR] dangling-guard-key (cart.pay)\n${message}\n${remedy}`);
  assert.equal(lint.expectNoStaleLogic(graph), undefined);
  assert.throws(() => lint.expectNoStaleLogic(graph, { failOn: 'warning' }), { name: 'Error', message: /1 finding.*cart\.pay/s });
});

test('the four factories lose nothing, and checking them is silent', (t) => {
  const warned = t.mock.method(console, 'warn', noop);
  for (const build of [
    ({ store }) => fromLiveStore(store),
    ({ routes }) => fromRoutes(routes, { crossLinks: true }),
    ({ routeObjects }) => fromReactRouter(routeObjects),
    ({ journeys }) => fromJourneys(journeys),
    ({ routes, page }) => ({ kind: 'routes', pages: { [page]: { ...routes[page], unknownKey: 1 } } }),
  ]) {
    for (const options of [undefined, { page: 'my page' }]) assert.deepEqual(conformSource(build, options).dropped, [], String(build));
  }
  assert.equal(warned.mock.callCount(), 0);
});

const without =
  (field) =>
  ({ store }) =>
    fromLiveStore({ ...store, actions: () => store.actions().map(({ [field]: _, ...rest }) => rest) });

test('any one field that an adapter drops is reported', () => {
  for (const field of DECLARABLE_ACTION_FIELDS.filter((name) => name !== 'does' && name !== 'on')) {
    assert.deepEqual(conformSource(without(field)).dropped[0], { field, seam: 'compile' });
  }
  assert.throws(() => expectConformance(without('verify')), /1 of .*verify \(at compile\)/);
});

test('a source is built once, with every field, and is detached afterwards', () => {
  const calls = [];
  const { checked, excluded } = conformSource(({ action }) => {
    calls.push(Object.keys(action));
    return { kind: 'live', attach: () => () => calls.push('detached') };
  });
  assert.deepEqual(calls, [DECLARABLE_ACTION_FIELDS, 'detached']);
  assert.equal(checked.length + excluded.length, 2 * DECLARABLE_ACTION_FIELDS.length);
  assert.throws(() => conformSource(() => ({ kind: 'menu' })), /menu.*routes.*journeys.*live/);
});
