// Who allows exploring, with the tag.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { callTool, shelfPages } from '../support/shelf.mjs';

const { open } = useChromium(['--enable-features=WebMCP']);
const tag = (attributes) => `<script src="/dist/footfall.js" ${attributes}></script>`;
const ready = (page) => page.evaluate(() => Footfall.ready.then(() => 'ready', String));

test('with no map the session is whole, and tells where it is and what the person did', async (t) => {
  const { page } = await open(t, shelfPages(tag('data-explore data-relay data-inspect')));
  const logged = [];
  page.on('console', (message) => logged.push(message.text()));
  assert.equal(await ready(page), 'ready');
  await page.getByRole('button', { name: 'Connect an agent' }).waitFor();
  await page.getByRole('button', { name: 'Star' }).first().click();
  await page.getByRole('link', { name: 'Attic' }).click();
  await page.waitForURL('**/attic');
  await ready(page);
  const { address, personLastUsed } = await callTool(page, 'whats_here');
  assert.match(address, /\/attic$/);
  assert.deepEqual(personLastUsed, ['click button "Star"', 'click link "Attic"']);
  assert.deepEqual(logged, []);
  assert.deepEqual(await page.evaluate(async () => (await Footfall.ready).session.gaps()), []);
});

test('a mistyped level starts nothing, and says what is allowed', async (t) => {
  const { page } = await open(t, shelfPages(tag('data-explore="fre"')));
  assert.match(await ready(page), /explore.*"off".*"read".*"ask".*"free"/);
  const map = { id: 'a', session: { explore: true }, pages: { home: {} } };
  assert.match(await page.evaluate((map) => Footfall.start({ map }).catch(String), map), /session\.explore/);
  assert.match(await page.evaluate(() => Footfall.start({}).catch(String)), /needs a "map".*or "explore"/);
});

test("'ask' enforces approval whatever the map says", async (t) => {
  const { page } = await open(t, { '/': html(SCRIPT_TAG) });
  const map = { id: 'a', session: { requireHumanApproval: false }, pages: { home: {} } };
  assert.equal(
    await page.evaluate(async (map) => (await Footfall.start({ map, explore: 'ask' })).session.requiresHumanApproval, map),
    true,
  );
});
