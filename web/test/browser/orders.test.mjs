// The server-rendered example, operated by an agent across real page loads.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { launchChromium } from '../support/chromium.mjs';
import { eventually, startRelay } from '../support/relay.mjs';

const root = fileURLToPath(new URL('../../../', import.meta.url));
const ORDER = { customer: 'Lin', item: 'Mug', quantity: 2 };
const folder = mkdtempSync(join(tmpdir(), 'footfall-orders-'));
const program = join(folder, 'orders');
let browser;

before(async () => {
  await promisify(execFile)('go', ['build', '-o', program, './web/examples/orders'], { cwd: root });
  browser = await launchChromium(['--enable-features=WebMCP']);
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Starts a server and opens one of its pages, with an agent on WebMCP. */
async function openDesk(t, path, { delay = '0s', prepare } = {}) {
  const server = spawn(program, ['-port', '0', '-delay', delay], { cwd: root });
  t.after(() => server.kill());
  const [origin] = /http:\/\/[\d.:]+/.exec((await once(server.stdout, 'data'))[0]);
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => /^footfall/.test(message.text()) && !/APPROVAL_/.test(message.text()) && complaints.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await prepare?.(page);
  await page.goto(origin + path, { waitUntil: 'commit' });

  // Playwright loses track of a page that comes back from the cache, so scripts go through the protocol.
  const cdp = await page.context().newCDPSession(page);
  async function run(script, argument) {
    const expression = `(${script})(${JSON.stringify(argument)})`;
    const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }
  const call = (name, input = {}) =>
    run(
      async ([name, input]) => {
        await Footfall.ready;
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === `desk_${name}`);
        return JSON.parse(await document.modelContext.executeTool(tool, input));
      },
      [name, input],
    );
  const arrive = (path) =>
    eventually(
      () => run(() => Footfall.ready.then(() => !globalThis.left && location.pathname)).catch(() => undefined),
      (at) => at === path,
    );
  const desk = {
    page,
    origin,
    run,
    call,
    arrive,
    approve: () => page.getByRole('button', { name: 'Approve' }).click(),
    countOrders: async () => (await (await fetch(`${origin}/orders`)).text()).split('data-id').length - 1,
    /** Performs an action that loads a page, and asks there what came of it. The first answer may be lost to the load. */
    async travel(input, path) {
      await run(() => {
        globalThis.left = true;
        addEventListener('pageshow', () => delete globalThis.left);
      });
      const answer = await call('do_action', input).catch(() => {});
      assert.notEqual(answer?.ok, false, JSON.stringify(answer));
      await arrive(path);
      const { lastFire } = await call('whats_here');
      return eventually(
        () => call('did_it_work', { transitionId: lastFire }),
        ({ settled }) => settled,
      );
    },
    async approved(input, path) {
      assert.equal((await call('do_action', input)).judgment, 'needs-confirm');
      await desk.approve();
      return desk.travel({ ...input, confirm: true }, path);
    },
    retry: async (input = ORDER) => (await call('do_action', { action: 'place', input, confirm: true })).reason,
  };
  return desk;
}

const outcome = ({ effectStatus, verifyHeld }) => ({ effectStatus, verifyHeld });
const VERIFIED = { effectStatus: 'performed', verifyHeld: true };

for (const delay of ['0s', '3s']) {
  test(`an order that takes ${delay} is confirmed on the next page, and never placed twice`, async (t) => {
    const desk = await openDesk(t, '/orders/new', { delay });
    await desk.arrive('/orders/new');
    await desk.run(() => (globalThis.firstDocument = true));
    const placed = await desk.approved({ action: 'place', input: ORDER }, '/orders/3');
    assert.deepEqual({ ...outcome(placed), arrival: placed.arrival }, { ...VERIFIED, arrival: 'observed' });

    const go = async (move, path) => {
      await desk.run(move).catch(() => {});
      await desk.arrive(path);
    };
    await go(() => history.back(), '/orders/new');
    assert.equal(await desk.run(() => globalThis.firstDocument), true, 'the form came from the back-forward cache');
    assert.equal(await desk.retry(), 'DUPLICATE_EXECUTION');
    await go(() => history.forward(), '/orders/3');
    await go(() => history.back(), '/orders/new');
    assert.equal(await desk.retry(), 'DUPLICATE_EXECUTION');
    await go(() => Reflect.set(globalThis, 'left', true) && location.reload(), '/orders/new');
    assert.equal(await desk.retry(), 'DUPLICATE_EXECUTION');

    await desk.travel({ action: 'showOrders' }, '/orders');
    await desk.travel({ action: 'startOrder' }, '/orders/new');
    await desk.run(async () => (await Footfall.ready).session.alwaysApprove('new.place', { by: 'Ada' }));
    assert.equal(await desk.retry(), 'DUPLICATE_EXECUTION');
    assert.equal(await desk.countOrders(), 3);
  });
}

test('one order does not stand in the way of a different one', async (t) => {
  const desk = await openDesk(t, '/orders/new');
  await desk.arrive('/orders/new');
  await desk.approved({ action: 'place', input: ORDER }, '/orders/3');
  await desk.travel({ action: 'startOrder' }, '/orders/new');
  assert.deepEqual(outcome(await desk.approved({ action: 'place', input: { ...ORDER, item: 'Kettle' } }, '/orders/4')), VERIFIED);
});

test('an agent reads the list, is told why the server refused, and corrects its input', async (t) => {
  const desk = await openDesk(t, '/orders');
  await desk.arrive('/orders');
  assert.match(JSON.stringify((await desk.call('whats_here')).pageText), /Ada.*Kettle.*Grace.*Mug/);
  assert.deepEqual(outcome(await desk.travel({ action: 'startOrder' }, '/orders/new')), VERIFIED);

  for (const quantity of [50, 40]) {
    const { effectStatus, errorReason, messages } = await desk.approved({ action: 'place', input: { ...ORDER, quantity } }, '/orders/new');
    assert.deepEqual([effectStatus, errorReason, messages], ['refused', 'APP_REJECTED', ['Only 12 are in stock.']]);
  }
  assert.deepEqual(outcome(await desk.approved({ action: 'place', input: ORDER }, '/orders/3')), VERIFIED);
  assert.equal(await desk.countOrders(), 3);
});

test("a yes on one record's page deletes no other", async (t) => {
  const desk = await openDesk(t, '/orders/1/delete');
  await desk.arrive('/orders/1/delete');
  const { askId } = await desk.call('do_action', { action: 'delete' });
  await desk.approve();
  await desk.travel({ action: 'showOrders' }, '/orders');
  assert.deepEqual(outcome(await desk.travel({ action: 'open', instance: '2' }, '/orders/2')), VERIFIED);
  await desk.travel({ action: 'startDeleting' }, '/orders/2/delete');

  const cited = await desk.run(
    async (askId) => (await Footfall.ready).session.fire('deleting.delete', { source: 'agent', askId }),
    askId.split(':').at(-1),
  );
  assert.equal(cited.reason, 'APPROVAL_REQUIRED');
  assert.equal((await desk.call('did_it_work', { transitionId: askId })).reason, 'ASK_DROPPED');
  assert.equal((await desk.call('do_action', { action: 'delete', confirm: true })).reason, 'APPROVAL_REQUIRED');
  assert.equal(await desk.countOrders(), 2);

  await desk.approve();
  assert.deepEqual(outcome(await desk.travel({ action: 'delete', confirm: true }, '/orders')), VERIFIED);
  assert.deepEqual(await desk.page.locator('td.customer').allTextContents(), ['Ada']);
});

async function placeByHand({ page }) {
  await page.getByLabel('Customer').fill('Lin');
  await page.getByRole('button', { name: 'Place order' }).click();
}

const personsFires = (desk) =>
  desk.run(async () => {
    const { session } = await Footfall.ready;
    const fires = session.transitions().filter(({ cause }) => cause.principal === 'user');
    return Promise.all(fires.map(async ({ id, payload }) => [payload, (await session.settlementOf(id)).effectStatus]));
  });

test("a person's own order is verified on the next page, and keeps an agent from repeating it", async (t) => {
  const desk = await openDesk(t, '/orders/new');
  await desk.arrive('/orders/new');
  await placeByHand(desk);
  await desk.arrive('/orders/3');
  assert.deepEqual(await personsFires(desk), [[{ customer: 'Lin', item: 'Desk lamp', quantity: 1 }, 'performed']]);
  await desk.travel({ action: 'startOrder' }, '/orders/new');
  assert.equal(await desk.retry({ customer: 'Lin', item: 'Desk lamp', quantity: 1 }), 'DUPLICATE_EXECUTION');
});

test('so does an order that leaves its page before the core has come', async (t) => {
  let loads = 0;
  const prepare = (page) => page.route('**/footfall.wasm', (route) => ++loads > 1 && route.continue());
  const desk = await openDesk(t, '/orders/new', { prepare });
  await eventually(() => loads);
  await placeByHand(desk);
  await desk.page.waitForURL(/orders\/3/);
  await desk.arrive('/orders/3');
  assert.equal((await personsFires(desk)).length, 1);
  assert.doesNotMatch(await desk.run(() => JSON.stringify(sessionStorage)), /Lin/);
  await desk.travel({ action: 'startOrder' }, '/orders/new');
  assert.equal(await desk.retry(), 'DUPLICATE_EXECUTION');
});

test('an MCP client keeps its tab across loads, and learns the outcome there', async (t) => {
  const { call, url, token } = await startRelay(t);
  const connect = (pairing) =>
    addEventListener('DOMContentLoaded', async () => Footfall.connectRelay((await Footfall.ready).session, pairing));
  const desk = await openDesk(t, '/orders/new', { prepare: (page) => page.addInitScript(connect, { url, token }) });
  const tabAt = (path) => eventually(async () => (await call('list_tabs')).tabs.find((tab) => tab.url.includes(path))?.tab);
  const tab = await tabAt('/orders/new');

  await call('do_action', { action: 'place', input: ORDER });
  await desk.approve();
  await call('do_action', { action: 'place', input: ORDER, confirm: true });
  assert.equal(await tabAt('/orders/3'), tab);
  const { lastFire } = await call('whats_here');
  assert.deepEqual(outcome(await call('did_it_work', { transitionId: lastFire })), VERIFIED);
  assert.equal(await desk.countOrders(), 3);
});
