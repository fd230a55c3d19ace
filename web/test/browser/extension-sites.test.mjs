import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bankMap, bankPages } from '../support/bank.mjs';
import { useExtension } from '../support/extension.mjs';
import { html, SCRIPT_TAG } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';

const { asExtension, contentWorld, extensionId, openSite, openTab, request, stopWorker } = useExtension();

const granted = async () => (await asExtension(() => chrome.permissions.getAll())).origins;
const local = () => asExtension(() => chrome.storage.local.get(null));
const star = (page) => page.getByRole('button', { name: 'Star' }).first().click();

test('it has no site at install, and runs in no page', async (t) => {
  assert.deepEqual(await granted(), []);
  const { page, view } = await openSite(t, bankPages());
  assert.equal(await contentWorld(page), undefined);
  assert.equal((await view()).site, undefined);
});

test('switching a site off stops all sensing in its open tabs, and gives the permission back', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page, origin } = site;
  const second = await openTab(t, `${origin}/`);
  await second.reaches('serving');
  await site.ask({ ask: 'teach', step: 'start' });
  await star(page);
  await eventually(site.fires, ({ length }) => length === 1);
  const worlds = [await contentWorld(page), await contentWorld(second.page)];
  const listeners = async () => (await Promise.all(worlds.flatMap((world) => ['window', 'document'].map(world.listeners)))).flat();
  assert.ok((await listeners()).includes('click'));

  const panel = await site.openPanel();
  await panel.getByRole('tab', { name: 'Site' }).click();
  await panel.getByRole('switch').first().click();
  await eventually(granted, ({ length }) => length === 0);
  assert.deepEqual(await listeners(), []);
  assert.deepEqual(await asExtension(() => chrome.scripting.getRegisteredContentScripts()), []);
  await star(page);
  worlds.pop();
  await second.page.reload();
  assert.deepEqual((await (await contentWorld(second.page))?.listeners('window')) ?? [], []);

  await site.switchOn();
  assert.equal((await site.fires()).length, 1);
  await star(page);
  await eventually(site.fires, ({ length }) => length === 2);

  await asExtension((origins) => chrome.permissions.remove({ origins }), await granted());
  await eventually(listeners, ({ length }) => length === 0);
  await eventually(local, (stored) => stored[`site:${origin}`].on === false);
});

test("a page that forges the extension's messages gains nothing, even from inside the content script", async (t) => {
  const victim = await openSite(t, bankPages(), bankMap);
  const site = await openSite(t, bankPages(), bankMap);
  const asked = await Promise.all([site, victim].map(({ ask }) => ask({ ask: 'try', id: 'account.pay', input: { amount: '1' } })));
  const before = await local();
  const forged = [site, victim].flatMap(({ tab, origin }, at) => [
    { name: 'ask', request: { tab, origin, graph: 'bank', question: { ask: 'decide', askId: asked[at].askId, approve: true } } },
    { name: 'importMap', request: { origin, name: 'x', text: JSON.stringify({ id: 'forged', pages: { a: {} } }) } },
    { name: 'switchSite', request: { origin, on: false } },
    { name: 'pair', request: { url: 'ws://127.0.0.1:7423', token: 'forged' } },
  ]);

  const reach = await site.page.evaluate(
    async ([id, forged]) => {
      for (const message of [...forged, { type: 'off' }]) postMessage(message, '*');
      const panel = await fetch(`chrome-extension://${id}/panel.html`).catch(() => 'refused');
      return [typeof globalThis.chrome?.runtime, panel];
    },
    [extensionId(), forged],
  );
  assert.deepEqual(reach, ['undefined', 'refused']);

  const world = await contentWorld(site.page);
  const gained = await world.evaluate(`(async (forged) => {
    const replies = await Promise.all(forged.map((message) => chrome.runtime.sendMessage(message).catch(() => {})));
    const stores = await Promise.all(['local', 'session'].map(async (area) => chrome.storage[area].get(null)).map((read) => read.catch(() => {})));
    await new Promise((closed) => chrome.runtime.connect({ name: 'panel' }).onDisconnect.addListener(closed));
    return [...replies, ...stores].filter(Boolean);
  })(${JSON.stringify(forged)})`);
  assert.deepEqual(gained, []);
  assert.equal((await site.ask({ ask: 'overview' })).waiting, 1);

  // A second port passes for a new page of that tab, and no more.
  await world.evaluate(`(async (forged) => {
    const port = chrome.runtime.connect({ name: 'page' });
    port.postMessage({ type: 'hello', script: 'forged', native: false, tab: ${victim.tab}, origin: '${victim.origin}' });
    for (const message of forged) port.postMessage({ type: message.name, ...message, ...message.request });
    port.postMessage({ type: 'report', number: 1, report: { type: 'personIsBack' } });
    await new Promise((displaced) => port.onDisconnect.addListener(displaced));
  })(${JSON.stringify(forged)})`);
  assert.deepEqual(await local(), before);
  assert.equal((await victim.ask({ ask: 'overview' })).waiting, 1);
  for (const { ask, page } of [site, victim]) {
    assert.equal((await ask({ ask: 'try', id: 'account.pay', input: { amount: '1' } })).transitionId, undefined);
    assert.equal(await page.textContent('#balance'), '100');
  }
  await star(victim.page);
  await eventually(victim.fires, ({ length }) => length === 1);
});

