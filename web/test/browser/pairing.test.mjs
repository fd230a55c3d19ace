import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { html, useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';

const { newTab, open } = useChromium();

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws://127.0.0.1:*; img-src data:; " +
  "require-trusted-types-for 'script'; trusted-types 'none'";
const bound = (does, locator, actuation = 'click') => ({ does, binding: { kind: 'element', locator, actuation } });
const actions = {
  expand: bound('Show the details', { selector: 'summary' }),
  unpair: bound('Press Disconnect', { role: 'button', name: 'Disconnect' }),
  fill: { ...bound('Fill in a password', { selector: 'input[type=password]' }, 'type'), input: { type: 'string' } },
};
const map = JSON.stringify({ id: 'notes', pages: { home: { route: '/', shows: { all: { text: { selector: 'html' } } }, actions } } });

async function openSite(t, url) {
  const tag = `<script src="/dist/footfall.js" data-map="/map.json" data-relay="${url}"></script>`;
  const body = html(`${tag}<main><h1>Notes</h1><details><summary>Details</summary>Nothing to add.</details></main>`);
  return open(t, { '/': { body, headers: { 'content-security-policy': POLICY } }, '/map.json': map });
}

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function enter(page, token) {
  await button(page, 'Connect an agent').click();
  await page.keyboard.insertText(token);
  await page.keyboard.press('Enter');
}

test('one pairing serves every page and tab, and disconnecting ends it in all', async (t) => {
  const relay = await startRelay(t);
  const { page, server } = await openSite(t, relay.url);
  await enter(page, relay.token);
  await button(page, 'Agent connected').waitFor();
  await page.reload();
  await button(page, 'Agent connected').waitFor();
  await relay.call('do_action', { action: 'expand' });
  await page.getByText('Nothing to add.').waitFor();

  const { page: other } = await newTab(t);
  await other.goto(server.origin);
  await button(other, 'Agent connected').click();
  await button(other, 'Disconnect').click();
  await button(page, 'Connect an agent').waitFor();
  await eventually(async () => !(await relay.call('list_tabs')).tabs?.length);
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(relay.token));
});

test('it says why it is refused or waiting, works by keyboard, and passes axe', async (t) => {
  const relay = await startRelay(t);
  const { page } = await openSite(t, relay.url);
  await page.setViewportSize({ width: 400, height: 700 });
  await button(page, 'Connect an agent').waitFor();
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  await page.locator('footfall-pairing').evaluate((host) => document.body.append(host)); // axe measures contrast only in the body.
  async function check(label, explanation) {
    await button(page, label).waitFor();
    assert.match(await page.locator('footfall-pairing p').innerText(), explanation);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations, passes } = await page.evaluate(() => axe.run('footfall-pairing', { preload: false }));
      assert.deepEqual(violations, []);
      assert.ok(passes.some(({ id }) => id === 'color-contrast'));
    }
  }
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  await press('Tab', 'Tab', 'Enter');
  await check('Connect an agent', /footfall token/);
  await press('x', 'Enter');
  await check('Pairing refused', /token/);
  await press('Tab');
  await page.keyboard.insertText(relay.token);
  await press('Enter');
  await button(page, 'Agent connected').waitFor();
  await press('Enter');
  await check('Agent connected', /as you/);
  await relay.client.close();
  await check('Waiting for agent', /No relay answers/);
  await press('Escape');
  assert.ok(await button(page, 'Disconnect').isHidden());
});

test('neither an agent nor a script can work it, and the token reaches no answer, history or listener', async (t) => {
  const relay = await startRelay(t);
  const { page } = await openSite(t, relay.url);
  await page.evaluate(async () => {
    window.started = await Footfall.ready;
    window.heard = [];
    for (const type of ['keydown', 'input', 'click']) document.addEventListener(type, () => heard.push(type), true);
  });
  await button(page, 'Connect an agent').click();
  await page.keyboard.insertText(relay.token);
  const typed = await page.evaluate(async () => {
    const fired = started.session.fire('home.fill', { source: 'agent', payload: 'other' });
    return fired.ok && (await fired.whenSettled).effectStatus === 'performed';
  });
  assert.equal(typed, false);
  await page.keyboard.press('Enter');
  await button(page, 'Agent connected').click();
  assert.deepEqual(await page.evaluate('heard'), []);

  const answers = [await relay.call('whats_here'), await relay.call('do_action', { action: 'unpair' })];
  await button(page, 'Disconnect').evaluate((element) => element.click());
  assert.ok(await button(page, 'Agent connected').isVisible());
  const kept = await page.evaluate(() => JSON.stringify([started.session.transitions(), sessionStorage]));
  assert.match(JSON.stringify(answers), /Notes/);
  assert.doesNotMatch(JSON.stringify(answers) + kept, new RegExp(`${relay.token}|Agent connected`));

  await page.evaluate(() => started.stop({ forget: true }));
  assert.equal(await page.locator('footfall-pairing').count(), 0);
  assert.equal(await page.evaluate(() => localStorage.getItem('footfall:pairing')), null);
});

test('a value that is no address is an error that says what to give', async (t) => {
  const { page } = await openSite(t, '7423');
  await assert.rejects(page.evaluate('Footfall.ready'), /not a relay's address.*ws:\/\//);
});

test("what the demo prints takes an MCP client to its first action, as the README's steps say", async (t) => {
  const demo = spawn(process.execPath, [fileURLToPath(new URL('../../demo/serve.mjs', import.meta.url))], { env: { PORT: '0' } });
  t.after(() => demo.kill());
  const printed = String(await once(demo.stdout, 'data'));
  const { command, args } = JSON.parse(/\{.*\}/.exec(printed)[0]).mcpServers.footfall;

  // A token and a port of its own keep the test from a relay that the developer is using.
  const env = { FOOTFALL_TOKEN: crypto.randomUUID() };
  const transport = new StdioClientTransport({ command, args: [...args, '--port', '0'], cwd: tmpdir(), env, stderr: 'pipe' });
  const client = new Client({ name: 'newcomer', version: '1' });
  t.after(() => client.close());
  const [log] = await Promise.all([once(transport.stderr, 'data'), client.connect(transport)]);
  const tokenCommand = /node .* token/.exec(printed.split('\n').findLast(Boolean))[0];
  const { stdout } = await promisify(execFile)('sh', ['-c', tokenCommand], { cwd: tmpdir(), env: { ...process.env, ...env } });

  const { page } = await newTab(t);
  await page.goto(/http:\S+/.exec(printed)[0]);
  await button(page, 'Connect an agent').click();
  await page.getByLabel('Relay address').fill(/ws:\/\/[\d.:]+/.exec(log)[0]);
  await page.getByLabel('Pairing token').fill(stdout);
  await page.keyboard.press('Enter');
  await button(page, 'Agent connected').waitFor();
  await client.callTool({ name: 'do_action', arguments: { action: 'add', instance: 'mug' } });
  assert.equal(await page.textContent('#cart-count'), '1');
});
