import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { button, byId, verdict } from '../support/driving.mjs';
import { useExtension } from '../support/extension.mjs';
import { html } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';
import { ordersIn, tillMap, tillPage } from '../support/till.mjs';

const { asExtension, openSite, pair, request, stopWorker } = useExtension();

const PAGE = html(`<form><label>Amount <input id=amount></label><label>Note <input id=note></label>
  <p>Total $<b id=total>24</b></p><button>Pay</button></form><p role=status id=said></p>
  <script>window.sent = []; onsubmit = (event) => {
    event.preventDefault();
    said.textContent = 'Paid with the note ' + note.value + ', number ' + sent.push(amount.value + '|' + note.value);
  }</script>`);

async function openShop(t, keys = { confirm: true }) {
  const pay = { does: 'Pay', binding: button('Pay', { fields: byId('amount', 'note') }), ...keys };
  const site = await openSite(t, { '/': PAGE }, { id: 'shop', pages: { home: { route: '/', actions: { pay } } } });
  const { act, call } = await pair(t);
  const waiting = async () => (await site.ask({ ask: 'overview' })).waiting;
  async function approve() {
    const panel = await site.openPanel();
    await panel.getByRole('tab', { name: 'Approvals' }).click();
    await panel.getByRole('button', { name: 'Approve' }).last().click();
    await eventually(waiting, (count) => count === 0);
    await site.page.bringToFront();
  }
  return { ...site, approve, call, pay: (input) => act('pay', { input, confirm: true }), sent: () => site.page.evaluate('sent') };
}

test('a total that changes after the yes gets a new card', async (t) => {
  const { page, pay, approve, sent } = await openShop(t);
  await pay({ amount: 1 });
  await approve();
  await page.evaluate('total.textContent = 119');
  const { judgment, receipts } = await pay({ amount: 1 });
  assert.deepEqual([judgment, receipts.inWords.sums[0].amount, await sent()], ['needs-confirm', '$119', []]);
});

test('a field that a later one overwrites is filled again, so that what was approved is sent', async (t) => {
  const { page, pay, approve, sent } = await openShop(t);
  await page.evaluate('void (note.oninput = () => (amount.value = 5000))');
  const input = { amount: 20, note: 'Rent' };
  await pay(input);
  await approve();
  assert.deepEqual([verdict(await pay(input)), await sent()], ['performed', ['20|Rent']]);
});

test('a misspelt confirm closes the action', async (t) => {
  const { pay, sent } = await openShop(t, { confrim: true });
  assert.deepEqual([verdict(await pay({ amount: 1 })), await sent()], ['MAP_FAULT', []]);
});

test("a schema's limit holds", async (t) => {
  const { pay, sent } = await openShop(t, { input: { type: 'object', properties: { amount: { type: 'number', maximum: 100 } } } });
  assert.equal(verdict(await pay({ amount: 101 })), 'PAYLOAD_INVALID');
  await pay({ amount: 100 });
  assert.deepEqual(await sent(), ['100|']);
});

test('a card number in a plain field is sent, and is in no answer or store', async (t) => {
  const { pay, approve, call, sent } = await openShop(t);
  const input = { amount: 1, note: '4242 4242 4242 4242' };
  const asked = await pay(input);
  await approve();
  const done = await pay(input);
  assert.deepEqual([verdict(done), await sent()], ['performed', [`1|${input.note}`]]);
  const stored = await asExtension(() => Promise.all([chrome.storage.session.get(null), chrome.storage.local.get(null)]));
  assert.doesNotMatch(JSON.stringify([asked, done, await call('whats_here'), stored]), /4242 ?4242/);
});

test('a tab whose session was stored in format 1 does not order again', async (t) => {
  const fixture = JSON.parse(readFileSync(new URL('../support/extension-session-1.json', import.meta.url), 'utf8'));
  const { page, origin, tab, switchOn } = await openSite(t, { '/': tillPage() });
  await request('importMap', { origin, text: JSON.stringify(tillMap), name: 'map.json' });
  const items = Object.fromEntries(Object.entries(fixture).map(([key, text]) => [`${tab} ${origin} ${key}`, text]));
  await asExtension((items) => chrome.storage.session.set(items), items);
  await stopWorker();
  await switchOn();
  const { act } = await pair(t);
  const { reason, priorTransitionId } = await act('order');
  assert.deepEqual([reason, priorTransitionId.split(':').at(-1), await ordersIn(page)], ['DUPLICATE_EXECUTION', 'home.order#1', 0]);
});
