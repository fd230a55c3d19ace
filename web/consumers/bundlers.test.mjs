import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { run } from '../test/support/installed.mjs';
import { useChromium } from '../test/support/pages.mjs';
import { consumer, documentedBuild, documentedFile, filesIn, SHOPPED } from './support.mjs';

const { newTab, open } = useChromium();

async function outcomeIn(page) {
  await page.waitForFunction(() => 'outcome' in window, undefined, { timeout: 60_000 });
  return page.evaluate(() => window.outcome);
}

/** Serves the app's page with what was built, and nothing else. */
async function outcomeOfBuild(t, app) {
  const built = Object.entries(filesIn(join(app, 'dist'))).map(([name, body]) => [`/${name}`, { body }]);
  const { page } = await open(t, { '/': readFileSync(join(app, 'index.html'), 'utf8'), ...Object.fromEntries(built) });
  return outcomeIn(page);
}

async function outcomeOfVite(t, server) {
  const { page } = await newTab(t);
  t.after(() => server.close());
  await page.goto(server.resolvedUrls.local[0], { timeout: 60_000 });
  return outcomeIn(page);
}

const loopback = { host: '127.0.0.1', port: 0 };

test('Vite serves it in development with no configuration', async (t) => {
  const server = await vite.createServer({ root: consumer(), logLevel: 'warn', server: loopback });
  assert.deepEqual(await outcomeOfVite(t, await server.listen()), SHOPPED);
});

test('Vite builds it with no configuration, for a site under a path', async (t) => {
  const site = { root: consumer(), base: '/shop/', logLevel: 'warn', preview: loopback };
  await vite.build(site);
  assert.deepEqual(await outcomeOfVite(t, await vite.preview(site)), SHOPPED);
});

test('webpack builds it with no configuration', async (t) => {
  const app = consumer();
  const stats = await promisify(webpack)({ mode: 'production', context: app, entry: './main.js', output: { path: join(app, 'dist') } });
  const { errors, warnings } = stats.toJson();
  assert.deepEqual([...errors, ...warnings.filter(({ message }) => !/size limit|performance recommendations/.test(message))], []);
  assert.deepEqual(await outcomeOfBuild(t, app), SHOPPED);
});

test('esbuild builds it as the manual says', async (t) => {
  const load = documentedFile('load.js');
  const app = consumer({
    'load.js': load,
    'load-schema.js': load.replaceAll('init', 'initSchema').replace("'footfall'", "'footfall/schema'").replace('.wasm', '-schema.wasm'),
    'main.js': "import './load.js'; import './load-schema.js'; import { shop } from './shop.js'; window.outcome = shop();",
  });
  documentedBuild(app, 'main.js');
  assert.equal(readdirSync(join(app, 'dist')).filter((name) => name.endsWith('.wasm')).length, 2);
  assert.deepEqual(await outcomeOfBuild(t, app), SHOPPED);
});

test('a bundle that has lost its own address says what to pass', async (t) => {
  const app = consumer({ 'main.js': "import { init } from 'footfall'; window.outcome = init().catch(String);" });
  await esbuild.build({ absWorkingDir: app, entryPoints: ['main.js'], bundle: true, format: 'iife', outdir: 'dist' });
  assert.match(await outcomeOfBuild(t, app), /cannot tell where footfall\.wasm is\. Pass its address as init\(\{wasm\}\)/);
});

test('Node runs it with no bundler', () => {
  const app = consumer({ 'main.js': "import worker from './worker.js'; console.log(await (await worker.fetch()).text());" });
  assert.deepEqual(JSON.parse(run(app, process.execPath, 'main.js')), SHOPPED);
});
