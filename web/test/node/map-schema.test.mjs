// The JSON Schema that editors are given must agree with what the core reads.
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

for (const [definition, source, list, onlyInCode] of [
  ['action', 'graph/compile_action.go', 'actionKeys', ['handler']],
  ['locator', 'graph/locator.go', 'locatorKeys', []],
  ['session', 'session/options.go', 'optionKeys', ['onWarn', 'navigate', 'now', 'resume']],
]) {
  test(`the schema has each key that the core knows for a ${definition}`, () => {
    const [, listed] = new RegExp(`${list} = \\[\\]string\\{([^}]*)`).exec(file(`../core/${source}`));
    const known = Array.from(listed.matchAll(/"(\w+)"/g), ([, key]) => key).filter((key) => !onlyInCode.includes(key));
    assert.deepEqual(Object.keys(schema.definitions[definition].properties).sort(), known.sort());
  });
}
