import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, button, byId, call, cardButton, cardTexts, newRows, operate, verdict } from '../support/driving.mjs';
import { useChromium } from '../support/pages.mjs';
import { OVER_MESSAGES } from '../support/server.mjs';

const { openApp } = useChromium();

/** Runs in the page: an order's page at /orders/:id, where a sign-in form can take its place. */
function runShop() {
  globalThis.refunds = [];
  globalThis.go = (id, signedIn = true) => {
    history.pushState(null, '', `/orders/${id}`);
    document.querySelector('main').innerHTML = signedIn
      ? `<h1>Order ${id}</h1><p id="customer">Ada</p><output></output>
         <form><label>Amount <input id="amount" value="20"></label><label>Reason <input id="reason"></label>
         <input id="token" type="hidden" value="token-1"><label>PIN <input id="pin" type="password"></label><button>Refund</button></form>`
      : '<form id="sign-in"><button>Sign in</button></form>';
  };
  document.onsubmit = (event) => {
    event.preventDefault();
    document.querySelector('output').value = refunds.push(`${location.pathname} ${amount.value}`);
  };
  go('1');
}

const refund = {
  does: 'Refund the order',
  confirm: true,
  binding: button('Refund', { fields: byId('amount', 'reason') }),
  verifyPage: { route: '/orders/$instance', target: { selector: 'output' }, changed: true },
};
const shows = { title: { text: { role: 'heading' } }, customer: { text: { selector: '#customer' } } };

async function openShop(t, more) {
  const page = await openApp(t, '<main></main>');
  await page.evaluate(runShop);
  const order = { route: '/orders/:id', instance: 'id', element: { role: 'heading' }, shows, actions: { refund: { ...refund, ...more } } };
  const gate = {
    route: '/orders/:id',
    element: { selector: '#sign-in' },
    actions: { enter: { does: 'Sign in', binding: button('Sign in') } },
  };
  await operate(page, { pages: { gate, order } });
  return page;
}

const INPUT = { reason: 'Broken' };
/** A tool call cites no yes, so it is told that it needs one. */
const OUTDATED = OVER_MESSAGES ? 'APPROVAL_REQUIRED' : 'APPROVAL_MISMATCH';
const ask = (page) => call(page, 'do_action', { action: 'refund', input: INPUT });

/** Gives the reason for any refusal. A page that is a message away is read only for a tool call. */
async function fire(page, askId) {
  if (OVER_MESSAGES) return (await call(page, 'do_action', { action: 'refund', input: INPUT, confirm: true })).reason;
  return page.evaluate(([askId, payload]) => session.fire('order.refund', { source: 'agent', payload, askId }).reason, [askId, INPUT]);
}

async function approved(page) {
  const { askId } = await ask(page);
  await cardButton(page, 'Approve').click();
  return askId;
}

test("the address gives the instance of a person's row and an agent's, and another is refused", async (t) => {
  const page = await openShop(t, { confirm: false, concurrency: { mode: 'once', scope: 'instance' } });
  await page.getByRole('button').click();
  assert.deepEqual(await newRows(page), ['user refund [1] verified']);
  assert.equal((await act(page, 'refund')).ok, false);
  await page.evaluate('go("a%20b")');
  assert.equal(verdict(await act(page, 'refund', undefined, { instance: '3' })), 'INSTANCE_UNKNOWN');
  await act(page, 'refund');
  assert.deepEqual(await newRows(page), ['agent refund [a b] verified']);
  assert.deepEqual(await page.evaluate('refunds'), ['/orders/1 20', '/orders/a%20b 20']);
});

test('two pages at one address are told apart by their elements', async (t) => {
  const page = await openShop(t);
  const offered = async () => (await call(page, 'whats_here')).actions.map(({ action }) => action);
  assert.deepEqual(await offered(), ['order.refund']);
  await page.evaluate('go("1", false)');
  assert.deepEqual(await offered(), ['gate.enter']);
  await page.evaluate('go("1")');
  assert.deepEqual(await offered(), ['order.refund']);
});

