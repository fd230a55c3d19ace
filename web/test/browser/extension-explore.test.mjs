// Who allows exploring, with the extension.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useExtension } from '../support/extension.mjs';
import { eventually } from '../support/relay.mjs';
import { callTool, shelfPages, star, toolsOf, writesOf } from '../support/shelf.mjs';

const { asExtension, openSite, request, stopWorker } = useExtension(['--enable-features=WebMCP']);
const levelOf = async (site) => (await site.view()).site.explore;

test('a site that is newly on is served with no map, until the person lowers it', async (t) => {
  const site = await openSite(t, shelfPages());
  const { page, origin } = site;
  await site.switchOn();
  assert.equal(await levelOf(site), 'ask');
  await eventually(async () => (await toolsOf(page)).length);
  await page.getByRole('button', { name: 'Star' }).first().click();
  await eventually(async () => (await callTool(page, 'whats_here')).personLastUsed?.[0] === 'click button "Star"');

  const panel = await site.openPanel();
  await panel.getByRole('radio', { name: /^Ask/ }).focus();
  await panel.keyboard.press('ArrowUp');
  await eventually(async () => (await levelOf(site)) === 'read');
  await panel.getByRole('radio', { name: /^Off/ }).click();
  await site.reaches('unmapped');
  await eventually(async () => (await toolsOf(page)).length === 0);
  await assert.rejects(request('setExplore', { origin, explore: 'all' }), /not one of off, read, ask, free/);

  await request('switchSite', { origin, on: false });
  await asExtension((pattern) => chrome.permissions.request({ origins: [pattern] }), `${origin}/*`);
  await request('switchSite', { origin, on: true });
  assert.equal(await levelOf(site), 'off');
});

test('a site that an earlier version switched on stays off, whatever its map says', async (t) => {
  const site = await openSite(t, shelfPages());
  const { page, origin } = site;
  await site.switchOn();
  await asExtension((origin) => chrome.storage.local.set({ [`site:${origin}`]: { format: 1, on: true } }), origin);
  await stopWorker();
  await site.reaches('unmapped');
  const map = { id: 'shelf', session: { explore: 'free' }, pages: { home: { route: '/' } } };
  await request('importMap', { origin, text: JSON.stringify(map), name: 'map.json' });
  await request('switchSite', { origin, on: true });
  await site.reaches('serving');
  assert.equal(await levelOf(site), 'off');
  await eventually(async () => (await toolsOf(page)).length);
  assert.equal((await callTool(page, 'whats_here')).address, undefined);
  assert.ok(!(await toolsOf(page)).includes('read_page'));
});

test('permissions are given and withdrawn in the panel, are kept from the page, and end when the level is lowered', async (t) => {
  const site = await openSite(t, shelfPages());
  const { page, origin } = site;
  await site.switchOn();
  const served = () => eventually(async () => (await callTool(page, 'whats_here').catch(() => ({}))).ok);
  const panel = await site.openPanel();
  await panel.getByRole('tab', { name: 'Approvals' }).click();
  async function allow(name) {
    await served();
    assert.equal(await star(page, 'Emma'), 'needs-confirm');
    await panel.getByRole('button', { name }).waitFor();
    const [record, place] = await Promise.all(['Emma', /^Presses/].map((text) => panel.getByText(text).boundingBox()));
    assert.ok(record.y + record.height <= place.y, 'the record covers what follows it');
    if (process.env.SHOTS) await panel.screenshot({ path: `${process.env.SHOTS}/use-panel.png` });
    await panel.getByRole('button', { name }).press('Enter');
    await panel.getByText(/Always allowed|Allowed until/).waitFor();
    assert.equal(await star(page, 'Emma', { confirm: true }), 'performed');
  }
  await panel.setViewportSize({ width: 400, height: 720 });
  await allow('Always');
  await stopWorker();
  await page.reload();
  await served();
  assert.equal(await star(page, 'Emma'), 'performed');
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await panel.getByRole('button', { name: 'Withdraw' }).press('Enter');
  await panel.getByText('Nothing is waiting').waitFor();

  await allow('15 minutes');
  await request('setExplore', { origin, explore: 'read' });
  await served();
  assert.equal(await star(page, 'Ulysses'), 'rejected');
  await request('setExplore', { origin, explore: 'ask' });
  await served();
  assert.equal(await star(page, 'Ulysses'), 'needs-confirm');
});

test('on a new site with no map, a form is sent once after a yes in the panel, and an address needs none', async (t) => {
  const site = await openSite(t, shelfPages());
  const { page } = site;
  await site.switchOn();
  await eventually(async () => (await callTool(page, 'whats_here').catch(() => ({}))).ok);
  const writes = writesOf(page);
  const [, ref] = /\[(\w+)\] button "Lend"/.exec((await callTool(page, 'read_page')).outline);
  const fields = JSON.stringify({ Borrower: 'Ann', Password: 'hunter2hunter2' });
  const lend = (more) => callTool(page, 'use_control', { ref, fields, ...more });
  assert.equal((await lend()).judgment, 'needs-confirm');
  assert.deepEqual([await page.inputValue('[name=who]'), writes], ['', []]);

  const panel = await site.openPanel();
  await panel.getByRole('tab', { name: 'Approvals' }).click();
  await panel.getByRole('button', { name: 'Approve' }).last().press('Enter');
  await eventually(async () => (await site.ask({ ask: 'overview' })).waiting === 0);
  const done = await lend({ confirm: true });
  assert.equal(done.effectStatus, 'performed');
  assert.match(done.changed ?? done.outline, /Lent\./);
  assert.equal((await lend({ confirm: true })).ok, false);
  assert.equal(writes.length, 1);
  assert.doesNotMatch(JSON.stringify([done, await site.fires()]), /hunter2/);

  await Promise.allSettled([callTool(page, 'go_to', { url: '/attic' }), page.waitForURL('**/attic')]);
  assert.match(page.url(), /\/attic$/);
  await eventually(async () => /Attic/.test((await callTool(page, 'read_page').catch(() => ({}))).outline));
});
