import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { useChromium } from '../support/pages.mjs';

const { newTab } = useChromium();

const servers = [];
after(() => {
  for (const server of servers) server.kill();
});

/** Runs the demo's server, and returns the address that it prints. Rejects with its message if it exits instead. */
function startDemo(PORT) {
  const server = spawn(process.execPath, [fileURLToPath(new URL('../../demo/serve.mjs', import.meta.url))], {
    env: { ...process.env, PORT },
  });
  servers.push(server);
  let complaint = '';
  server.stderr.on('data', (text) => {
    complaint += text;
  });
  return new Promise((resolve, reject) => {
    server.stdout.once('data', (text) => resolve(new URL(/http:\S+/.exec(text))));
    server.once('close', () => reject(new Error(complaint)));
  });
}

/** Opens a demo of its own, since a server keeps its cart and an origin its receipts. */
async function openDemo(t, prepare) {
  const address = await startDemo('0');
  const { page } = await newTab(t);
  await prepare?.(page);
  await page.goto(address.href);
  const office = page.frameLocator('#back-office');
  const call = (tool, input) => page.evaluate(async (call) => (await Footfall.ready).port.call(...call), [`shop_${tool}`, input]);

  const demo = {
    page,
    office,
    call,
    click: (name, role = 'button') => page.locator('#shop').getByRole(role, { name, exact: true }).click(),
    approve: () => page.getByRole('button', { name: 'Approve', exact: true }).last().click(),
    expectStored: (what, hasText) => office.locator(`#stored-${what}`, { hasText }).waitFor(),
    setServer: (label) => Promise.all([page.waitForResponse('**/mode/*'), office.getByLabel(label).check()]),
    /** Each fire and each move, as who made it and what it was. */
    history: () =>
      page.evaluate(async () =>
        (await Footfall.ready).session
          .transitions()
          .filter(({ cause, fromNode, toNode }) => cause.affordanceId || (toNode && toNode !== fromNode))
          .map(({ cause, toNode }) => `${cause.principal} ${cause.affordanceId ?? `to ${toNode}`}`),
      ),
    async verdictOf({ transitionId, ...refusal }) {
      assert.ok(transitionId, JSON.stringify(refusal));
      await page.evaluate(async (id) => void (await (await Footfall.ready).port.whenSettled(id)), transitionId);
      const { effectStatus, errorReason } = await call('did_it_work', { transitionId });
      return [effectStatus, errorReason].filter(Boolean).join(' ');
    },
    act: async (action, more) => demo.verdictOf(await call('do_action', { action, ...more })),
    async fillCart(instance) {
      assert.equal(await demo.act('add', { instance }), 'performed');
      for (const action of ['open-cart', 'check-out']) assert.equal(await demo.act(action), 'performed');
    },
    async order(input) {
      assert.equal((await call('do_action', { action: 'place-order', input })).judgment, 'needs-confirm');
      await demo.approve();
      return demo.act('place-order', { input, confirm: true });
    },
  };
  return demo;
}

