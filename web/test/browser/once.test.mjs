// A map's `once`, across the tabs of an origin.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/chromium.mjs';
import { eventually } from '../support/relay.mjs';
import { serve } from '../support/server.mjs';
import { ordersIn, tillMap, tillPage } from '../support/till.mjs';

let browser;
let server;
before(async () => {
  browser = await launchChromium(['--host-resolver-rules=MAP till.test 127.0.0.1', '--no-proxy-server']);
  const tag = '<script src="/dist/footfall.js" data-map="/map.json"></script>';
  server = await serve({ '/': tillPage(tag), '/map.json': JSON.stringify(tillMap) });
});
after(async () => {
  await browser?.close();
  server?.close();
});

async function openTabs(t, count, origin = server.origin) {
  const context = await browser.newContext();
  t.after(() => context.close());
  const pages = [];
  while (pages.length < count) {
    const page = await context.newPage();
    await page.goto(origin);
    await page.evaluate(async () => void (await Footfall.ready));
    pages.push(page);
  }
  return pages;
}

/** Orders at the given time, and gives the refusal or else the settlement. */
const order = (page, at = 0) =>
  page.evaluate(
    async (at) => {
      const { port, session } = await Footfall.ready;
      await new Promise((resolve) => setTimeout(resolve, at - Date.now()));
      const answer = await port.call('till_do_action', { action: 'order' });
      if (!answer.ok) return answer;
      const { effectStatus, error } = await session.settlementOf(answer.transitionId);
      return { effectStatus, reason: error?.reason };
    },
    Math.max(at, Date.now()),
  );
const approve = (page, { askId }) => page.evaluate(async (id) => (await Footfall.ready).session.approveAsk(id, { by: 'Ada' }).ok, askId);

test('tabs that order in the same instant order once, on an insecure origin too', async (t) => {
  const pages = await openTabs(t, 3, server.origin.replace('127.0.0.1', 'till.test'));
  assert.equal(await pages[0].evaluate('isSecureContext'), false);
  const at = Date.now() + 500;
  const answers = await Promise.all(pages.map((page) => order(page, at)));
  assert.equal(answers.filter(({ effectStatus }) => effectStatus === 'performed').length, 1, JSON.stringify(answers));
  assert.equal(await ordersIn(...pages), 1);
});

test('a tab whose localStorage does not show the receipt is stopped all the same', async (t) => {
  const [first, second] = await openTabs(t, 2);
  await order(first);
  await first.evaluate('localStorage.clear()');
  await eventually(() => second.evaluate('localStorage.length === 0'));
  assert.deepEqual(await order(second), { effectStatus: 'refused', reason: 'DUPLICATE_EXECUTION' });
  assert.equal((await order(second)).receipts.repeat.otherTab, true);
  assert.equal(await ordersIn(first, second), 1);
});

test("a person's order is put to them in another tab, one yes allows one repeat, and forget erases", async (t) => {
  const [first, second, third] = await openTabs(t, 3);
  await first.click('#order');
  await eventually(() => second.evaluate("Object.values(localStorage).join().includes('performed')"));
  const asked = await order(second);
  assert.deepEqual({ ...asked.receipts.repeat, at: 0 }, { at: 0, by: 'user', effectStatus: 'performed', otherTab: true });
  assert.equal(await approve(second, asked), true);
  assert.equal((await order(second)).effectStatus, 'performed');
  assert.equal((await order(second)).reason, 'DUPLICATE_EXECUTION');
  await second.getByRole('button', { name: 'Help' }).click();
  assert.equal((await order(second)).receipts.repeat.by, 'agent');
  assert.equal(await ordersIn(first, second), 2);

  await first.evaluate(async () => (await Footfall.ready).stop({ forget: true }));
  await eventually(() => third.evaluate(async () => localStorage.length + (await indexedDB.databases()).length === 0));
  assert.equal((await order(third)).effectStatus, 'performed');
});
