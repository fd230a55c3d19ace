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

let address;
before(async () => {
  address = await startDemo('0');
});

/** Runs in the page after footfall's script, and gives a test the session, as a connected agent would have it. */
function exposeSession() {
  const { prototype } = Footfall.InteractionSession;
  const { registerHandlers } = prototype;
  prototype.registerHandlers = function (options) {
    window.session = this;
    return registerHandlers.call(this, options);
  };
}

async function openDemo(t) {
  const { page } = await newTab(t);
  await page.route('**/footfall.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${await response.text()}\n;(${exposeSession})();` });
  });
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address.href) || complaints.push(`requested ${request.url()}`));
  await page.goto(address.href);
  const turnTo = (name) => page.getByRole('tab', { name }).click();

  const demo = {
    page,
    complaints,
    turnTo,
    cards: page.getByRole('group').filter({ hasText: 'Your approval is needed' }),
    answerButton: (name) => page.getByRole('button', { name, exact: true }),
    ordersPlaced: () => page.evaluate(() => session.transitions().filter(({ id }) => id.startsWith('checkout.place-order')).length),
    click: (name, role = 'button') => page.locator('#shop').getByRole(role, { name, exact: true }).click(),
    expectNewest: (pattern) => page.getByRole('option').first().filter({ hasText: pattern }).waitFor(),
    expectTrial: (pattern) => page.locator('.trial').filter({ hasText: pattern }).waitFor(),
    async fire(does) {
      await turnTo('Actions');
      await page.getByRole('button', { name: `Try as agent: ${does}` }).click();
    },
    async perform(...steps) {
      for (const does of steps) {
        await demo.fire(does);
        await demo.expectTrial(new RegExp(`${does}.* performed .*verify held`));
      }
    },
    async askToOrder() {
      await demo.fire('Place the order');
      await demo.expectTrial(/Place the order It waits for approval/);
      await turnTo('Approvals');
    },
  };
  return demo;
}

/** Runs in the page. The inspector words this refusal as unknown, since a failed check is no proof. */
function newsletterOutcome() {
  const { id } = session.transitions().find(({ cause }) => cause.affordanceId === 'catalogue.subscribe');
  const { effectStatus, error } = session.settlementIfKnown(id);
  return [effectStatus, error.reason];
}

const TO_CHECKOUT = ['Add the stoneware mug', 'Open the cart', 'Go to checkout'];
const ORDERED = /Place the order performed writes observed verify held/;

describe('the demo', () => {
  test('a person shops, and each gesture is verified against the page', async (t) => {
    const { page, complaints, click, turnTo, expectNewest } = await openDemo(t);
    await turnTo('Timeline');
    await click('Check delivery date');
    await expectNewest(/^Person Check the delivery date performed .*verify held/);
    assert.ok(await page.getByText(/^Arrives \w+day$/).isVisible());
    await click('Join the newsletter');
    await expectNewest(/^Person Join the newsletter unknown .*verify failed/);
    assert.deepEqual(await page.evaluate(newsletterOutcome), ['refused', 'VERIFY_FAILED']);

    await click('Add to cart: Stoneware mug');
    await expectNewest(/^Person Add the stoneware mug to the cart performed writes observed verify held/);
    await click('Cart', 'link');
    await expectNewest(/^Person Open the cart performed .*verify held/);
    await click('Go to checkout');
    await expectNewest(/^Person Go to checkout performed .*verify held/);
    await page.locator('#write-note').pressSequentially('For Sam');
    await page.keyboard.press('Tab');
    await expectNewest(/^Person Write a gift note performed writes observed not verified/);
    await page.keyboard.press('Enter');
    await expectNewest(ORDERED);
    assert.match(await page.locator('#receipt').innerText(), /Stoneware mug · \$24\s+For Sam/);

    await page.goBack();
    await expectNewest(/Moved to cart/);
    assert.deepEqual(complaints, []);
  });

  test('an agent shops, is told why when it is refused, and has its text shown as text', async (t) => {
    const { page, complaints, fire, expectTrial, perform, askToOrder, answerButton } = await openDemo(t);
    await fire('Join the newsletter');
    await expectTrial(/Join the newsletter unknown .*VERIFY_FAILED/);
    assert.deepEqual(await page.evaluate(newsletterOutcome), ['refused', 'VERIFY_FAILED']);
    await fire('Place the order');
    await expectTrial(/Place the order nothing ran .*UNKNOWN_ACTION/);
    await perform('Open the cart');
    await fire('Go to checkout');
    await expectTrial(/cartCount must be above 0, and is 0.*UNKNOWN_ACTION/);

    await perform('Open the catalogue', 'Add the reading lamp', 'Add the pour-over kettle', 'Open the cart', 'Remove the reading lamp');
    await perform('Go to checkout');
    await fire('Write a gift note');
    await page.keyboard.type('<i>Love</i> &amp; tea\n');
    await expectTrial(/Write a gift note performed/);
    await askToOrder();
    await answerButton('Approve').click();
    await expectTrial(ORDERED);
    assert.match(await page.locator('#receipt').innerText(), /Pour-over kettle · \$68\s+<i>Love<\/i> &amp; tea/);
    assert.equal(complaints.length, 1);
    assert.match(complaints[0], /^footfall: .*APPROVAL_REQUIRED/);
  });

  test('if footfall cannot load, the panel says why and the shop still works', async (t) => {
    const { page } = await newTab(t);
    await page.route('**/footfall.wasm', (route) => route.fulfill({ status: 404 }));
    await page.goto(address.href);
    assert.match(await page.getByRole('alert').textContent(), /footfall\.wasm was not found/);
    await page.click('#add-mug');
    assert.equal(await page.textContent('#cart-count'), '1');
  });
});

