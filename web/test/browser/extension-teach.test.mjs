import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { switchOn, useExtension } from '../support/extension.mjs';
import { eventually } from '../support/relay.mjs';
import { serve } from '../support/server.mjs';
import { toolsOf } from '../support/shelf.mjs';
import { gardenMap, gardenPages, teachView } from '../support/teaching.mjs';
import { todoPages } from '../support/todomvc.mjs';

const { asExtension, contentWorld, newTab, openSite, pair, request, stopWorker } = useExtension(['--enable-features=WebMCP']);

const outcome = ({ effectStatus, verifyHeld }) => [effectStatus, verifyHeld];
const VERIFIED = ['performed', true];

async function teachIn(site) {
  const panel = await site.openPanel();
  await panel.setViewportSize({ width: 360, height: 800 });
  const view = teachView(panel);
  await view.turnTo('Teach');
  return { panel, view };
}

test('TodoMVC is taught under a strict policy, an MCP client then operates it, and the map works with the tag', async (t) => {
  const site = await openSite(t, todoPages('vanillajs', { 'content-security-policy': "script-src 'self'" }));
  const { page, origin, ask } = site;
  const { panel, view } = await teachIn(site);
  await view.turnTo('Site');
  await switchOn(panel, origin);
  await view.press('Teach this site');
  await view.press('Start teaching', 'Watching you use the site');

  const drafted = async () => (await ask({ ask: 'taught' })).drafts.filter(({ kind }) => kind === 'action');
  const checked = (count) => eventually(drafted, (drafts) => drafts.filter(({ check }) => check).length === count);
  await page.locator('#new-todo').pressSequentially('Feed the quokka');
  await page.keyboard.press('Enter');
  await checked(1);
  await page.locator('#todo-list li').hover();
  await page.locator('.destroy').click();
  const [add, remove] = await checked(2);
  assert.equal((await site.view()).site.map, undefined, 'nothing is served before it is accepted');
  await view.press('Stop teaching', 'Show it how');
  for (const [{ id }, name] of [
    [add, 'add'],
    [remove, 'delete'],
  ]) {
    await view.press(new RegExp(`^Edit ${id}:`));
    await panel.getByLabel('Name', { exact: true }).fill(name);
    await panel.getByLabel('Needs my yes').uncheck();
    await view.looksRight(`panel-${name}`);
    await view.press('Save and accept', `Accepted ${name}.`);
    await view.button(new RegExp(`^Try .*${name}$`)).waitFor();
  }

  const { act } = await pair(t, panel);
  assert.deepEqual(outcome(await act('add', { input: 'Tea' })), VERIFIED);
  assert.deepEqual(outcome(await act('add', { input: 'Rice' })), VERIFIED);
  const [instance] = await eventually(
    async () => (await ask({ ask: 'actions' })).find(({ id }) => id.endsWith('.delete')).instances,
    (keys) => keys?.length === 2,
  );
  assert.deepEqual(outcome(await act('delete', { instance })), VERIFIED);
  assert.deepEqual(await page.locator('#todo-list label').allTextContents(), ['Rice']);

  await view.turnTo('Teach');
  const exported = await view.exported();
  assert.doesNotMatch(exported, /quokka/i);
  const pages = todoPages('vanillajs');
  const tagged = String(pages['/'].body).replace('</head>', '<script src="/dist/footfall.js" data-map="/map.json"></script></head>');
  const server = await serve({ ...pages, '/': tagged, '/map.json': exported });
  t.after(server.close);
  const withTag = await newTab(t, server.origin);
  const added = await withTag.evaluate(async () => {
    const { port } = await Footfall.ready;
    const { name } = port.tools().find((tool) => tool.name.endsWith('do_action'));
    const { effectStatus, verifyHeld } = await port.whenSettled(port.call(name, { action: 'add', input: 'Tea' }).transitionId);
    return [effectStatus, verifyHeld];
  });
  assert.deepEqual(added, VERIFIED);
});

