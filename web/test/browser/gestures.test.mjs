import { describe, test } from 'node:test';
import { DIRECT_ONLY } from '../support/server.mjs';
import { click, gives, press, type, useStage } from '../support/stage.mjs';

const show = useStage();
const GO = ['user home.go'];

async function watched(t, body, options) {
  const page = await show(t, body);
  await page.evaluate((options) => app.start({ go: app.control('Go', options) }), options);
  return page;
}

describe('one gesture is one row', () => {
  test('when a label forwards its click, and both are declared', DIRECT_ONLY, async (t) => {
    const page = await show(t, '<label id="label"><span>Agree</span><input id="box" type="checkbox" hidden></label>');
    await page.evaluate(() => {
      app.start({ go: { does: 'Agree' } });
      for (const element of [label, box]) app.watch.attach({ edge: 'home.go', element });
    });
    await click(page, 'span');
    await click(page, 'span');
    await gives(page, 'app.rows()', [...GO, ...GO]);
  });

  test('when a hidden checkbox is used through its label', async (t) => {
    const page = await watched(t, '<input id="box" type="checkbox" hidden><label for="box">Go</label>', { role: 'checkbox' });
    await click(page, 'label');
    await page.evaluate(() => document.querySelector('label').click());
    await gives(page, 'app.rows()', GO);
  });

  test('when the watcher, a wrapped handler and a sensed anchor all see it', async (t) => {
    const page = await watched(t, '<div id="around"><button id="go">Go</button></div>');
    await page.evaluate(() => {
      app.calls = 0;
      const handler = Footfall.contextful(() => app.calls++);
      app.session.registerActions('home', { handlers: { go: handler } });
      app.session.sense('home.go', Footfall.contextful.sense(around));
      go.onclick = async () => handler(await undefined);
    });
    await click(page, '#go');
    await click(page, '#go');
    await gives(page, '[app.rows(), app.calls]', [[...GO, ...GO], 2]);
  });

  test('when a finger taps', async (t) => {
    const page = await watched(t, '<button>Go</button>');
    await page.tap('button');
    await gives(page, 'app.rows()', GO);
  });

  test("when nobody listens for reports, and it then goes through the app's own wrapper of fire", async (t) => {
    const page = await show(t, '<button>Go</button>');
    await page.evaluate(() => app.start({ go: app.control('Go') }, { watch: { onReport: undefined } }));
    await click(page, 'button');
    await page.evaluate(() => {
      const fire = app.session.fire.bind(app.session);
      app.session.fire = (...args) => {
        app.wrapped = args;
        return fire(...args);
      };
    });
    await click(page, 'button');
    await gives(page, '[app.rows(), app.wrapped]', [
      [...GO, ...GO],
      ['home.go', { source: 'user', invoke: false }],
    ]);
  });
});

describe('a press that no click follows', () => {
  const COVER = 'position:fixed;inset:0;width:auto;height:auto';
  const COUNTED = {
    'removes the control': '<button onpointerdown="this.remove()">Go</button>',
    'removes the control at mousedown': '<button onmousedown="this.remove()">Go</button>',
    'removes the control at the release': '<button onpointerup="this.remove()">Go</button>',
    'disables the control': '<button onpointerdown="this.disabled = true">Go</button>',
    'hides the control': '<button onpointerdown="this.hidden = true">Go</button>',
    'covers the control': `<button onpointerdown="cover.hidden = false">Go</button><div id="cover" hidden style="${COVER}"></div>`,
    'opens a popover over it': `<button onpointerdown="cover.showPopover()">Go</button><div id="cover" popover="manual" style="${COVER}"></div>`,
    'opens a modal dialog': '<button onpointerdown="cover.showModal()">Go</button><dialog id="cover">Hello</dialog>',
    'makes the page ignore the pointer': `<p><button onpointerdown="this.parentNode.style.pointerEvents = 'none'">Go</button>`,
  };
  for (const [what, body] of Object.entries(COUNTED)) {
    test(`counts if the app ${what}`, async (t) => {
      const page = await watched(t, body);
      await click(page, 'button');
      await gives(page, 'app.rows()', GO);
    });
  }

  test('counts though the release lands outside the root', async (t) => {
    const page = await show(t, '<div id="root"><button onpointerdown="this.remove()">Go</button></div><p id="outside">Outside</p>');
    await page.evaluate(() => app.start({ go: app.control('Go') }, { watch: { root } }));
    await click(page, 'button');
    await gives(page, 'app.rows()', GO);
  });

  test('does not count if the person drags away, or uses another button', async (t) => {
    const page = await watched(t, '<button onpointerdown="if (event.button) this.remove()">Go</button>');
    await press(page, 'button');
    await page.mouse.move(400, 300);
    await page.mouse.up();
    await page.click('button', { button: 'middle' });
    await gives(page, '[app.rows(), document.querySelector("button")]', [[], null]);
  });

  test('does not count if the control only moves from under the pointer', async (t) => {
    const page = await watched(t, `<button onpointerdown="this.style.marginTop = '90px'">Go</button>`);
    await click(page, 'button');
    await gives(page, 'app.rows()', []);
  });

  test('does not count on a disabled control that goes away afterwards', async (t) => {
    const page = await watched(t, '<button id="go" disabled>Go</button>');
    await click(page, 'button');
    await page.evaluate(() => app.session.updateState({ gone: go.remove() ?? true }));
    await gives(page, 'app.rows()', []);
  });
});