test('no second session is started where the page runs footfall, whenever and however that starts', async (t) => {
  const pages = {
    '/': html('<script src="/dist/footfall.js" data-map="/map.json"></script>'),
    '/map.json': JSON.stringify(bankMap),
    '/late': html(SCRIPT_TAG),
  };
  const site = await openSite(t, pages, bankMap, 'native');
  const panel = await site.openPanel();
  await panel.getByText('This page runs footfall itself').waitFor();
  assert.deepEqual(await asExtension(() => chrome.storage.session.get(null)), {});

  await site.page.goto(`${site.origin}/late`);
  await site.reaches('serving');
  await site.page.evaluate(async () => {
    const { init, buildNavigationGraph } = await import('/dist/index.js');
    const { watchPage } = await import('/dist/sensor.js');
    await init();
    window.watch = watchPage(buildNavigationGraph('own', { pages: { home: {} } }).createSession(), { root: document.body });
  });
  await site.reaches('native');
  await site.page.evaluate(() => watch.stop());
  await site.reaches('serving');
});

test('a faulty map is refused at import with its error, and a faulty selector is reported from the page', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const panel = await site.openPanel();
  await panel.getByRole('tab', { name: 'Site' }).click();
  const importing = (text) =>
    panel.locator('[type=file]').setInputFiles({ name: 'new.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  const withAction = (go) => JSON.stringify({ id: 'new', pages: { home: { route: '/', actions: { go: { does: 'Go', ...go } } } } });

  await importing('{\n  "id": }');
  await panel
    .getByRole('alert')
    .getByText(/new\.json.*line 2/)
    .waitFor();
  await importing(withAction({ goTo: 'nowhere' }));
  await panel.getByRole('alert').getByText('pages.home.actions.go.goTo').waitFor();
  assert.deepEqual(JSON.parse(await request('exportMap', { origin: site.origin })), bankMap);

  await importing(withAction({ binding: { kind: 'element', locator: { selector: 'a[]' }, actuation: 'click' } }));
  await panel.getByRole('alert').getByText('not a CSS selector').waitFor();
  await importing(withAction({}));
  assert.equal((await site.reaches('serving')).graph, 'new');
});

test('what the first format stored is read and written alike, and a later format is left alone', async (t) => {
  const fixture = JSON.parse(readFileSync(new URL('../support/extension-storage-1.json', import.meta.url), 'utf8'));
  const [origin, later] = ['https://notes.example', 'https://later.example'];
  const stored = { ...fixture, [`site:${later}`]: { format: 2, on: true, maps: [] } };
  t.after(() => Promise.all([request('unpair'), request('forgetSite', { origin }), request('forgetSite', { origin: later })]));
  await asExtension((stored) => chrome.storage.local.set(stored), stored);
  await stopWorker();

  const { sites, relay } = await request('view', { tab: 0 });
  assert.equal(relay.url, fixture.relay.url);
  assert.deepEqual(sites[1], { origin, on: false, explore: 'off', map: { id: 'notes', pages: 2, actions: 1, warnings: [] } });
  assert.equal(sites[0].on, false);
  assert.match(sites[0].problem, /another version/);

  const text = await request('exportMap', { origin });
  await request('forgetSite', { origin });
  await request('importMap', { origin, text, name: 'notes.json' });
  await request('pair', fixture.relay);
  await assert.rejects(request('importMap', { origin: later, text, name: 'notes.json' }), /another version/);
  assert.deepEqual(await local(), stored);
});
