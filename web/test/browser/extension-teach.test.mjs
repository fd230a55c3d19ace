import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { switchOn, useExtension } from '../support/extension.mjs';
import { html } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';
import { serve } from '../support/server.mjs';
import { todoPages } from '../support/todomvc.mjs';

const { asExtension, newTab, openSite, pair, request, stopWorker } = useExtension();

const outcome = ({ effectStatus, verifyHeld }) => [effectStatus, verifyHeld];
const VERIFIED = ['performed', true];

test('TodoMVC is taught under a strict policy, an MCP client then operates it, and the map works with the tag', async (t) => {
  const { page, origin, view, openPanel } = await openSite(t, todoPages('vanillajs', { 'content-security-policy': "script-src 'self'" }));
  const panel = await openPanel();
  await switchOn(panel, origin);
  await panel.getByRole('button', { name: 'Teach this site' }).click();
  await panel.getByRole('button', { name: 'Start teaching' }).click();
  await panel.getByText('Watching you use the site').waitFor();

  const checked = (count) => eventually(view, ({ teaching }) => teaching.proposals.filter(({ check }) => check).length === count);
  await page.locator('#new-todo').pressSequentially('Feed the quokka');
  await page.keyboard.press('Enter');
  await checked(1);
  await page.locator('.toggle').click();
  await checked(2);
  await page.locator('#todo-list li').hover();
  await page.locator('.destroy').click();
  await checked(3);
  assert.equal((await view()).site.map, undefined, 'nothing is served before the review');
  assert.doesNotMatch(JSON.stringify(await asExtension(() => chrome.storage.session.get(null))), /quokka/i);

  await panel.getByRole('button', { name: 'Review' }).click();
  await panel.getByText('The text of #todo-count changes').waitFor();
  for (const [at, name] of ['add', 'toggle', 'delete'].entries()) {
    const form = panel.getByRole('group').nth(at);
    await form.getByLabel('Name', { exact: true }).fill(name);
    await form.getByLabel('Risky').uncheck();
  }
  await panel.getByRole('button', { name: 'Save 3 actions' }).click();
  await panel.getByText('3 actions saved').waitFor();

  const { act, call } = await pair(t, panel);
  const titles = () => page.locator('#todo-list label').allTextContents();
  assert.deepEqual(outcome(await act('add', { input: 'Tea' })), VERIFIED);
  assert.deepEqual(outcome(await act('add', { input: 'Rice' })), VERIFIED);
  const rows = Object.entries((await call('whats_here')).pageText['home.todoList']);
  const keyOf = (title) => rows.find(([, { text }]) => text === title)[0];
  assert.deepEqual(outcome(await act('toggle', { instance: keyOf('Rice') })), VERIFIED);
  assert.deepEqual(await page.locator('.completed label').allTextContents(), ['Rice']);
  assert.deepEqual(outcome(await act('delete', { instance: keyOf('Tea') })), VERIFIED);
  assert.deepEqual(await titles(), ['Rice']);

  await panel.getByRole('tab', { name: 'Site' }).click();
  const [file] = await Promise.all([panel.waitForEvent('download'), panel.getByRole('button', { name: 'Export' }).click()]);
  const exported = readFileSync(await file.path(), 'utf8');
  assert.doesNotMatch(exported, /quokka/i);

  const pages = todoPages('vanillajs');
  const tagged = String(pages['/'].body).replace('</head>', '<script src="/dist/footfall.js" data-map="/map.json"></script></head>');
  const server = await serve({ ...pages, '/': tagged, '/map.json': exported });
  t.after(server.close);
  const withTag = await newTab(t, server.origin);
  const results = await withTag.evaluate(async () => {
    const { port } = await Footfall.ready;
    const { name } = port.tools().find((tool) => tool.name.endsWith('do_action'));
    const act = (call) => port.whenSettled(port.call(name, call).transitionId);
    const added = await act({ action: 'add', input: 'Tea' });
    const instance = document.querySelector('#todo-list li').dataset.id;
    const settled = [added, await act({ action: 'toggle', instance }), await act({ action: 'delete', instance })];
    return settled.map(({ effectStatus, verifyHeld }) => [effectStatus, verifyHeld]);
  });
  assert.deepEqual(results, [VERIFIED, VERIFIED, VERIFIED]);
});

test('lessons keep their order across a page load and a stopped worker, and only what is kept joins the earlier map', async (t) => {
  const earlier = { does: 'Ring', binding: { kind: 'element', locator: { selector: '#ring' }, actuation: 'click' } };
  const { page, origin, tab, view, ask, reaches } = await openSite(
    t,
    {
      '/': html('<button id="ring">Ring</button><button id="like">Like</button><a href="/cart">Cart</a>'),
      '/cart': html('<button onclick="this.className = \'done\'">Empty</button>'),
    },
    { id: 'shop', pages: { home: { route: '/', actions: { ring: earlier } } } },
  );
  const proposals = (count) =>
    eventually(
      async () => (await view()).teaching.proposals,
      ({ length }) => length === count,
    );
  await request('teach', { tab, origin, step: 'record' });
  await page.click('#like');
  await page.click('a');
  await page.waitForURL('**/cart');
  await eventually(
    () => ask({ ask: 'overview' }),
    ({ page }) => page === '/cart',
  );
  await stopWorker();
  await page.click('button');
  const all = await proposals(3);
  assert.deepEqual(
    all.map(({ name, page }) => `${name} ${page}`),
    ['like /', 'cart /', 'empty /cart'],
  );

  await request('teach', { tab, origin, step: 'pause' });
  await request('saveLessons', { tab, origin, reviews: [{ ...all[2], risky: true, verify: false }] });
  await reaches('serving');
  const actions = (await ask({ ask: 'map' })).flatMap(({ actions }) => actions.map(({ id, highEffect }) => [id, highEffect === true]));
  assert.deepEqual(actions, [
    ['home.ring', false],
    ['cart.empty', true],
  ]);
});
