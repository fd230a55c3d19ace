// The JSON Schema that editors are given accepts real maps. A Go test holds it to the tables that the core reads by.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { buildNavigationGraph } from '../../dist/index.js';
import { initSchema } from '../../dist/schema.js';

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const schema = JSON.parse(file('dist/map.schema.json'));
let issuesOf;

before(async () => {
  await initSchema();
  const graph = buildNavigationGraph('editor', { pages: { p: { actions: { check: { does: 'Check a map', input: schema } } } } });
  const session = graph.createSession({ checkPayloadShape: 'strict' });
  issuesOf = (payload) => session.fire('p.check', { source: 'user', invoke: false, payload }).issues;
});

for (const path of ['orders/static', 'radix', 'todomvc']) {
  test(`the map of ${path} fits the schema`, () => assert.equal(issuesOf(JSON.parse(file(`examples/${path}/map.json`))), undefined));
}

test('a mistyped key and a wrong word do not', () => {
  const withAction = (action) => ({ id: 'a', pages: { p: { actions: { go: { does: 'Go', ...action } } } } });
  assert.equal(issuesOf(withAction({ confirm: true })), undefined);
  assert.match(issuesOf(withAction({ confrim: true })), /go/);
  assert.match(issuesOf(withAction({ concurrency: { mode: 'twice' } })), /mode/);
});
