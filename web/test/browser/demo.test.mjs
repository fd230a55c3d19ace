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
  const entries = page.getByLabel('History').locator('li');
  let seen = 0;

  const demo = {
    page,
    complaints,
    cards: page.getByRole('region', { name: 'Waiting for your answer' }).getByRole('article'),
    answerButton: (name) => page.getByRole('button', { name, exact: true }),
    ordersPlaced: () => page.evaluate(() => session.transitions().filter(({ id }) => id.startsWith('checkout.place-order')).length),
    click: (name, role = 'button') => page.locator('#shop').getByRole(role, { name, exact: true }).click(),
    fire: (does) => page.getByRole('button', { name: `Fire as agent: ${does}` }).click(),
    async tryAnyway(does) {
      await page.getByLabel('Not on offer right now').selectOption({ label: does });
      await page.getByRole('button', { name: 'Try anyway' }).click();
    },
    async offers() {
      await page.locator('.offers li').first().waitFor();
      return page.locator('.offers .does').allTextContents();
    },
    /** Waits for the history to gain one entry for each pattern and to come to rest, then checks their text, oldest first. */
    async expectEntry(...patterns) {
      seen += patterns.length;
      await entries.nth(seen - 1).waitFor({ state: 'attached' });
      await entries.first().and(page.locator(':not([data-status=waiting])')).waitFor({ state: 'attached' });
      assert.equal(await entries.count(), seen);
      for (const [at, pattern] of patterns.toReversed().entries()) {
        assert.match((await entries.nth(at).locator('> *').allTextContents()).join(' | '), pattern);
      }
    },
    async perform(...steps) {
      for (const does of steps) {
        await demo.fire(does);
        await demo.expectEntry(new RegExp(`^Agent \\| ${does}.* \\| performed \\| Verified`));
      }
    },
    async askToOrder() {
      await demo.fire('Place the order');
      await demo.expectEntry(refused('APPROVAL_REQUIRED'), ASKED);
    },
  };
  return demo;
}

const TO_CHECKOUT = ['Add the stoneware mug', 'Open the cart', 'Go to checkout'];
const ASKED = /^Agent \| Place the order \| asked/;
const APPROVED = /^Person \| Place the order \| approved/;
const DECLINED = /^Person \| Place the order \| declined/;
const ORDERED = /^Agent \| Place the order \| performed \| Verified/;
const refused = (code) => new RegExp(`^Agent \\| Place the order \\| refused \\| Nothing ran.*${code}$`);