describe('the demo', () => {
  test('a person shops by keyboard, keeps the focus, and has each step recorded', async (t) => {
    const complaints = [];
    const { page, expectStored, history } = await openDemo(t, (page) => page.on('console', (message) => complaints.push(message.text())));
    const expectFocus = (selector) => page.locator(`${selector}:focus`).waitFor();
    async function press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    }
    await history();
    await page.press('#add-mug', 'Enter');
    await page.getByText('1 in your cart').waitFor();
    await press('Shift+Tab', 'Enter');
    await expectFocus('#cart h1');
    await press('Tab', 'Tab', 'Enter');
    await expectFocus('#checkout h1');
    await press('Tab', ...'Sam', 'Enter');
    await page.locator('#receipt').waitFor();
    await expectFocus('#checkout h1');
    assert.match(await page.innerText('#receipt'), /Stoneware mug · \$24\s+Sam/);
    await expectStored('orders', /^1 /);
    await page.goBack();
    await expectFocus('#cart h1');
    assert.deepEqual(
      (await history()).filter((step) => step.startsWith('user')),
      ['user catalogue.product.add', 'user open-cart', 'user cart.check-out', 'user checkout.place-order', 'user to cart'],
    );
    assert.deepEqual(complaints, []);
  });

  test('a visitor with no agent gets a verdict from Try, and can go on after an unknown one', async (t) => {
    const { page, setServer, expectStored } = await openDemo(t);
    const button = page.getByRole('button', { name: 'Try as agent: Add a product to the cart' });
    const expectTrial = (hasText) => page.locator('.trial', { hasText }).waitFor();
    await setServer('Fails with a 500');
    await button.click();
    await page.getByLabel('Row').selectOption('lamp');
    await button.press('Enter');
    await expectTrial('SERVER_ERROR');
    await setServer('Works');
    await button.press('Enter');
    await expectTrial('OUTCOME_UNKNOWN');
    await page.getByRole('button', { name: 'Look, then try again' }).click();
    await expectTrial('performed');
    await expectStored('cart', 'Reading lamp ·');
  });

  test('each verdict agrees with what the server stored', async (t) => {
    const { act, setServer, expectStored } = await openDemo(t);
    for (const [label, instance, verdict, cart] of [
      ['Refuses', 'mug', 'refused SERVER_REJECTED', /^Empty$/],
      ['Fails with a 500', 'kettle', 'unobservable SERVER_ERROR', /^Empty$/],
      ['Stores, then hangs up', 'lamp', 'unobservable SERVER_ERROR', /^Reading lamp ·/],
      ['Is slow', 'mug', 'performed', /^Reading lamp, Stoneware mug ·/],
    ]) {
      await setServer(label);
      assert.equal(await act('add', { instance }), verdict, label);
      await expectStored('cart', cart);
    }
  });

  test('an agent cannot order again after a reload, until the visitor starts afresh', async (t) => {
    const { page, office, call, act, fillCart, order, expectStored, history } = await openDemo(t);
    await fillCart('mug');
    assert.equal(await order({ note: '<i>Love</i> &amp; tea' }), 'performed');
    assert.equal(await page.textContent('#receipt-note'), '<i>Love</i> &amp; tea');

    await page.reload();
    assert.equal(await act('open-catalogue'), 'performed');
    await fillCart('mug');
    assert.equal((await call('do_action', { action: 'place-order' })).reason, 'DUPLICATE_EXECUTION');
    await expectStored('orders', /^1 /);

    await Promise.all([page.waitForEvent('load'), office.getByRole('button', { name: 'Start afresh' }).click()]);
    await expectStored('orders', 'None');
    assert.deepEqual(await history(), []);
    await fillCart('lamp');
    assert.equal(await order(), 'performed');
  });

  test('an order whose answer was lost is unknown, and is not placed again', async (t) => {
    const { call, fillCart, order, setServer, expectStored } = await openDemo(t);
    await fillCart('mug');
    await setServer('Stores, then hangs up');
    assert.equal(await order(), 'unobservable SERVER_ERROR');
    assert.equal((await call('do_action', { action: 'place-order' })).reason, 'DUPLICATE_EXECUTION');
    await expectStored('orders', /^1 /);
  });

  test('an agent can use what the map lacks, and cannot see the back office', async (t) => {
    const { page, call, approve, verdictOf, expectStored } = await openDemo(t);
    await expectStored('orders', 'None');
    const outline = JSON.stringify(await call('read_page', {}));
    assert.match(outline, /Check delivery date/);
    assert.doesNotMatch(outline, /Stored orders|Start afresh/);
    const use = { name: 'Check delivery date' };
    assert.equal((await call('use_control', use)).judgment, 'needs-confirm');
    await approve();
    assert.equal(await verdictOf(await call('use_control', { ...use, confirm: true })), 'performed');
    assert.match(await page.textContent('#delivery-date'), /^Arrives \w+day$/);
  });

  test("clicks, Back and Forward are the person's while the core loads, and a script's Back is not", async (t) => {
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    const holdCore = (page) => page.route('**/footfall.wasm', (route) => arrival.then(() => route.continue()));
    const { page, click, history } = await openDemo(t, holdCore);
    await click('Add to cart: Stoneware mug');
    await page.getByText('1 in your cart').waitFor();
    await click('Cart', 'link');
    await page.goBack();
    await page.goForward();
    await page.evaluate('history.back()');
    await click('Cart', 'link');
    await page.goBack();
    arrive();
    assert.deepEqual(
      (await history()).filter((step) => step.startsWith('user')),
      ['user catalogue.product.add', 'user open-cart', 'user to catalogue', 'user to cart', 'user open-cart', 'user to catalogue'],
    );
  });

  test('at 400 px the shop has the whole width, and nothing scrolls sideways', async (t) => {
    const { page, office, act, expectStored } = await openDemo(t, (page) => page.setViewportSize({ width: 400, height: 800 }));
    const overflow = (root) => root.scrollWidth - root.clientWidth;
    for (const [action, more] of [['add', { instance: 'kettle' }], ['open-cart'], ['check-out'], ['open-catalogue']]) {
      assert.equal(await act(action, more), 'performed');
      assert.equal(await page.locator('html').evaluate(overflow), 0, action);
      assert.equal((await page.locator('#shop').boundingBox()).width, 400, action);
    }
    await expectStored('cart', 'kettle');
    assert.equal(await office.locator('html').evaluate(overflow), 0);
    const tab = await page.getByRole('button', { name: 'Connect an agent' }).boundingBox();
    const hide = await page.getByRole('button', { name: 'Hide the inspector' }).boundingBox();
    assert.ok(tab.y + tab.height <= hide.y, 'the pairing tab is above the inspector');
  });

  test('the shop works if footfall cannot load', async (t) => {
    const { click, expectStored } = await openDemo(t, (page) => page.route('**/footfall.wasm', (route) => route.fulfill({ status: 404 })));
    await click('Add to cart: Stoneware mug');
    await expectStored('cart', 'Stoneware mug');
  });
});

