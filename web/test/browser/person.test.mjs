import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { click, gives, press, useStage } from '../support/stage.mjs';

const show = useStage();

const BODY = `<input id="own" type="password"><textarea id="chat"></textarea><div id="rich" contenteditable></div>
  <form onsubmit="app.sent++; out.append('.'); return false"><label>Note <input id="note"></label><button id="go">Order</button></form>
  <button id="open" onclick="menu.hidden = false" onblur="menu.hidden = true">More</button>
  <div id="menu" role="menu" hidden>Items</div><p id="out"></p>`;

async function shop(t, session) {
  const page = await show(t, BODY);
  await page.evaluate((session) => {
    app.sent = 0;
    const order = app.bound('#go', 'click', { binding: { fields: { note: { selector: '#note' } } } });
    app.run({ order, more: app.bound('#open'), say: app.bound('#chat', 'type') }, { session });
  }, session);
  return page;
}

const order = (page) => page.evaluate(() => app.act('order', { note: 'agent' }));
const startOrder = (page) => page.evaluate(`void (app.acting = app.act('order', { note: 'agent' }))`);

async function typeIn(page, selector, text) {
  await click(page, selector);
  await page.keyboard.type(text);
}

describe('the person has right of way', () => {
  test('the driver waits for their typing, and hands back focus and selection', async (t) => {
    const page = await shop(t);
    await typeIn(page, '#own', 'hun');
    await startOrder(page);
    await page.keyboard.type('ter2', { delay: 60 });
    await page.keyboard.press('Shift+ArrowLeft');
    assert.equal(await page.evaluate('app.acting'), 'performed');
    await page.keyboard.type('3 x');
    await gives(page, '[own.value, note.value, app.sent]', ['hunter3 x', 'agent', 1]);
  });

  test('an editable region gets its caret back', async (t) => {
    const page = await shop(t);
    await typeIn(page, '#rich', 'ac');
    await page.keyboard.press('ArrowLeft');
    assert.equal(await order(page), 'performed');
    await page.keyboard.type('b');
    await gives(page, 'rich.textContent', 'abc');
  });

  test('the driver waits for a button that is held', async (t) => {
    const page = await shop(t);
    await press(page, '#chat');
    await startOrder(page);
    await page.waitForTimeout(200);
    await gives(page, 'note.value', '');
    await page.mouse.up();
    assert.equal(await page.evaluate('app.acting'), 'performed');
  });

  for (const [how, enter] of [
    ['keys', (page) => page.keyboard.type('p w')],
    ['text that comes with no key', (page) => page.keyboard.insertText('p w')],
  ]) {
    test(`in mid-form the driver yields, and their own field gets the ${how}`, async (t) => {
      const page = await shop(t);
      await click(page, '#own');
      await page.evaluate(() => {
        // The driver is kept waiting for the button, with the focus in its field.
        go.disabled = true;
        note.addEventListener('blur', () => queueMicrotask(() => note.focus()), { once: true });
        app.acting = app.act('order', { note: 'agent' });
        return app.until(() => note.value === 'agent').then(app.rest);
      });
      await enter(page);
      await page.evaluate('go.disabled = false');
      assert.equal(await page.evaluate('app.acting'), 'PERSON_BUSY');
      await gives(page, '[own.value, note.value, app.sent]', ['p w', 'agent', 0]);
    });
  }

  test('the focus is off the button by the task after its click', async (t) => {
    const page = await shop(t);
    await page.evaluate(() =>
      app.on(go, 'click', () => scheduler.postTask(() => (app.focused = document.activeElement.localName), { priority: 'user-blocking' })),
    );
    await order(page);
    await page.keyboard.press('Space');
    await page.keyboard.press('Enter');
    await gives(page, '[app.focused, app.sent]', ['body', 1]);
  });

  test('a menu that the fire opened stays open', async (t) => {
    const page = await shop(t);
    await click(page, '#chat');
    await page.evaluate(() => app.act('more'));
    await gives(page, '[menu.hidden, document.activeElement.localName]', [false, 'body']);
  });

  test('their unfinished edit is recorded as theirs', async (t) => {
    const page = await shop(t);
    await typeIn(page, '#chat', 'hello');
    assert.equal(await order(page), 'performed');
    await gives(page, 'app.rows().sort()', ['agent home.order', 'user home.say']);
  });
});

describe('text that the person has not sent', () => {
  test('is kept where approval is off, until they send it', async (t) => {
    const page = await shop(t);
    await typeIn(page, '#note', 'mine');
    assert.equal(await order(page), 'UNSENT_TEXT');
    await gives(page, '[note.value, app.sent]', ['mine', 0]);
    await click(page, '#go');
    assert.equal(await order(page), 'performed');
  });
});