test('with no map and no exploring, teaching outlasts a load and a stopped worker, and offers nothing until the panel accepts', async (t) => {
  const site = await openSite(t, gardenPages());
  const { page, origin, tab, ask, reaches } = site;
  await site.switchOn();
  await request('setExplore', { origin, explore: 'off' });
  await reaches('unmapped');
  const { view } = await teachIn(site);
  await view.press('Start teaching', 'Watching you use the site');
  await page.click('#water');
  await page.getByRole('link', { name: 'Shed' }).click();
  await page.waitForURL('**/shed');
  await view.button(/^Accept .*water$/).waitFor();
  await ask({ ask: 'elements', id: 'none' });
  await stopWorker();
  await page.getByRole('button', { name: 'Sweep' }).click();
  await view.button(/^Accept .*sweep$/).waitFor();
  await view.looksRight('panel-drafts');

  const { drafts } = await ask({ ask: 'taught' });
  const edit = { edit: 'accept', drafts: drafts.map(({ key }) => ({ key })) };
  const message = { name: 'ask', request: { tab, origin, graph: 'site', question: { ask: 'edit', edit } } };
  const world = await contentWorld(page);
  await world.evaluate(`chrome.runtime.sendMessage(${JSON.stringify(message)}).catch(() => {})`);
  assert.equal((await site.view()).state, 'unmapped');
  assert.deepEqual(await toolsOf(page), []);

  await view.press(/^Accept .*sweep$/, 'Accepted');
  await reaches('serving');
  assert.equal((await site.view()).site.map.actions, 1);
  await eventually(async () => (await toolsOf(page)).includes('do_action'));
  await view.press('Undo', 'Undone.');
  await reaches('unmapped');

  await request('switchSite', { origin, on: false });
  await eventually(
    async () =>
      !Object.keys(await asExtension(() => chrome.storage.session.get(null)))
        .join()
        .includes('lessons'),
  );
});

test('an edit keeps the history, the receipts and the pairing', async (t) => {
  const site = await openSite(t, gardenPages(), gardenMap);
  const { act } = await pair(t);
  assert.equal((await act('water')).effectStatus, 'performed');
  const { view } = await teachIn(site);
  await view.press(/^Edit home.sow/);
  await view.press('Delete', 'Deleted home.sow.');
  assert.equal((await act('water')).reason, 'DUPLICATE_EXECUTION');
  assert.equal((await act('sow', { input: { plant: 'Kale', bed: 'North' } })).ok, false);
  assert.equal((await site.fires()).length, 1);
});

test('a map that was taught with the first format opens whole, works, and is changed only where it is edited', async (t) => {
  const stored = JSON.parse(readFileSync(new URL('../support/extension-taught-1.json', import.meta.url), 'utf8'));
  const site = await openSite(t, todoPages('vanillajs'), gardenMap);
  await asExtension((items) => chrome.storage.local.set(items), { [`site:${site.origin}`]: stored });
  await stopWorker();
  await site.page.reload();
  await site.reaches('serving');
  const { panel, view } = await teachIn(site);
  for (const id of ['home.add', 'home.todoList.toggle', 'home.todoList.delete']) await view.button(`Try ${id}`).waitFor();
  assert.equal(JSON.stringify(JSON.parse(await view.exported())), stored.map);
  const { act } = await pair(t);
  assert.deepEqual(outcome(await act('add', { input: 'Tea' })), VERIFIED);

  await view.press(/^Edit home.todoList.delete/);
  await panel.getByLabel('What it does').fill('Delete a task');
  await view.press('Save', 'Saved delete.');
  const expected = JSON.parse(stored.map);
  expected.pages.home.areas.todoList.actions.delete.does = 'Delete a task';
  assert.equal(JSON.stringify(JSON.parse(await view.exported())), JSON.stringify(expected));
});
