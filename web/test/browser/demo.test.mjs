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

async function openDemo(t) {
  const { page } = await newTab(t);
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address.href) || complaints.push(`requested ${request.url()}`));
  await page.goto(address.href);
  const entries = page.getByRole('list', { name: 'History' }).getByRole('listitem');
  let seen = 0;

  return {
    page,
    complaints,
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
    /** Waits for the history to gain exactly one entry and for that to come to rest, then checks its text. */
    async expectEntry(pattern) {
      await entries.nth(seen++).waitFor();
      await entries.first().and(page.locator(':not([data-status=waiting])')).waitFor();
      assert.equal(await entries.count(), seen);
      assert.match((await entries.first().locator('> *').allTextContents()).join(' | '), pattern);
    },
  };
}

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
    const { page, complaints, fire, tryAnyway, offers, expectEntry } = await openDemo(t);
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

    for (const does of [
      'Open the catalogue',
      'Add the reading lamp',
      'Add the pour-over kettle',
      'Open the cart',
      'Remove the reading lamp',
    ]) {
      await fire(does);
      await expectEntry(new RegExp(`^Agent \\| ${does}.* \\| performed \\| Verified`));
    }
    assert.deepEqual(await offers(), ['Go to checkout', 'Remove the pour-over kettle', 'Open the catalogue']);
    await fire('Go to checkout');
    await expectEntry(/^Agent \| Go to checkout \| performed \| Verified/);

    await page.getByLabel('Write a gift note: note').pressSequentially('<i>Love</i> &amp; tea');
    await fire('Write a gift note');
    await expectEntry(/^Agent \| Write a gift note \| performed \| {"note":"<i>Love<\/i> &amp; tea"}/);
    await fire('Place the order');
    await expectEntry(/^Agent \| Place the order \| performed \| Verified/);
    assert.match(await page.locator('#receipt').innerText(), /Pour-over kettle · \$68\s+<i>Love<\/i> &amp; tea/);
    assert.deepEqual(complaints, []);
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