describe('the demo', () => {
  test('a person shops, and each gesture is verified against the page', async (t) => {
    const { page, complaints, click, offers, expectEntry } = await openDemo(t);
    assert.ok((await offers()).includes('Add the stoneware mug to the cart'));

    await click('Check delivery date');
    await expectEntry(/^Person \| Check the delivery date \| performed \| Verified/);
    assert.ok(await page.getByText(/^Arrives \w+day$/).isVisible());
    await click('Join the newsletter');
    await expectEntry(/^Person \| Join the newsletter \| refused \| .*not on the page.*VERIFY_FAILED/);

    await click('Add to cart: Stoneware mug');
    await expectEntry(/^Person \| Add the stoneware mug to the cart \| performed \| Verified/);
    assert.ok(!(await offers()).includes('Add the stoneware mug to the cart'));
    await click('Cart', 'link');
    await expectEntry(/^Person \| Open the cart \| performed \| Verified/);
    await click('Go to checkout');
    await expectEntry(/^Person \| Go to checkout \| performed \| Verified/);
    await page.locator('#write-note').pressSequentially('For Sam');
    await page.keyboard.press('Tab');
    await expectEntry(/^Person \| Write a gift note \| performed \| {"note":"For Sam"}/);
    await page.keyboard.press('Enter');
    await expectEntry(/^Person \| Place the order \| performed \| Verified/);
    assert.match(await page.locator('#receipt').innerText(), /Stoneware mug · \$24\s+For Sam/);

    await page.goBack();
    await expectEntry(/Move to the cart \| noted/);
    assert.deepEqual(await offers(), ['Open the catalogue']);
    assert.deepEqual(complaints, []);
  });

  test('an agent shops, is told why when it is refused, and has its text shown as text', async (t) => {
    const { page, complaints, fire, tryAnyway, offers, expectEntry, perform, askToOrder, cards, answerButton } = await openDemo(t);
    await fire('Check the delivery date');
    await expectEntry(/^Agent \| Check the delivery date \| performed \| Verified/);
    await fire('Join the newsletter');
    await expectEntry(/^Agent \| Join the newsletter \| refused \| .*VERIFY_FAILED/);
    await tryAnyway('Place the order');
    await expectEntry(/^Agent \| Place the order \| refused \| .*from the checkout, and this is the catalogue.*NOT_ON_NODE/);

    await fire('Open the cart');
    await expectEntry(/^Agent \| Open the cart \| performed/);
    await tryAnyway('Go to checkout');
    await expectEntry(/^Agent \| Go to checkout \| refused \| .*cartCount must be above 0, and is 0.*GUARD_FAILED/);

    await perform('Open the catalogue', 'Add the reading lamp', 'Add the pour-over kettle', 'Open the cart', 'Remove the reading lamp');
    assert.deepEqual(await offers(), ['Go to checkout', 'Remove the pour-over kettle', 'Open the catalogue']);
    await fire('Go to checkout');
    await expectEntry(/^Agent \| Go to checkout \| performed \| Verified/);

    await page.getByLabel('Write a gift note: note').pressSequentially('<i>Love</i> &amp; tea');
    await fire('Write a gift note');
    await expectEntry(/^Agent \| Write a gift note \| performed \| {"note":"<i>Love<\/i> &amp; tea"}/);
    await askToOrder();
    assert.match(await cards.innerText(), /Place the order\s+cart\s+Pour-over kettle · \$68\s+note\s+<i>Love<\/i> &amp; tea/);
    await answerButton('Approve').click();
    await expectEntry(APPROVED, ORDERED);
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

  test('runs once after a yes, and again only after a person has acted in the shop', async (t) => {
    const { page, cards, answerButton, click, fire, perform, askToOrder, expectEntry, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    await askToOrder();
    await askToOrder();
    assert.equal(await cards.count(), 1);
    assert.equal(await ordersPlaced(), 0);
    await answerButton('Approve').click();
    await expectEntry(APPROVED, ORDERED);
    assert.deepEqual(await answers(page), ['approved in page']);
    assert.equal(await cards.count(), 0);

    // Each of these is a real click, but in the panel.
    await perform('Open the catalogue', ...TO_CHECKOUT);
    await fire('Place the order');
    await expectEntry(refused('DUPLICATE_EXECUTION'));
    await page.evaluate(() => session.confirmAsk('checkout.place-order'));
    await answerButton('Approve').click();
    await fire('Place the order');
    await expectEntry(ASKED, APPROVED, refused('DUPLICATE_EXECUTION'));
    assert.equal(await cards.count(), 0);
    assert.equal(await ordersPlaced(), 1);

    await click('Cart', 'link');
    await expectEntry(/^Person \| Open the cart \| performed/);
    await perform('Go to checkout');
    await askToOrder();
    await answerButton('Approve').press('Enter');
    await expectEntry(APPROVED, ORDERED);
    assert.equal(await ordersPlaced(), 2);
  });

  test('is refused after a no, until a new ask gets a yes', async (t) => {
    const { page, cards, answerButton, fire, perform, askToOrder, expectEntry, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    await askToOrder();
    await answerButton('Decline').click();
    await expectEntry(DECLINED, refused('APPROVAL_DECLINED'));
    await fire('Place the order');
    await expectEntry(refused('APPROVAL_DECLINED'));
    assert.deepEqual(await answers(page), ['declined in page']);
    assert.equal(await cards.count(), 0);
    assert.equal(await ordersPlaced(), 0);

    await page.getByRole('button', { name: 'Ask again: Place the order' }).click();
    await answerButton('Approve').click();
    await expectEntry(ASKED, APPROVED, ORDERED);
  });

  test('takes no answer from a script, or from an agent that passes one on', async (t) => {
    const { page, cards, answerButton, perform, askToOrder, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    await askToOrder();
    for (const name of ['Approve', 'Decline']) await answerButton(name).evaluate((button) => button.click());
    await page.evaluate(() => session.declineConfirm('checkout.place-order', { principal: 'agent' }));
    assert.deepEqual(await answers(page), []);
    assert.equal(await cards.count(), 1);
    assert.equal(await ordersPlaced(), 0);
    await answerButton('Approve').click();
    await page.locator('#receipt').waitFor();
  });

  test("shows another agent's ask, and leaves the firing to that agent", async (t) => {
    const { page, cards, answerButton, perform, expectEntry, ordersPlaced } = await openDemo(t);
    await perform(...TO_CHECKOUT);
    const { askId } = await page.evaluate(() => session.confirmAsk('checkout.place-order'));
    assert.match(await cards.innerText(), /Place the order\s+cart\s+Stoneware mug · \$24/);
    await answerButton('Approve').click();
    await expectEntry(ASKED, APPROVED);
    assert.equal(await ordersPlaced(), 0);

    await page.evaluate((askId) => void session.fire('checkout.place-order', { source: 'agent', askId }), askId);
    await expectEntry(ORDERED);
  });

  test('holds a yes to the cart that the person saw', async (t) => {
    const { page, cards, answerButton, perform, expectEntry } = await openDemo(t);
    await perform('Add the stoneware mug');
    const { askId } = await page.evaluate(() => session.confirmAsk('checkout.place-order'));
    await expectEntry(ASKED);
    await perform('Add the reading lamp');
    assert.match(await cards.innerText(), /Stoneware mug, Reading lamp · \$119/);
    await answerButton('Approve').click();
    await expectEntry(APPROVED);

    await perform('Add the pour-over kettle', 'Open the cart', 'Go to checkout');
    await page.evaluate((askId) => void session.fire('checkout.place-order', { source: 'agent', askId }), askId);
    await expectEntry(refused('APPROVAL_STALE'));
  });

  test('shows each ask with its input as text, and a double click answers only one', async (t) => {
    const { page, cards, answerButton, offers } = await openDemo(t);
    await offers();
    await page.evaluate(() => {
      for (const note of ['<b>one</b>', '<b>two</b>']) session.confirmAsk('checkout.write-note', { input: { note } });
    });
    assert.equal(await cards.count(), 2);
    await answerButton('Approve').first().dblclick();
    assert.deepEqual(await answers(page), ['approved in page']);
    assert.match(await cards.innerText(), /Write a gift note\s+with\s+{"note":"<b>two<\/b>"}/);
  });

  test('keeps an ask in view on a narrow screen', async (t) => {
    const { page, answerButton, offers } = await openDemo(t);
    await page.setViewportSize({ width: 375, height: 667 });
    await offers();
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
