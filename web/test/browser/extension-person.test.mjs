import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useExtension } from '../support/extension.mjs';
import { html } from '../support/pages.mjs';

const { openSite, pair } = useExtension();

const binding = { kind: 'element', locator: { selector: '#go' }, actuation: 'click', fields: { note: { selector: '#note' } } };
const map = { id: 'shop', pages: { home: { route: '/', actions: { order: { does: 'Order', binding } } } } };
const pages = () => ({
  '/': html(`<textarea id="chat"></textarea><p id="out"></p>
    <form onsubmit="out.append(note.value + ';'); return false"><label>Note <input id="note"></label><button id="go">Order</button></form>`),
});
const input = { note: 'agent' };

test("the person's keys stay in their own field", async (t) => {
  const { page } = await openSite(t, pages(), map);
  const { act } = await pair(t);
  await page.click('#chat');
  await page.keyboard.type('see');
  await Promise.all([act('order', { input }), page.keyboard.type(' you', { delay: 80 })]);
  await page.keyboard.type(' at ten');
  assert.deepEqual([await page.inputValue('#chat'), await page.textContent('#out')], ['see you at ten', 'agent;']);
});

test('their unsent text is replaced only after a yes', async (t) => {
  const { page, openPanel } = await openSite(t, pages(), map);
  const { act } = await pair(t);
  await page.click('#note');
  await page.keyboard.type('mine');
  const { receipts } = await act('order', { input });
  assert.deepEqual(receipts.replaces, [{ label: 'Note', text: 'mine' }]);
  assert.equal(await page.inputValue('#note'), 'mine');
  const panel = await openPanel();
  await panel.getByRole('tab', { name: 'Approvals' }).click();
  const approve = panel.getByRole('button', { name: 'Approve' }).last();
  await approve.click();
  await approve.waitFor({ state: 'hidden' });
  await act('order', { input, confirm: true });
  assert.equal(await page.textContent('#out'), 'agent;');
});