test('a yes to refund one order is refused on another, and after the amount has changed', async (t) => {
  const page = await openShop(t);
  const { askId } = await ask(page);
  const [card] = await cardTexts(page);
  assert.match(card, /Refund the order Order 1 Will be entered Reason Broken .* on \/orders\/1 Decline/);
  assert.match(card, /Already in the form Amount 20 The page shows Customer Ada/);
  await cardButton(page, 'Approve').click();

  await page.evaluate('go("2")');
  assert.equal(await fire(page, askId), OUTDATED);
  if (OVER_MESSAGES) await cardButton(page, 'Decline').click(); // The tool call has put up a card, and the page is inert behind it.
  await page.evaluate('go("1")');
  await page.getByLabel('Amount').fill('2000');
  assert.equal(await fire(page, askId), OUTDATED);
  assert.equal(verdict(await act(page, 'refund', INPUT, { confirm: true })), 'APPROVAL_REQUIRED');
  assert.match((await cardTexts(page))[0], /Amount 2000/);
  await cardButton(page, 'Decline').click();
  assert.deepEqual(await page.evaluate('refunds'), []);

  await page.getByLabel('Amount').fill('20');
  assert.equal(verdict(await act(page, 'refund', INPUT, { confirm: true })), 'verified');
  assert.deepEqual(await page.evaluate('refunds'), ['/orders/1 20']);
});

test('a yes is also bound to the readings, the query, and hidden and secret fields, which are not shown', async (t) => {
  const page = await openShop(t);
  for (const change of ['customer.append("m")', 'history.pushState(null, "", "?all")', 'token.value = "token-2"', 'pin.value = "4711"']) {
    const askId = await approved(page);
    await page.evaluate(change);
    assert.equal(await fire(page, askId), OUTDATED, change);
  }
  const askId = await approved(page);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(session.confirms().map((row) => row.receipts))), /token-|4711/);
  await page.evaluate('reason.value = "The input replaces this"');
  assert.equal(await fire(page, askId), undefined);
});

test('a no outlasts a change to a hidden field', async (t) => {
  const page = await openShop(t);
  await ask(page);
  await cardButton(page, 'Decline').click();
  await page.evaluate('token.value = "token-2"');
  assert.equal(await fire(page), 'APPROVAL_DECLINED');
});

test('the page is compared again before the first touch, however long it is', async (t) => {
  const page = await openShop(t, { verifyWithinMs: 15_000 });
  await page.evaluate('customer.append("a".repeat(3000))');
  const askId = await approved(page);
  await page.evaluate('document.querySelector("#reason").disabled = true');
  assert.equal(await fire(page, askId), undefined);
  await page.evaluate('customer.append("!"), reason.disabled = false');
  assert.deepEqual(await newRows(page), ['agent refund [1] {"reason":"Broken"} APPROVAL_MISMATCH']);
  assert.deepEqual([await page.evaluate('refunds'), await page.inputValue('#reason')], [[], '']);
});

test("in a list, a yes is bound to its own row's readings and fields, with or without a form", async (t) => {
  const row = (id) => `<div class="bill" id="${id}"><b>${id} Ltd</b><input aria-label="Sum" value="5"><button>Pay</button></div>`;
  const page = await openApp(t, row('a') + row('b'));
  const pay = { does: 'Pay', confirm: true, binding: button('Pay', { fields: { sum: { name: 'Sum' } } }) };
  const rows = { selector: '.bill', key: { attribute: 'id' } };
  await operate(page, {
    pages: { home: { areas: { bills: { repeats: true, rows, shows: { to: { text: { selector: 'b' } } }, actions: { pay } } } } },
  });
  const tryToPay = async () => verdict(await act(page, 'pay', undefined, { instance: 'b', confirm: true }));
  await tryToPay();
  assert.match((await cardTexts(page))[0], /Pay b Ltd Already in the form Sum 5 Presses/);
  await cardButton(page, 'Approve').click();
  await page.fill('#b input', '6');
  assert.equal(await tryToPay(), 'APPROVAL_REQUIRED');
  await cardButton(page, 'Approve').click();
  await page.fill('#a input', '7');
  await page.evaluate(() => document.querySelector('#b button').addEventListener('click', () => document.body.append('Paid')));
  assert.equal(await tryToPay(), 'performed');
});
