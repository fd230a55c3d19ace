import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { act, button, newRows, operate, verdict } from '../support/driving.mjs';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';

const { open } = useChromium();
const [{ text: script }] = buildSync({
  entryPoints: [fileURLToPath(new URL('../support/lists-rig.js', import.meta.url))],
  bundle: true,
  write: false,
  define: { 'process.env.NODE_ENV': '"production"' },
}).outputFiles;

async function openPage(t, body) {
  const { page } = await open(t, { '/': html(`${body}<output></output>${SCRIPT_TAG}<script src="/rig.js"></script>`), '/rig.js': script });
  return page;
}

const home = (page) => ({ pages: { home: page } });
const bound = (locator, actuation, rest) => ({ does: 'Do it', binding: { kind: 'element', locator, actuation, ...rest } });
const says = (textIs) => ({ verifyPage: { target: { selector: 'output' }, textIs } });
const choose = { ...bound({ selector: '#box' }, 'select'), verifyPage: { target: { selector: 'output' }, changed: true } };
const chosen = (page) => page.evaluate('app.chosen');
const rows = (key, verify) => ({
  repeats: true,
  rows: { selector: '.row', key },
  actions: { book: { does: 'Book', binding: button('Book'), ...verify } },
});

for (const library of ['react-window', 'tanstack']) {
  async function openList(t, kind, map) {
    const page = await openPage(t, '<main></main>');
    await page.evaluate(([library, kind]) => draw(library, kind), [library, kind]);
    await operate(page, home(map));
    return page;
  }

  test(`${library}: a dropdown with no roles is scrolled to the option, and no other is picked`, async (t) => {
    const page = await openList(t, 'dropdown', { actions: { choose } });
    for (const room of ['Room 142', 'Room 9']) {
      assert.equal(verdict(await act(page, 'choose', room)), 'verified');
      assert.deepEqual(await chosen(page), [room]);
    }
    assert.equal(verdict(await act(page, 'choose', 'Room 300')), 'ELEMENT_NOT_FOUND');
    assert.deepEqual(await chosen(page), ['Room 9']);
  });

  test(`${library}: a list leaves just those chosen, though they are out of sight`, async (t) => {
    const page = await openList(t, 'several', { actions: { choose } });
    assert.equal(verdict(await act(page, 'choose', ['Room 90', 'Room 20'])), 'verified');
    assert.deepEqual(await chosen(page), ['Room 90', 'Room 20']);
  });

  test(`${library}: a table is scrolled to the row, down or up`, async (t) => {
    const page = await openList(t, 'table', { areas: { rooms: rows({ text: 'b' }, says('$instance')) } });
    for (const instance of ['Room 280', 'Room 3', 'Room 10']) {
      assert.equal(verdict(await act(page, 'book', undefined, { instance })), 'verified');
      assert.deepEqual(await chosen(page), [instance]);
    }
    assert.equal(verdict(await act(page, 'book', undefined, { instance: 'Room 300' })), 'ELEMENT_NOT_FOUND');
    assert.deepEqual(await chosen(page), ['Room 10']);
  });
}

test('a late suggestion with no role is picked by all its words', async (t) => {
  const page = await openPage(t, '<p>Marlow</p><input id="box">');
  await page.evaluate("suggest(box, ['Marlow Bridge', 'Marlow', 'Lima Heights'])");
  await operate(page, home({ actions: { choose } }), { verifyWithinMs: 1500 });
  assert.equal(verdict(await act(page, 'choose', 'Marlow')), 'verified');
  assert.equal(verdict(await act(page, 'choose', 'Lima')), 'ELEMENT_NOT_FOUND');
  assert.deepEqual(await chosen(page), ['Marlow']);
});

test('an open list with no roles gets no click but on the items that differ', async (t) => {
  const page = await openPage(t, '<div id="box"><div class="selected">Oslo</div><div class="selected">Lima</div><div>Rome</div></div>');
  await page.evaluate(() => {
    box.onclick = ({ target }) => {
      target.classList.toggle('selected');
      app.chosen.push(target.textContent);
      document.querySelector('output').value = app.chosen;
    };
  });
  await operate(page, home({ actions: { choose } }));
  assert.equal(verdict(await act(page, 'choose', 'Bern')), 'ELEMENT_NOT_FOUND');
  assert.equal(verdict(await act(page, 'choose', ['Lima', 'Rome'])), 'verified');
  assert.deepEqual(await chosen(page), ['Oslo', 'Rome']);
});

test("a text is compared in composed form, stays text, and gives a person's payload", async (t) => {
  const page = await openPage(t, '<div id="box"><p>Cafe\u0301</p><p>Th\u00e9</p><p>a"] *</p></div>');
  await page.evaluate("box.onclick = ({ target }) => { document.querySelector('output').value = target.textContent }");
  const order = { ...bound({ text: '$payload', within: { selector: '#box' } }, 'click', { capture: true }), input: { type: 'string' } };
  await operate(page, home({ actions: { order: { ...order, verifyPage: { target: { selector: 'output', text: '$payload' } } } } }));
  for (const drink of ['Caf\u00e9', 'The\u0301', 'a"] *']) assert.equal(verdict(await act(page, 'order', drink)), 'verified');
  assert.equal(verdict(await act(page, 'order', '*')), 'ELEMENT_NOT_FOUND');
  await newRows(page);
  await page.click('#box p');
  assert.deepEqual(await newRows(page), ['user order "Caf\u00e9" verified']);
});

test('a control is scrolled clear of fixed bars, and one that stays covered names its cover', async (t) => {
  const bar = (edge, height) => `<div style="position:fixed;left:0;right:0;${edge}:0;height:${height}vh"></div>`;
  const save = `<button style="margin:200vh 0" onclick="document.querySelector('output').value = 'Saved'">Save</button>`;
  const page = await openPage(
    t,
    `${bar('top', 10)}${bar('bottom', 58)}${save}<div id="wall" style="position:fixed;inset:0">We use cookies</div>`,
  );
  await operate(page, home({ actions: { save: { does: 'Save', binding: button('Save'), ...says('Saved') } } }));
  const refused = await act(page, 'save');
  assert.equal(verdict(refused), 'ELEMENT_HIDDEN');
  assert.match(JSON.stringify(refused), /div#wall \\"We use cookies/);
  await page.evaluate('wall.remove()');
  assert.equal(verdict(await act(page, 'save')), 'verified');
});

test('the rows of a long list are followed as they are renamed, hidden and added', async (t) => {
  const row = (_, at) => `<div class="row"><b>Room ${at}</b><button>Book</button></div>`;
  const page = await openPage(
    t,
    `<style>.few .row:nth-child(2){display:none}</style><main>${Array.from({ length: 1800 }, row).join('')}</main>`,
  );
  await page.evaluate("onclick = ({ target }) => { document.querySelector('output').value = target.previousSibling.textContent }");
  await operate(page, home({ areas: { rooms: rows({ text: 'b' }, says('$instance')) } }));
  const book = async (instance) => verdict(await act(page, 'book', undefined, { instance }));
  assert.equal(await book('Room 1500'), 'verified');
  await page.evaluate("document.querySelector('b').firstChild.data = 'Attic'");
  assert.deepEqual([await book('Room 0'), await book('Attic')], ['INSTANCE_UNKNOWN', 'verified']);
  await page.evaluate("document.body.className = 'few'");
  assert.equal(await book('Room 1'), 'INSTANCE_UNKNOWN');
  await page.evaluate(`document.querySelector('main').insertAdjacentHTML('beforeend', '${row(0, 'X')}')`);
  assert.equal(await book('Room X'), 'verified');
});
