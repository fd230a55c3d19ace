import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchWithExtension } from './chromium.mjs';
import { eventually, startRelay } from './relay.mjs';
import { dist, serve } from './server.mjs';

/** Shares one Chromium, with the built extension, among the tests of the calling file. The panel is opened as a tab. */
export function useExtension(args = []) {
  let context;
  let id;
  /** The browser's own page of extensions, which stands in for the prompt that a headless browser cannot show. */
  let settings;
  /** A page of the extension's, through which a test calls the browser's API. */
  let inside;
  before(async () => {
    context = await launchWithExtension(fileURLToPath(new URL('extension', dist)), args);
    context.setDefaultTimeout(20_000);
    id = new URL((context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'))).url()).host;
    [settings] = context.pages();
    await settings.goto('chrome://extensions');
    inside = await context.newPage();
    await inside.goto(`chrome-extension://${id}/licenses.txt`);
  });
  after(() => context?.close());

  const asExtension = (run, argument) => inside.evaluate(run, argument);
  const allow = (origin) =>
    settings.evaluate(([id, pattern]) => chrome.developerPrivate.addHostPermission(id, pattern), [id, `${origin}/*`]);

  /** Makes one of the panel's requests without the panel. */
  async function request(name, request = {}) {
    const { value, error } = await asExtension((message) => chrome.runtime.sendMessage(message), { name, request });
    if (error) throw new Error(error);
    return value;
  }

  async function newTab(t, address) {
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(address);
    return page;
  }

  /** Opens an address in a tab, with the means to ask the extension about that tab. */
  async function openTab(t, address) {
    const page = await newTab(t, address);
    const { origin } = new URL(address);
    const tab = await asExtension(async () => Math.max(...(await chrome.tabs.query({})).map(({ id }) => id)));
    const view = () => request('view', { tab });
    const ask = async (question) => request('ask', { tab, origin, graph: (await view()).graph, question });
    return {
      page,
      origin,
      tab,
      view,
      ask,
      reaches: (state) => eventually(view, (seen) => seen.state === state),
      openPanel: () => newTab(t, `chrome-extension://${id}/panel.html?tab=${tab}`),
      /** Gives the tab's fires, oldest first, in full. */
      async fires() {
        const { first, next } = await ask({ ask: 'overview' });
        const rows = (await ask({ ask: 'history', first, end: next })).filter(({ cause }) => cause.kind === 'fired');
        return Promise.all(rows.toSorted((a, b) => a.number - b.number).map((row) => ask({ ask: 'record', id: row.id })));
      },
    };
  }

  /** Serves pages, and opens the first. With a map the site is switched on, and has a session unless `state` says otherwise. */
  async function openSite(t, pages, map, state = 'serving') {
    const server = await serve(pages);
    const { origin } = server;
    t.after(async () => {
      server.close();
      await request('forgetSite', { origin });
    });
    const site = await openTab(t, `${origin}/`);
    await allow(origin);
    async function switchOn() {
      await asExtension((pattern) => chrome.permissions.request({ origins: [pattern] }), `${origin}/*`);
      await request('switchSite', { origin, on: true });
      await site.reaches(state);
    }
    if (map) {
      await request('importMap', { origin, text: JSON.stringify(map), name: 'map.json' });
      await switchOn();
    }
    return { ...site, server, switchOn };
  }

  /** Starts a relay, and waits until a tab has connected to it. With a panel, the pairing is done there. */
  async function pair(t, panel) {
    const relay = await startRelay(t);
    t.after(() => request('unpair'));
    if (panel) {
      await panel.getByRole('tab', { name: 'Agent' }).click();
      await panel.getByLabel('Pairing token').fill(relay.token);
      await panel.getByLabel('Address of the relay').fill(relay.url);
      await panel.getByRole('button', { name: 'Connect', exact: true }).click();
    } else await request('pair', { url: relay.url, token: relay.token });
    await eventually(async () => (await relay.call('list_tabs')).tabs.length);

    /** Does an action, and gives its result once it has settled. */
    async function act(action, more) {
      const result = await relay.call('do_action', { action, ...more });
      if (result.effectStatus !== 'pending') return result;
      const ask = () => relay.call('did_it_work', { transitionId: result.transitionId });
      return eventually(ask, ({ effectStatus }) => effectStatus && effectStatus !== 'pending');
    }
    return { ...relay, act };
  }

  /** Stops the worker as the browser does an idle one, and returns once it has stopped. */
  async function stopWorker() {
    const devtools = await context.newCDPSession(inside);
    let stopped = false;
    devtools.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
      stopped ||= versions.some(({ runningStatus }) => runningStatus === 'stopped');
    });
    await devtools.send('ServiceWorker.enable');
    await devtools.send('ServiceWorker.stopAllWorkers');
    await eventually(() => stopped);
    await devtools.detach();
  }

  /** Returns a function that evaluates an expression in the content script's world, as a page that had broken into it could. */
  async function contentWorld(page) {
    const devtools = await context.newCDPSession(page);
    const worlds = [];
    devtools.on('Runtime.executionContextCreated', ({ context }) => worlds.push(context));
    await devtools.send('Runtime.enable');
    const contextId = worlds.find(({ origin }) => origin === `chrome-extension://${id}`)?.id;
    const evaluate = async (expression, options = { returnByValue: true }) => {
      const { result, exceptionDetails } = await devtools.send('Runtime.evaluate', {
        expression,
        contextId,
        awaitPromise: true,
        ...options,
      });
      assert.equal(exceptionDetails, undefined);
      return result.objectId ?? result.value;
    };
    const listeners = async (target) =>
      (await devtools.send('DOMDebugger.getEventListeners', { objectId: await evaluate(target, {}) })).listeners.map(({ type }) => type);
    return contextId && { evaluate, listeners };
  }

  return { asExtension, contentWorld, newTab, openSite, openTab, pair, request, stopWorker, extensionId: () => id };
}

/** Switches the panel's site on by its address. */
export async function switchOn(panel, origin) {
  await panel.getByLabel('Address of the site').fill(origin);
  await panel.getByRole('button', { name: 'Switch on' }).click();
  await panel.getByRole('heading', { name: 'Its map' }).waitFor();
}
