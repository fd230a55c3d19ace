// Who allows exploring, with the tag.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { callTool, shelfPages, star, toolsOf, writesOf } from '../support/shelf.mjs';

const { open, newTab } = useChromium(['--enable-features=WebMCP']);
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

test('WebMCP lists the tools only where it is not off, and reading allows no use', async (t) => {
  const listed = async (page) => (await toolsOf(page)).filter((name) => ['read_page', 'use_control', 'go_to'].includes(name)).sort();
  const off = await open(t, shelfPages(tag('data-explore="off"')));
  await ready(off.page);
  assert.deepEqual(await listed(off.page), []);
  const { page } = await open(t, shelfPages(tag('data-explore="read"')));
  await ready(page);
  assert.deepEqual(await listed(page), ['go_to', 'read_page', 'use_control']);
  assert.equal(await star(page, 'Emma', { confirm: true }), 'rejected');
});

async function openShelf(t, attributes = 'data-explore') {
  const { page, server } = await open(t, shelfPages(tag(attributes)));
  await ready(page);
  const visit = async (path, tab = page) => {
    await tab.goto(server.origin + path);
    await ready(tab);
  };
  return { page, visit, writes: writesOf(page), press: (name, tab = page) => tab.getByRole('button', { name }).first().click() };
}