describe("the demo's server", () => {
  let address;
  before(async () => {
    address = await startDemo('0');
  });

  /** Sends the path as written, which fetch would tidy up first. */
  async function request(path, { hostname, port } = address) {
    const [response] = await once(get({ hostname, port, path, agent: false }), 'response');
    return response.resume();
  }

  test('serves on loopback, under the strict policy', async () => {
    assert.equal(address.hostname, '127.0.0.1');
    assert.match((await request('/?from=test')).headers['content-security-policy'], /(^|; )script-src 'self' 'wasm-unsafe-eval'(;|$)/);
    assert.equal((await request('/dist/footfall.wasm')).headers['content-type'], 'application/wasm');
  });

  test('serves nothing from outside its folders', async () => {
    const outside = 'test/support/app.js';
    for (const path of [
      `/../${outside}`,
      `/dist/../${outside}`,
      `/%2e%2e/${outside}`,
      `/..%2f${encodeURIComponent(outside)}`,
      '/%',
      '/no.js',
    ]) {
      assert.equal((await request(path)).statusCode, 404, path);
    }
  });

  test('stores no order that is faulty, or that comes from another site', async () => {
    const order = async (body, headers) => (await fetch(new URL('api/orders', address), { method: 'POST', body, headers })).status;
    assert.equal(await order('{}'), 409);
    await fetch(new URL('api/cart/mug/1', address), { method: 'PUT' });
    assert.equal(await order('{'), 400);
    assert.equal(await order(JSON.stringify({ note: 'x'.repeat(5000) })), 400);
    assert.equal(await order(JSON.stringify({ note: 'x'.repeat(81) })), 422);
    assert.equal(await order('{}', { origin: 'https://elsewhere.invalid' }), 403);
    assert.equal(await order('{}'), 201);
  });

  test('takes a free port when its usual one is taken', async () => {
    const [first, second] = [await startDemo(''), await startDemo('')];
    assert.notEqual(first.port, second.port);
    assert.equal((await request('/', second)).statusCode, 200);
  });

  test('fails, naming PORT, when the port that was asked for is taken', async (t) => {
    const holder = createServer().listen(0, '127.0.0.1');
    t.after(() => holder.close());
    await once(holder, 'listening');
    await assert.rejects(startDemo(String(holder.address().port)), /PORT=\d+ \(EADDRINUSE\)/);
  });
});