describe('a control that is renamed between the press and the click', () => {
  test('counts under the name that was pressed', async (t) => {
    const page = await watched(t, `<button onpointerdown="this.firstChild.data = this.textContent === 'Go' ? 'Stop' : 'Go'">Go</button>`);
    await click(page, 'button');
    await gives(page, 'app.rows()', GO);
    await click(page, 'button');
    await gives(page, 'app.rows()', GO);
  });

  test('counts under its new name if the end of an edit renamed it', async (t) => {
    const page = await watched(t, `<input onchange="this.nextSibling.firstChild.data = 'Go'"><button style="width:9em">Skip</button>`);
    await type(page, 'input', 'a');
    await click(page, 'button');
    await gives(page, 'app.rows()', GO);
  });
});

test('a click is matched against the actions that came on offer while the button was down', async (t) => {
  const page = await show(t, '<button onpointerup="app.session.updateState({ ready: true })">Go</button>');
  await page.evaluate(() => {
    const when = (ready) => ({ when: { ready: { eq: ready } } });
    app.start({ wait: app.control('Go', when(false)), go: app.control('Go', when(true)) }, { session: { state: { ready: false } } });
  });
  await click(page, 'button');
  await gives(page, 'app.rows()', GO);
});

describe('keys', () => {
  const FIELD = { role: 'textbox', actuation: 'press' };

  test('Enter that ends a composition is not a press, and the next one is', async (t) => {
    const page = await watched(t, '<input aria-label="Go">', FIELD);
    const devtools = await page.context().newCDPSession(page);
    await page.focus('input');
    await devtools.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await devtools.send('Input.insertText', { text: '日本' });
    await gives(page, 'app.rows()', []);
    await page.keyboard.press('Enter');
    await gives(page, 'app.rows()', GO);
  });

  test('Space in editable text is not a press', async (t) => {
    const page = await watched(t, '<input aria-label="Go"><div role="textbox" aria-label="Go" contenteditable></div>', FIELD);
    await type(page, 'input', 'a b');
    await type(page, 'div', 'a b', 'Enter');
    await gives(page, 'app.rows()', GO);
  });

  test('Enter and Space on a drawn button are its click, once even if the app then clicks it', async (t) => {
    const page = await watched(t, '<p role="button" tabindex="0">Go</p><div role="button" tabindex="0" onkeydown="this.click()">Go</div>');
    await type(page, 'p', 'x', 'Enter', 'Space');
    await type(page, 'div', '', 'Enter');
    await gives(page, 'app.rows()', [...GO, ...GO, ...GO]);
  });
});

describe('a submit', () => {
  const form = (button, attributes = '') => `<form ${attributes} onsubmit="return false"><input name="id" required>${button}</form>`;

  test('that validation blocks is not recorded, by click or Enter, until the form is mended', async (t) => {
    const page = await watched(t, form('<button><b>Go</b></button>'));
    await click(page, 'button');
    await type(page, 'input', '', 'Enter');
    await gives(page, 'app.rows()', []);
    await type(page, 'input', '7', 'Enter');
    await gives(page, 'app.rows()', GO);
  });

  for (const [when, body] of [
    ['the form has novalidate', form('<button>Go</button>', 'novalidate')],
    ['the button has formnovalidate', form('<button formnovalidate>Go</button>')],
    ['the app takes the click over', form('<button onclick="return false">Go</button>')],
    ['the app mends the form at the click', form(`<button onclick="this.form.id.value = '1'">Go</button>`)],
  ]) {
    test(`of an invalid form is recorded if ${when}`, async (t) => {
      const page = await watched(t, body);
      await click(page, 'button');
      await gives(page, 'app.rows()', GO);
    });
  }
});

test(
  'an app that takes the control away from above the root hides nothing, and outside the root nothing is heard',
  DIRECT_ONLY,
  async (t) => {
    const page = await show(t, '<div id="root"><button id="inside">Go</button></div><button id="outside">Go</button>');
    await page.evaluate(() => {
      app.on(document, 'click', (event) => event.stopPropagation() ?? event.target.remove(), true);
      app.start({ go: app.control('Go') }, { watch: { root } });
    });
    await click(page, '#outside');
    await click(page, '#inside');
    await gives(page, '[app.rows(), app.reports.length]', [GO, 1]);
  },
);
