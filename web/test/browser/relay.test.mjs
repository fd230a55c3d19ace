import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterEach, beforeEach, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../support/chromium.mjs';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';
import { serve } from '../support/server.mjs';

const { newTab, open } = useChromium(['--enable-features=WebMCP']);

describe('an agent in the demo', () => {
  let server;
  let address;
  // A server for each test, since an origin remembers its pairing.
  beforeEach(async () => {
    server = spawn(process.execPath, [fileURLToPath(new URL('../../demo/serve.mjs', import.meta.url))], { env: { PORT: '0' } });
    [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  });
  afterEach(() => server.kill());

  async function openDemo(t) {
    const { page } = await newTab(t);
    await page.goto(address);
    return page;
  }

  const connected = (page) => page.getByRole('button', { name: 'Agent connected' }).waitFor();

  async function pair(page, { url, token }) {
    await page.getByRole('button', { name: 'Connect an agent' }).click();
    await page.getByLabel('Relay address').fill(url);
    await page.getByLabel('Pairing token').fill(token);
    await page.keyboard.press('Enter');
    await connected(page);
    return page;
  }

  /** The same for every transport. `call` takes a tool's bare name. */
  async function goShopping(page, call) {
    async function attempt(action, more) {
      const { transitionId, ...answer } = await call('do_action', { action, ...more });
      assert.ok(transitionId, JSON.stringify(answer));
      return eventually(
        () => call('did_it_work', { transitionId }),
        ({ settled }) => settled,
      );
    }
    async function perform(...actions) {
      for (const action of actions) assert.equal((await attempt(action)).effectStatus, 'performed', action);
    }

    async function add(instance) {
      assert.equal((await attempt('add', { instance })).effectStatus, 'performed', instance);
    }

    const here = await call('whats_here', {});
    assert.equal(here.youAreOn, 'catalogue');
    assert.ok(here.actions.some(({ action }) => action === 'catalogue.product.add'));
    await add('mug');
    await add('lamp');
    await perform('open-cart', 'check-out');
    assert.equal(await page.textContent('#cart-count'), '2');

    const held = await call('do_action', { action: 'place-order' });
    assert.equal(held.judgment, 'needs-confirm');
    assert.ok(await page.isHidden('#receipt'));
    await page.getByRole('button', { name: 'Approve', exact: true }).last().click();
    const order = await attempt('place-order', { confirm: true });
    assert.deepEqual([order.effectStatus, order.verifyHeld], ['performed', true]);
    assert.match(await page.innerText('#receipt'), /Stoneware mug, Reading lamp/);

    await perform('open-catalogue');
    const dead = await attempt('subscribe');
    assert.deepEqual([dead.effectStatus, dead.verifyHeld], ['refused', false]);

    await add('kettle');
    await perform('open-cart', 'check-out');
    assert.equal((await call('do_action', { action: 'place-order', confirm: true })).reason, 'DUPLICATE_EXECUTION');
    assert.equal(await page.textContent('#cart-count'), '1');
  }

  test('shops through the relay', async (t) => {
    const relay = await startRelay(t);
    await goShopping(await pair(await openDemo(t), relay), relay.call);
  });

  test('shops through WebMCP', async (t) => {
    const page = await openDemo(t);
    await eventually(() =>
      page.evaluate(async () => (await document.modelContext.getTools()).some(({ name }) => name === 'shop_report_gap')),
    );
    const execute = async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((listed) => listed.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    };
    await goShopping(page, (name, input) => page.evaluate(execute, [`shop_${name}`, input]));
  });

  test('drives two tabs independently', async (t) => {
    const relay = await startRelay(t);
    const pages = [await pair(await openDemo(t), relay), await openDemo(t)];
    await connected(pages[1]);
    const [first, second] = (await relay.call('list_tabs')).tabs.map(({ tab }) => tab);
    await Promise.all([
      relay.call('do_action', { tab: first, action: 'add', instance: 'mug' }),
      relay.call('do_action', { tab: second, action: 'open-cart' }),
    ]);
    assert.deepEqual(await Promise.all(pages.map((page) => page.textContent('#cart-count'))), ['1', '0']);
    await pages[1].evaluate(() => Object.assign(document, { title: 'Second' }).title);
    assert.deepEqual((await relay.call('list_tabs')).tabs, [
      { tab: first, title: await pages[0].title(), url: address, graph: 'shop' },
      { tab: second, title: 'Second', url: `${address}#/cart`, graph: 'shop' },
    ]);
  });
});

describe('a tab', () => {
  /** Runs in the page. */
  async function app(pairing) {
    await Footfall.ready;
    const actions = { wait: { does: 'Wait for ever' }, leave: { does: 'Go to the next page' } };
    const session = Footfall.buildNavigationGraph('app', { pages: { home: { actions } } }).createSession();
    const handlers = {
      wait: () => new Promise(() => console.log('waiting')),
      leave: () => new Promise(() => location.assign('/next')),
    };
    session.registerActions('home', { handlers });
    Footfall.connectRelay(session, { ...pairing, settleWithinMs: 5000, onStatus: (status) => Object.assign(window, { relay: status }) });
  }

  function pagesFor({ url, token }, headers) {
    const page = { body: html(`${SCRIPT_TAG}<script>(${app})(${JSON.stringify({ url, token })})</script>`), headers };
    return { '/': page, '/next': page };
  }

  const idOf = async (page) => (await page.waitForFunction(() => window.relay?.tab)).jsonValue();

  test('keeps its id across loads, and its duplicate gets another', async (t) => {
    const relay = await startRelay(t);
    const { page } = await open(t, pagesFor(relay));
    const id = await idOf(page);
    await page.reload();
    assert.equal(await idOf(page), id);

    // Like duplicating the tab, this copies its sessionStorage.
    const [copy] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void window.open('/'))]);
    t.after(() => copy.close());
    const copyId = await idOf(copy);
    assert.notEqual(copyId, id);
    await Promise.all([page.reload(), copy.reload()]);
    assert.deepEqual([await idOf(page), await idOf(copy)], [id, copyId]);
  });

  test('answers an action that leaves the page, and the next call reaches the next page', async (t) => {
    const relay = await startRelay(t);
    const { page, server } = await open(t, pagesFor(relay));
    const tab = await idOf(page);
    const left = await relay.call('do_action', { action: 'leave' });
    assert.deepEqual([left.did, left.effectStatus], ['home.leave', 'pending']);
    assert.deepEqual((await relay.call('list_tabs')).tabs, [{ tab, title: 'Test', url: `${server.origin}/next`, graph: 'app' }]);
  });

  test('is waited for while a slow page loads', async (t) => {
    const relay = await startRelay(t);
    const pages = pagesFor(relay);
    const pairing = JSON.stringify({ url: relay.url, token: relay.token });
    const slow = { body: html(`${SCRIPT_TAG}<script>setTimeout(${app}, 7000, ${pairing})</script>`) };
    const { page, server } = await open(t, { ...pages, '/slow': slow });
    await idOf(page);
    await page.goto(`${server.origin}/slow`);
    assert.equal((await relay.call('whats_here')).youAreOn, 'home');
  });

  test('that closes in mid-call gives an answer', async (t) => {
    const relay = await startRelay(t);
    const { page } = await open(t, pagesFor(relay));
    await idOf(page);
    const running = page.waitForEvent('console', (message) => message.text() === 'waiting');
    const [answer] = await Promise.all([relay.call('do_action', { action: 'wait' }), running.then(() => page.close())]);
    assert.match(answer.transitionId, /^t\w{8}:home\.wait/);
    assert.match(answer.cutShort, /cut short/);
    assert.equal((await relay.call('whats_here')).reason, 'NO_TAB');
  });

  test('comes back from the back-forward cache with its id and its session', async (t) => {
    const relay = await startRelay(t);
    const server = await serve(pagesFor(relay));
    t.after(server.close);
    const browser = await launchChromium();
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(server.origin);
    const tab = await idOf(page);
    const { transitionId } = await relay.call('do_action', { action: 'leave' });
    await page.waitForURL('**/next');
    assert.equal(await idOf(page), tab);
    await page.evaluate(() => history.back());
    await eventually(
      () => relay.call('whats_here', { tab }),
      ({ lastFire }) => lastFire === transitionId,
    );
    assert.deepEqual(
      (await relay.call('list_tabs')).tabs.map((row) => [row.tab, row.url]),
      [[tab, `${server.origin}/`]],
    );
  });

  test('works where storage is blocked', async (t) => {
    const relay = await startRelay(t);
    const server = await serve(pagesFor(relay));
    t.after(server.close);
    const { page } = await newTab(t);
    await page.addInitScript(() => {
      Object.defineProperty(window, 'sessionStorage', {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    });
    await page.goto(server.origin);
    await idOf(page);
    await page.reload();
    assert.equal((await relay.call('whats_here', { tab: await idOf(page) })).youAreOn, 'home');
  });

  test('names connect-src when its policy blocks the relay', async (t) => {
    const relay = await startRelay(t);
    const { page } = await open(t, pagesFor(relay, { 'content-security-policy': "connect-src 'self'" }));
    assert.match(await (await page.waitForFunction(() => window.relay?.message)).jsonValue(), /connect-src/);
  });
});
