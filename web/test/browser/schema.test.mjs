import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, STRICT_CSP, useChromium } from '../support/pages.mjs';

const { open } = useChromium();

const SCHEMA_WASM = '/dist/footfall-schema.wasm';
const wasmRequests = (server) => server.requests.filter((path) => path.endsWith('.wasm'));

const main = `import { buildNavigationGraph, init } from '/dist/index.js';
  import { initSchema } from '/dist/schema.js';
  function checker(input) {
    const graph = buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } });
    const session = graph.createSession({ checkPayloadShape: 'strict' });
    return (payload) => session.fire('home.act', { source: 'user', payload }).issues;
  }
  Object.assign(globalThis, { init, initSchema, checker });`;

/** Opens a page under a strict CSP, with the core loaded and the validator not. */
async function openPage(t, pages = {}) {
  const home = { body: html('<div id="fs"></div><script type="module" src="/main.js"></script>'), headers: STRICT_CSP };
  const tab = await open(t, { '/': home, '/main.js': main, ...pages });
  await tab.page.evaluate(() => init());
  return tab;
}

const checkDate = (page) => page.evaluate(() => ['2026-02-28', '2026-02-30'].map(checker({ type: 'string', format: 'date' })));
const assertChecks = async (page) => assert.deepEqual(await checkDate(page), [undefined, 'the payload fails format']);

test('only initSchema downloads the validator, once, and it adds no global', async (t) => {
  const { page, server } = await openPage(t);
  await assert.rejects(checkDate(page), /await initSchema\(\)/);
  assert.deepEqual(wasmRequests(server), ['/dist/footfall.wasm']);

  const added = await page.evaluate(async () => {
    const before = new Set(Reflect.ownKeys(window));
    await Promise.all([initSchema(), initSchema()]);
    await initSchema({ wasm: '/another.wasm' });
    return Reflect.ownKeys(window).flatMap((key) => (before.has(key) ? [] : String(key)));
  });
  assert.deepEqual(added, []);
  assert.deepEqual(wasmRequests(server), ['/dist/footfall.wasm', SCHEMA_WASM]);
  await assertChecks(page);
});

test('a missing validator is named, and loading can be tried again', async (t) => {
  const { page, server } = await openPage(t, { [SCHEMA_WASM]: { status: 404 } });
  const load = () => page.evaluate(() => initSchema());
  await assert.rejects(load(), /footfall-schema\.wasm was not found.*initSchema\(\{wasm\}\)/);
  delete server.pages[SCHEMA_WASM];
  await load();
  await assertChecks(page);
});

test('checking goes on after a payload has exhausted the stack', async (t) => {
  const { page } = await openPage(t);
  const refusal = await page.evaluate(async () => {
    await initSchema();
    const nest = (depth, inner, wrap) => (depth === 0 ? inner : wrap(nest(depth - 1, inner, wrap)));
    const check = checker({ type: 'object', properties: { a: nest(40, { $ref: '#' }, (inner) => ({ allOf: [inner] })) } });
    // Go unwinds the engine's stack whenever it grows its own, so the first tries may get through.
    return Array.from({ length: 6 }, () => check(nest(250, {}, (a) => ({ a })))).find(Boolean);
  });
  assert.match(refusal, /too deeply nested/);
  await assertChecks(page);
});