describe("the demo's checkout", () => {
  const answers = (page) => page.evaluate(() => session.confirms().flatMap(({ kind, by, channel }) => (by ? `${kind} in ${channel}` : [])));

  test('runs once for each yes', async (t) => {
    const { page, answerButton, perform, askToOrder, expectTrial, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    await askToOrder();
    assert.equal(await ordersPlaced(), 0);
    await answerButton('Approve').click();
    await expectTrial(ORDERED);
    assert.deepEqual(await answers(page), ['approved in page']);

    await perform('Open the catalogue', ...TO_CHECKOUT);
    await askToOrder();
    assert.equal(await ordersPlaced(), 1);
    await answerButton('Approve').press('Enter');
    await expectTrial(ORDERED);
    assert.equal(await ordersPlaced(), 2);
  });

  test('is refused after a no, until a new ask gets a yes', async (t) => {
    const { page, answerButton, fire, perform, askToOrder, expectTrial, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    await askToOrder();
    await answerButton('Decline').click();
    await expectTrial(/Declined/);
    await fire('Place the order');
    await expectTrial(/APPROVAL_DECLINED/);
    assert.deepEqual(await answers(page), ['declined in page']);
    assert.equal(await ordersPlaced(), 0);

    await answerButton('Ask again').click();
    await answerButton('Review').click();
    await answerButton('Approve').click();
    await expectTrial(ORDERED);
  });

  test("leaves another agent's fire to that agent, and holds the yes to the cart as it was", async (t) => {
    const { page, cards, answerButton, click, perform, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    const { askId } = await page.evaluate(() => session.confirmAsk('checkout.place-order'));
    await answerButton('Review').click();
    await answerButton('Approve').click();
    await cards.waitFor({ state: 'detached' });
    assert.equal(await ordersPlaced(), 0);

    await click('Catalogue', 'link');
    await perform('Add the pour-over kettle', 'Open the cart', 'Go to checkout');
    const reason = await page.evaluate((askId) => session.fire('checkout.place-order', { source: 'agent', askId }).reason, askId);
    assert.equal(reason, 'APPROVAL_STALE');
  });

  test('keeps an ask in view on a narrow screen', async (t) => {
    const { page, answerButton, turnTo } = await openDemo(t);
    await page.setViewportSize({ width: 375, height: 667 });
    await turnTo('Approvals');
    await page.evaluate(() => session.confirmAsk('checkout.place-order'));
    const { x, y, width, height } = await answerButton('Approve').boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    assert.deepEqual(await answers(page), ['approved in page']);
  });
});

describe("the demo's server", () => {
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