test('the card names the control, its record and the values, and hides a secret', async (t) => {
  const { page, writes, press } = await openShelf(t);
  const card = page.getByRole('dialog', { name: 'Requests for approval' });
  const shoot = async (name, width) => {
    await page.setViewportSize({ width, height: 720 });
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}-${width}.png` });
  };
  await star(page, 'Ulysses');
  assert.match(await card.innerText(), /Click the button “Star”\s+Ulysses/);
  await shoot('use-row', 1100);
  await press('Decline');

  const lend = { role: 'button', name: 'Lend', fields: JSON.stringify({ Borrower: '<b>Ada</b>', Password: 'open-sesame' }) };
  assert.equal((await callTool(page, 'use_control', lend)).judgment, 'needs-confirm');
  const words = await card.innerText();
  assert.match(words, /Fill in 2 fields, then click the button “Lend”.*Borrower\s+<b>Ada<\/b>\s+Password\s+hidden/s);
  assert.doesNotMatch(words, /sesame/);
  await shoot('use-form', 400);
  assert.deepEqual(writes, []);
  await press('Approve');
  assert.equal((await callTool(page, 'use_control', { ...lend, confirm: true })).effectStatus, 'performed');
  assert.equal(writes.length, 1);
});

test('"always" takes a person, outlasts the page, covers one control and can be withdrawn', async (t) => {
  const { page, visit, writes, press } = await openShelf(t);
  await star(page, 'Emma');
  await page.getByRole('button', { name: 'Always' }).evaluate((button) => button.click());
  const repeated = star(page, 'Emma', { confirm: true });
  assert.equal(await Promise.race([repeated, page.waitForTimeout(1000).then(() => 'waiting')]), 'waiting');
  assert.deepEqual(writes, []);
  await page.getByRole('button', { name: 'Always' }).press('Enter');
  assert.equal(await repeated, 'performed');
  await visit('/attic');
  assert.equal(await star(page, 'Emma'), 'needs-confirm');
  await visit('/');
  assert.equal(await star(page, 'Emma'), 'performed');
  assert.equal(await star(page, 'Ulysses'), 'needs-confirm');
  await press('Withdraw');
  assert.equal(await star(page, 'Emma'), 'needs-confirm');
  assert.equal(writes.length, 2);
  const rows = await page.evaluate(async () => (await Footfall.ready).session.confirms());
  assert.deepEqual(
    rows.filter(({ askId }) => askId.startsWith('permission')).map(({ kind }) => kind),
    ['always-approved', 'used', 'revoked'],
  );
});

test('"everything" holds in every tab for 15 minutes, and ends on signing out', async (t) => {
  const { page, visit, press } = await openShelf(t);
  await star(page, 'Emma');
  await press('15 minutes');
  assert.equal(await star(page, 'Ulysses'), 'performed');
  const { page: other } = await newTab(t);
  await visit('/attic', other);
  await other.getByText(/Allowed until/).waitFor();
  if (process.env.SHOTS) await other.screenshot({ path: `${process.env.SHOTS}/use-permitted.png` });
  assert.equal(await star(other, 'Emma'), 'performed');

  const restart = (minutes, forget) =>
    other.evaluate(
      async ([minutes, forget]) => {
        (globalThis.started ?? (await Footfall.ready)).stop({ forget });
        globalThis.started = await Footfall.start({ explore: 'ask', now: () => Date.now() + minutes * 60_000 });
      },
      [minutes, forget],
    );
  await restart(15, false);
  assert.equal(await star(other, 'Emma'), 'needs-confirm');
  await restart(0, false);
  assert.equal(await star(other, 'Emma'), 'performed');
  await restart(0, true);
  assert.equal(await star(other, 'Emma'), 'needs-confirm');
});

test('"everything" leaves a declared action its own card, which offers nothing more', async (t) => {
  const lend = { does: 'Lend', confirm: true, binding: { kind: 'element', locator: { role: 'button', name: 'Lend' }, actuation: 'click' } };
  const map = JSON.stringify({ id: 'shelf', session: { explore: 'ask' }, pages: { home: { actions: { lend } } } });
  const { page } = await open(t, { ...shelfPages(tag('data-map="/map.json"')), '/map.json': map });
  await ready(page);
  await star(page, 'Emma');
  await page.getByRole('button', { name: '15 minutes' }).click();
  assert.equal((await callTool(page, 'use_control', { role: 'button', name: 'Lend', confirm: true })).judgment, 'needs-confirm');
  await page.getByRole('button', { name: 'Approve' }).waitFor();
  assert.equal(await page.getByRole('button', { name: /Always|15 minutes/ }).count(), 0);
});

test('no write is sent before a yes, however harmless a control looks', async (t) => {
  const send = `onclick="fetch('/write', { method: 'POST' }); return false"`;
  const body = `<form method="post" action="/write"><button aria-expanded="false">More</button></form>
    <form role="search" method="post" action="/write"><input type="search" aria-label="Words"><button>Search</button></form>
    <form role="search" action="/attic"><input type="hidden" name="do" value="delete"><button>Find</button></form>
    <div role="menu"><div role="menuitem" tabindex="0" ${send}>Pin</div></div>
    <a href="#" ${send}>Hash</a> <a href="/attic" data-turbo-method="post" ${send}>Turbo</a> <a href="/attic?do=logout">Leave</a>
    <a href="#notes" ${send}>Notes</a><h2 id="notes">Below</h2>`;
  const { page } = await open(t, { ...shelfPages(), '/': html(tag('data-explore') + body) });
  await ready(page);
  const writes = writesOf(page);
  const uses = ['More', 'Search', 'Find', 'Pin', 'Hash', 'Turbo', 'Leave'].map((name) => ({ name }));
  for (const use of [...uses, { name: 'Words', gesture: 'press', input: 'emma' }]) {
    assert.equal((await callTool(page, 'use_control', use)).judgment, 'needs-confirm', use.name);
    await page.getByRole('button', { name: 'Decline' }).press('Enter');
  }
  assert.equal((await callTool(page, 'use_control', { name: 'Notes' })).ok, true);
  await page.waitForURL(/#notes$/);
  assert.deepEqual(writes, []);
});

test('a permission as format 1 stores it holds, and its note keeps no control from the agent', async (t) => {
  const corner = `<button style="position: fixed; left: 40px; bottom: 30px" onclick="fetch('/write', { method: 'POST' })">Star</button>`;
  const { page } = await open(t, { ...shelfPages(), '/': html(tag('data-explore') + corner) });
  const permission = { id: 'permission-a#2', action: 'a', at: Date.now(), control: '', says: 'Everything', record: '', page: '' };
  const stored = JSON.stringify({ format: 1, permissions: [permission] });
  await page.evaluate((stored) => localStorage.setItem('footfall:site#permissions', stored), stored);
  await page.reload();
  await ready(page);
  await page.getByText(/Allowed until/).waitFor();
  assert.equal((await callTool(page, 'use_control', { name: 'Star' })).effectStatus, 'performed');
});
