// The extension's tools on Chromium's own document.modelContext, called by a script of the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bankMap, bankPages } from '../support/bank.mjs';
import { useExtension } from '../support/extension.mjs';
import { html } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';

const { openSite, request, stopWorker } = useExtension(['--enable-features=WebMCP']);

const listed = (page) => page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
const offers = (page, count) =>
  eventually(
    () => listed(page),
    (names) => names.length === count,
  );
const call = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name.endsWith(name));
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    [name, input],
  );

test('a caller is the agent, and only the panel approves', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page } = site;
  await offers(page, 9);
  assert.equal((await call(page, 'do_action', { action: 'star', instance: 'Bo', source: 'user' })).effectStatus, 'performed');
  assert.equal((await site.fires())[0].cause.principal, 'agent');

  const pay = () => call(page, 'do_action', { action: 'pay', input: '{"amount":"30","code":"x"}', confirm: true });
  assert.equal((await pay()).judgment, 'needs-confirm');
  assert.equal((await pay()).judgment, 'needs-confirm');
  assert.equal(await page.textContent('#balance'), '100');
  const panel = await site.openPanel();
  await panel.getByRole('tab', { name: 'Approvals' }).click();
  await panel.getByRole('button', { name: 'Approve' }).last().click();
  await eventually(async () => (await site.ask({ ask: 'overview' })).waiting === 0);
  assert.equal((await pay()).effectStatus, 'performed');
  assert.equal(await page.textContent('#balance'), '70');
});

test('the tools outlast a stopped worker and a load, and go when the site is switched off', async (t) => {
  const { page, origin } = await openSite(t, bankPages(), bankMap);
  await offers(page, 9);
  await stopWorker();
  await eventually(async () => (await call(page, 'whats_here')).youAreOn === 'account');
  await page.goto(`${origin}/statement`);
  await offers(page, 9);
  assert.equal((await call(page, 'whats_here')).youAreOn, 'statement');
  await request('switchSite', { origin, on: false });
  await offers(page, 0);
});

test('a page that publishes its own tools gets their names', async (t) => {
  const site = await openSite(t, { '/': html('<script src="/dist/footfall.js"></script>') }, bankMap);
  await offers(site.page, 9);
  await site.page.evaluate(async () => {
    await Footfall.ready;
    Footfall.publishWebMCP(Footfall.buildNavigationGraph('bank', { pages: { own: {} } }).createSession());
  });
  await site.reaches('native');
  await offers(site.page, 6);
  assert.equal((await call(site.page, 'whats_here')).youAreOn, 'own');
});

test('every row and all of a long text can be reached', async (t) => {
  const rows = Array.from({ length: 300 }, (_, i) => `<li><b>row ${i}</b><i>note-${i}.</i><button>Star</button>`).join('');
  const story = Array.from({ length: 1500 }, (_, i) => `語${i}`).join(' ');
  const map = structuredClone(bankMap);
  map.pages.account.areas.payees.shows = { note: { text: { selector: 'i' } } };
  const { page } = await openSite(t, { '/': html(`<meta charset=utf-8><h1 id=balance>${story}</h1><ul>${rows}</ul>`) }, map);
  await offers(page, 9);
  const found = await call(page, 'whats_here', { find: 'note-299.' });
  assert.deepEqual(found.pageText, { 'account.payees': { 'row 299': { note: 'note-299.' } } });

  const seen = { keys: [], text: '', notes: {} };
  let { more } = await call(page, 'whats_here');
  while (more) {
    const look = await call(page, 'whats_here', { from: (more.rows ?? more.pageText).from });
    seen.keys.push(...(look.rows?.['account.payees'] ?? []));
    seen.text += look.pageText?.account?.balance ?? '';
    Object.assign(seen.notes, look.pageText?.['account.payees']);
    more = look.more;
  }
  assert.deepEqual([seen.keys.length, Object.keys(seen.notes).length, seen.text.length], [300, 300, story.length]);
  assert.equal(seen.text, story);
});
