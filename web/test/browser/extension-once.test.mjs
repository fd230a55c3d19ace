import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useExtension } from '../support/extension.mjs';
import { eventually } from '../support/relay.mjs';
import { ordersIn, tillMap, tillPage } from '../support/till.mjs';

const { asExtension, openSite, openTab, pair, request, stopWorker } = useExtension();

const shared = async () => Object.keys(await asExtension(() => chrome.storage.local.get(null))).filter((key) => key.startsWith('receipt '));

test("a site's tabs order once between them, until the site is forgotten", async (t) => {
  const site = await openSite(t, { '/': tillPage() }, tillMap);
  const { origin } = site;
  const second = await openTab(t, `${origin}/`);
  await second.reaches('serving');
  const { call } = await pair(t);
  const listed = (count, besides = []) =>
    eventually(
      async () => (await call('list_tabs')).tabs.filter(({ tab }) => besides.every((other) => other.tab !== tab)),
      (tabs) => tabs.length === count,
    );
  const order = ({ tab }) => call('do_action', { action: 'order', tab });

  const firstTwo = await listed(2);
  await Promise.all(firstTwo.map(order));
  assert.equal(await ordersIn(site.page, second.page), 1);
  assert.equal((await shared()).length, 1);
  assert.equal(await site.page.evaluate(async () => localStorage.length + (await indexedDB.databases()).length), 0);

  await second.page.close();
  await site.page.goto('about:blank');
  await request('switchSite', { origin, on: false });
  await stopWorker();
  const third = await openTab(t, `${origin}/`);
  await asExtension((pattern) => chrome.permissions.request({ origins: [pattern] }), `${origin}/*`);
  await request('switchSite', { origin, on: true });
  await third.reaches('serving');
  const [tab] = await listed(1, firstTwo);
  const { receipts } = await order(tab);
  assert.deepEqual([receipts.repeat.by, receipts.repeat.otherTab], ['agent', true]);

  const panel = await third.openPanel();
  await panel.getByRole('tab', { name: 'Approvals' }).click();
  await panel.getByRole('button', { name: 'Approve' }).last().click();
  await eventually(
    () => third.ask({ ask: 'overview' }),
    ({ waiting }) => waiting === 0,
  );
  await third.page.bringToFront();
  await order(tab);
  assert.equal((await order(tab)).ok, false);
  assert.equal(await ordersIn(third.page), 1);

  await request('forgetSite', { origin });
  assert.deepEqual(await shared(), []);
});
