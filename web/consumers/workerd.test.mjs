import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Miniflare } from 'miniflare';
import { consumer, documentedBuild, documentedFile, SHOPPED } from './support.mjs';

/** Builds the app's worker and returns a function that makes a request of it. */
function deploy(t, app, options) {
  documentedBuild(app, 'worker.js');
  const runtime = new Miniflare({
    modules: true,
    modulesRoot: join(app, 'dist'),
    scriptPath: join(app, 'dist/worker.js'),
    modulesRules: [{ type: 'CompiledWasm', include: ['**/*.wasm'] }],
    compatibilityDate: '2025-05-05',
    host: '127.0.0.1',
    cf: false,
    outboundService: () => new Response('No network', { status: 403 }),
    ...options,
  });
  t.after(() => runtime.dispose());
  return async () => (await runtime.dispatchFetch(await runtime.ready)).text();
}

test("the manual's worker loads the core at first use, outside any request", async (t) => {
  const request = deploy(t, consumer({ 'worker.js': documentedFile('worker.js') }));
  assert.equal(await request(), 'home');
});

for (const compatibilityFlags of [[], ['nodejs_compat']]) {
  test(`fires settle in request after request, with the flags [${compatibilityFlags}]`, async (t) => {
    const request = deploy(t, consumer(), { compatibilityFlags });
    for (let count = 0; count < 3; count++) assert.equal(await request(), JSON.stringify(SHOPPED));
  });
}
