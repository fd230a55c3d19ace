import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bankMap, bankPages } from '../support/bank.mjs';
import { useExtension } from '../support/extension.mjs';
import { eventually } from '../support/relay.mjs';

const { asExtension, openSite, pair, stopWorker } = useExtension();

const summary = ({ cause, instance, verifyHeld }) =>
  [cause.principal, cause.affordanceId.split('.').at(-1), instance, verifyHeld].filter(Boolean).join(' ');
const settled = (site, count) =>
  eventually(site.fires, (fires) => fires.length >= count && fires.every(({ effectStatus }) => effectStatus && effectStatus !== 'pending'));
const stored = async () => JSON.stringify(await asExtension(() => chrome.storage.session.get(null)));

test("a person's gestures are verified against the page as it was, with their secrets left out", async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page } = site;
  await page.getByRole('button', { name: 'Star' }).last().click();
  await page.getByLabel('Amount').pressSequentially('30');
  await page.getByLabel('Code').pressSequentially('hunter2');
  await page.getByRole('button', { name: 'Pay' }).click();
  await page.evaluate(() => document.querySelector('li button').click());

  const fires = await settled(site, 2);
  assert.deepEqual(fires.map(summary), ['user star Bo true', 'user pay true']);
  assert.deepEqual(fires[1].payload, { amount: '30', code: '[REDACTED]' });
  assert.doesNotMatch(await stored(), /hunter2/);
});

test("a high-effect action waits for the panel's Approve, which is bound to what the page showed", async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page, tab } = site;
  const { act } = await pair(t);
  const pay = (amount) => act('pay', { input: { amount, code: 'hunter2' }, confirm: true });
  const panel = await site.openPanel();
  async function approve() {
    await panel.getByRole('tab', { name: 'Approvals' }).click();
    const waiting = async () => (await site.ask({ ask: 'overview' })).waiting;
    const before = await waiting();
    await panel.getByRole('button', { name: 'Approve' }).last().click();
    await eventually(waiting, (count) => count < before);
  }

  assert.equal((await pay('30')).judgment, 'needs-confirm');
  assert.equal((await pay('30')).judgment, 'needs-confirm');
  assert.equal(await page.textContent('#balance'), '100');
  assert.equal(await page.locator('[data-footfall-ui]').count(), 0, 'the page has no card to press');
  const badge = () => asExtension((tabId) => chrome.action.getBadgeText({ tabId }), tab);
  assert.equal(await badge(), '1');
  const [{ receipts }] = await site.ask({ ask: 'asks' });
  assert.match(JSON.stringify(receipts), /"balance":"100"/);

  await approve();
  assert.equal((await pay('30')).verifyHeld, true);
  assert.equal(await page.textContent('#balance'), '70');
  assert.equal(await page.inputValue('#code'), 'hunter2');
  assert.doesNotMatch(await stored(), /hunter2/);
  assert.match(await stored(), /the person at the side panel.*extension|extension.*the person at the side panel/);

  await pay('5');
  await approve();
  await page.evaluate(() => balance.replaceChildren('7000'));
  assert.equal((await pay('5')).ok, false);
  assert.equal(await page.textContent('#balance'), '7000');

  await pay('6');
  await stopWorker();
  await eventually(badge, (text) => text === '');
  assert.equal((await pay('6')).judgment, 'needs-confirm', 'an ask that went with the worker is put again');
});

test('a worker that is stopped in mid-run, and a new page, lose no history and no once-receipt', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page } = site;
  const { act, call } = await pair(t);
  const [{ tab }] = (await call('list_tabs')).tabs;
  const claims = () => page.evaluate(() => sessionStorage.claims);
  await act('star', { instance: 'Ada' });

  const cutOff = call('do_action', { action: 'bonus' });
  await eventually(stored, (text) => text.includes('POST'));
  await stopWorker();
  assert.match((await cutOff).cutShort, /cut short/);
  const { lastFire } = await call('whats_here', { tab });
  const outcome = () => call('did_it_work', { transitionId: lastFire.transitionId ?? lastFire });
  const early = await Promise.race([outcome(), page.waitForTimeout(500)]);
  assert.equal(early?.effectStatus ?? 'pending', 'pending', 'the message that was there before is no refusal');
  await page.evaluate(() => claimed.removeAttribute('hidden'));
  await eventually(outcome, ({ verifyHeld }) => verifyHeld === true);

  const left = await act('leave');
  assert.deepEqual([left.verifyHeld, left.youAreOn], [true, 'statement']);
  await stopWorker();
  assert.equal((await act('back')).verifyHeld, true);
  assert.equal((await act('bonus')).reason, 'DUPLICATE_EXECUTION');
  assert.equal(await claims(), '1');
  assert.deepEqual((await site.fires()).map(summary), ['agent star Ada true', 'agent bonus true', 'agent leave true', 'agent back true']);
  assert.deepEqual(
    (await call('list_tabs')).tabs.map((row) => row.tab),
    [tab],
  );
});

test('gestures are recorded once each, though the worker stops before, during and after them', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  const { page } = site;
  const stars = page.getByRole('button', { name: 'Star' });
  await stars.first().hover();
  await stopWorker();
  await page.mouse.down();
  await page.mouse.up();
  await settled(site, 1);

  await stars.last().hover();
  await page.mouse.down();
  await site.ask({ ask: 'elements', id: 'account.pay' });
  await stopWorker();
  await page.mouse.up();
  await stopWorker();
  await settled(site, 2);

  await page.getByRole('link').click();
  await settled(site, 3);
  await page.goBack({ waitUntil: 'commit' });
  await eventually(
    () => site.ask({ ask: 'overview' }),
    ({ page }) => page === 'account',
  );
  await stars.first().click();
  assert.deepEqual((await settled(site, 4)).map(summary), [
    'user star Ada true',
    'user star Bo true',
    'user leave true',
    'user star Ada true',
  ]);
});

test('a click that leaves the page while the worker is stopped is still recorded', async (t) => {
  const site = await openSite(t, bankPages(), bankMap);
  await site.page.getByRole('link').hover();
  await stopWorker();
  await site.page.mouse.down();
  await site.page.mouse.up();
  assert.deepEqual((await settled(site, 1)).map(summary), ['user leave true']);
});
