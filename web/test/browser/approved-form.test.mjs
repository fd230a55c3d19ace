import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, button, byId, call, cardButton, operate, verdict } from '../support/driving.mjs';
import { useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

/** Opens a page whose one high-effect action is its Order button. `sent` gets the fields' values at each press. */
async function openShop(t, html, binding, inRows) {
  const page = await openApp(t, `${html}<p role="status" id="done"></p>`);
  await page.evaluate(() => {
    globalThis.sent = [];
    document.onsubmit = (event) => event.preventDefault();
    document.onclick = ({ target }) => {
      if (target.textContent !== 'Order') return;
      const values = [...document.querySelectorAll('input,select')].map(({ value }) => value);
      done.textContent = `Ordered ${sent.push(values.join())}`;
    };
  });
  const actions = { order: { does: 'Order', confirm: true, binding: button('Order', binding) } };
  const list = { repeats: true, rows: { selector: '.row', key: { attribute: 'id' } }, actions };
  await operate(page, { pages: { home: inRows ? { areas: { list } } : { actions } } });
  return page;
}

const lastCard = (page) => page.evaluate(() => session.confirms().findLast(({ kind }) => kind === 'ask').receipts.inWords);
const ask = (page, input, rest) => call(page, 'do_action', { action: 'order', input, ...rest });

async function approveAndOrder(page, input, rest, between) {
  await cardButton(page, 'Approve').click();
  if (between) await page.evaluate(between);
  return act(page, 'order', input, { confirm: true, ...rest });
}

test("the receipts have the page's own words, and noise does not void the yes", async (t) => {
  const page = await openShop(
    t,
    `<h1>Cart</h1><form><p>2 × Tea</p><dl><dt>Total</dt><dd>$24.00</dd></dl>
      <p id="clock">10:00:01</p><p>Saved <span id="ago">just now</span></p><p id="count">0/200</p><p aria-live="polite" id="live">3 looking</p>
      <label>Quantity <input id="qty" value="1"></label><span class="field-error" id="hint"></span>
      <label>Post <select id="post"><option value="s">Slow<option value="f">Fast</select></label>
      <div><span>Gift note</span><input name="gift_note" value="Hi"></div><button>Order</button></form>`,
    { fields: byId('post', 'qty') },
  );
  await page.evaluate('void (qty.onchange = () => (qty.value = Number(qty.value).toFixed(2)))');
  const input = { post: 'f', qty: 2 };
  await ask(page, input);
  assert.deepEqual(await lastCard(page), {
    record: 'Cart',
    control: 'Order',
    text: ['2 × Tea', 'Total', '$24.00', 'Saved …', 'Gift note'],
    sums: [{ label: 'Total', amount: '$24.00' }],
    fields: [
      { label: 'Quantity', value: 2, key: 'qty' },
      { label: 'Post', value: 'f', key: 'post' },
      { label: 'Gift note', value: 'Hi' },
    ],
    shows: [],
  });
  const noise = `clock.innerText = '10:00:09', ago.innerText = '2 minutes ago', count.innerText = '5/200', live.innerText = '4 looking', hint.innerText = 'Check this'`;
  assert.equal(verdict(await approveAndOrder(page, input, {}, noise)), 'performed');
  assert.deepEqual(await page.evaluate('sent'), ['2.00,f,Hi']);
});

for (const [where, html] of Object.entries({
  'in the form': '<form><p>Total: $<b id="total">24</b></p><button>Order</button></form>',
  'beside a button with no form':
    '<div><p>Total: $<b id="total">24</b></p><div><small>Free returns</small><button>Order</button></div></div>',
  'in a live region beside the form': '<p>Total: $<output id="total">24</output></p><form><button>Order</button></form>',
})) {
  test(`a total ${where} is bound`, async (t) => {
    const page = await openShop(t, html);
    await ask(page);
    assert.equal(verdict(await approveAndOrder(page, undefined, {}, 'total.textContent = 119')), 'APPROVAL_REQUIRED');
    const { sums, again } = await lastCard(page);
    assert.deepEqual([sums, again, await page.evaluate('sent')], [[{ label: 'Total', amount: '$119' }], true, []]);
  });
}

test('a total that the input changes gets a second card, whose yes works', async (t) => {
  const html = `<form><label>Quantity <input id="qty" value="1"></label>
    <p>Total $<b id="total">24</b></p><button>Order</button></form>`;
  const page = await openShop(t, html, { fields: byId('qty') });
  await page.evaluate('void (qty.oninput = () => (total.textContent = qty.value * 24))');
  const first = await ask(page, { qty: 5 });
  const stopped = await approveAndOrder(page, { qty: 5 });
  assert.deepEqual([verdict(stopped), await page.evaluate('sent')], ['APPROVAL_MISMATCH', []]);
  assert.notEqual(stopped.askId, first.askId);
  assert.equal(verdict(await call(page, 'did_it_work', { transitionId: stopped.askId })), 'awaiting-human');
  assert.equal((await lastCard(page)).sums[0].amount, '$120');
  assert.equal(verdict(await approveAndOrder(page, { qty: 5 })), 'performed');
  assert.deepEqual(await page.evaluate('sent'), ['5']);
});

test('a field that the app keeps overwriting is never sent, and one that it overwrites once is filled again', async (t) => {
  const html = `<form><input id="amount" aria-label="Amount"><input id="payee" aria-label="Payee"><button>Order</button></form>`;
  const page = await openShop(t, html, { fields: byId('amount', 'payee') });
  await page.evaluate('void (payee.oninput = amount.onblur = () => (amount.value = 5000))');
  const input = { amount: 20, payee: 'Acme' };
  await ask(page, input);
  const stopped = await approveAndOrder(page, input);
  assert.deepEqual([verdict(stopped), stopped.fields, await page.evaluate('sent')], ['PAYLOAD_UNUSABLE', ['amount'], []]);
  await page.evaluate('amount.onblur = null');
  await ask(page, input);
  assert.equal(verdict(await approveAndOrder(page, input)), 'performed');
  assert.match(await page.evaluate('sent.join()'), /^20\b/);
});

for (const [amount, cards] of [
  ['', 1],
  ['9999', 2],
]) {
  test(`a dialog that a row's opener brings up with the amount "${amount}" takes ${cards} yes`, async (t) => {
    const row = (id) => `<div class="row" id="${id}"><b>Invoice ${id}</b><div><button>Pay</button></div></div>`;
    const html = `${row('a')}${row('b')}<dialog id="box"><label>Amount <input value="${amount}"></label><button>Order</button></dialog>`;
    const page = await openShop(t, html, { opener: { locator: { role: 'button', name: 'Pay' }, actuation: 'click' } }, true);
    await page.evaluate('void (b.onclick = () => box.showModal())');
    await ask(page, undefined, { instance: 'b' });
    assert.equal((await lastCard(page)).record, 'Invoice b');
    if (cards === 2) {
      assert.equal(verdict(await approveAndOrder(page, undefined, { instance: 'b' })), 'APPROVAL_MISMATCH');
      assert.deepEqual([(await lastCard(page)).fields, await page.evaluate('sent')], [[{ label: 'Amount', value: amount }], []]);
    }
    assert.equal(verdict(await approveAndOrder(page, undefined, { instance: 'b' })), 'performed');
    assert.deepEqual(await page.evaluate('sent'), [amount]);
  });
}

test('nobody is asked about an input that would not be entered', async (t) => {
  const page = await openShop(t, '<button>Order</button>');
  const { reason, issues } = await ask(page, { amount: 5 });
  assert.deepEqual([reason, await page.evaluate('session.asks()')], ['PAYLOAD_UNUSABLE', []]);
  assert.match(issues, /"amount"/);
});

test("a checkbox without a label goes by its row's text", async (t) => {
  const row = (name, more) => `<tr><td><input type="checkbox" name="delete[${name}]" ${more}></td><td>${name}</td><td>Editor</td></tr>`;
  const page = await openShop(t, `<form><table>${row('ada', '')}${row('ben', 'checked')}</table><button>Order</button></form>`);
  await ask(page);
  assert.deepEqual((await lastCard(page)).fields, [
    { label: 'ada · Editor', value: false },
    { label: 'ben · Editor', value: true },
  ]);
});

test("a menu that is still showing does not take the row's place on the card", async (t) => {
  const html = `<div class="row" id="a"><b>Invoice a</b><button id="more">More</button></div>
    <div role="menu" id="menu"><div role="menuitem">Order</div></div>`;
  const opener = { locator: { role: 'button', name: 'More' }, actuation: 'click' };
  const page = await openShop(t, html, { locator: { role: 'menuitem', name: 'Order' }, opener }, true);
  await ask(page, undefined, { instance: 'a' });
  assert.equal((await lastCard(page)).record, 'Invoice a');
  await page.evaluate('void ((menu.hidden = true), (more.onclick = () => (menu.hidden = false)))');
  assert.equal(verdict(await approveAndOrder(page, undefined, { instance: 'a' })), 'performed');
});
