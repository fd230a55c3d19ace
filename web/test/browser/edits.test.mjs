import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { DIRECT_ONLY } from '../support/server.mjs';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();

/** Declares the element with the id "it", whose value is an expression. */
async function declared(t, body, value, cadence) {
  const page = await show(t, `${body}<button>Go</button>`);
  await page.evaluate(
    ([value, cadence]) => {
      app.model = '';
      app.start({ set: { does: 'Set it' }, go: app.control('Go') }, { session: { state: {} } });
      app.watch.attach({ edge: 'home.set', element: it, value: new Function(`return ${value}`), cadence });
    },
    [value, cadence],
  );
  return page;
}

describe("a script's edit is not a person's", () => {
  test('though an editing command makes trusted events', DIRECT_ONLY, async (t) => {
    const page = await declared(t, '<input id="it">', 'it.value');
    await page.evaluate(() => it.focus() ?? document.execCommand('insertText', false, 'script'));
    await page.keyboard.press('Tab');
    await gives(page, '[app.rows(), it.value]', [[], 'script']);
    await type(page, '#it', '', 'End', '!', 'Tab');
    await gives(page, 'app.payloads()', ['script!']);
  });

  test("though a scripted click makes a checkbox's change trusted", async (t) => {
    const page = await show(t, '<input id="it" type="checkbox">');
    await page.evaluate(() => app.start({ set: app.bound('#it', 'select') }) ?? it.click());
    await gives(page, 'app.rows()', []);
    await click(page, '#it');
    await gives(page, 'app.rows()', ['user home.set']);
  });
});

test('over either channel, a finished edit of a located field is one row, and a script makes none', async (t) => {
  const page = await show(t, '<input id="it"><button>Go</button>');
  await page.evaluate(() => app.start({ set: app.bound('#it', 'type', { binding: { capture: true } }) }) ?? app.rest());
  await page.evaluate(() => it.focus() ?? document.execCommand('insertText', false, 'script'));
  await page.keyboard.press('Tab');
  await gives(page, '[app.rows(), it.value]', [[], 'script']);
  await type(page, '#it', '', 'End', '!', 'Enter', 'Tab');
  await gives(page, 'app.payloads()', ['script!']);
});

describe('a finished edit is one row', DIRECT_ONLY, () => {
  // An editor of this kind cancels the browser's edit and makes its own, so no input event follows.
  const EDITOR = '<div id="it" role="textbox" contenteditable onbeforeinput="this.append(event.data); return false"></div>';
  for (const [where, body, value, text, keys, payload] of [
    ['a password field', '<input id="it" type="password">', 'it.value.length', 'abc', [], 3],
    ['an editable region', '<div id="it" role="textbox" contenteditable><p>a</p></div>', 'it.textContent', 'b', [], 'ba'],
    ['an editor that makes its own changes', EDITOR, 'it.textContent', 'hi', [], 'hi'],
    ['a field that the app rewrites', '<input id="it" oninput="this.value = this.value.toUpperCase()">', 'it.value', 'ab', [], 'AB'],
    ['a field that is sent with Enter first', '<input id="it">', 'it.value', 'ab', ['Enter'], 'ab'],
    ['a number that is stepped', '<input id="it" type="number" value="1">', 'it.value', '', ['ArrowUp'], '2'],
    ['a slider', '<input id="it" type="range" value="1">', 'it.value', '', ['ArrowRight'], '2'],
    ['a select', '<select id="it"><option>a<option>b</select>', 'it.value', 'b', [], 'b'],
  ]) {
    test(`in ${where}`, async (t) => {
      const page = await declared(t, body, value);
      await type(page, '#it', text, ...keys, 'Tab');
      await gives(page, 'app.payloads()', [payload]);
      await type(page, '#it', '', 'Tab');
      await gives(page, 'app.payloads()', [payload]);
    });
  }

  test('and per keystroke, an editor that makes its own changes gives one for each', async (t) => {
    const page = await declared(t, EDITOR, 'it.textContent', 'per-keystroke');
    await type(page, '#it', 'hi', 'Tab');
    await gives(page, 'app.payloads()', ['h', 'hi']);
  });
});

describe('a declared value', DIRECT_ONLY, () => {
  test("is read after the app's handler for a field, and the row still goes ahead of the app's report", async (t) => {
    const page = await declared(t, '<input id="it" onchange="app.session.updateState({ n: 1 }); app.model = this.value">', 'app.model');
    await type(page, '#it', 'tea', 'Tab');
    await gives(page, '[app.payloads(), app.session.transitions()[0].cause.kind]', [['tea'], 'fired']);
  });

  test("is read after the app's handler for a checkbox", async (t) => {
    const page = await declared(t, '<input id="it" type="checkbox" onchange="app.model = this.checked">', 'app.model');
    await click(page, '#it');
    await click(page, '#it');
    await gives(page, 'app.payloads()', [true, false]);
  });

  test("is read before the app's handler for a button", async (t) => {
    const page = await declared(t, `<input id="it" type="button" value="Send" onclick="app.model = 'after'">`, 'app.model');
    await click(page, '#it');
    await gives(page, 'app.payloads()', ['']);
  });
});

test('typing that waits to be recorded goes in ahead of a later click', DIRECT_ONLY, async (t) => {
  const page = await declared(t, '<input id="it">', 'it.value', { debounceMs: 60_000 });
  await type(page, '#it', 'tea');
  await gives(page, 'app.rows()', []);
  await click(page, 'button');
  await gives(page, '[app.rows(), app.payloads()[0]]', [['user home.set', 'user home.go'], 'tea']);
});

describe('typed text', () => {
  const everything = () => JSON.stringify([app.session.transitions(), app.session.gaps(), app.reports, app.session.contextBrief()]);

  test('is recorded only under capture', async (t) => {
    const page = await show(t, '<input id="plain"><input id="sent"><input id="kept"><input id="stray">');
    await page.evaluate(() =>
      app.start({
        plain: app.bound('#plain', 'type'),
        sent: app.bound('#sent', 'type', { binding: { submitKey: 'Enter' } }),
        kept: app.bound('#kept', 'type', { binding: { capture: true } }),
      }),
    );
    for (const id of ['#plain', '#sent', '#stray']) await type(page, id, 'hunter', 'Enter');
    await type(page, '#kept', 'tea', 'Enter');
    await gives(page, 'app.payloads()', [undefined, undefined, 'tea']);
    assert.doesNotMatch(await page.evaluate(everything), /hunter/);
  });

  test('is never captured from a secret field, nor kept when an agent types it there', async (t) => {
    const page = await show(
      t,
      `<input id="pass" type="password"><input id="shown" type="password">
       <input id="card" autocomplete="billing cc-number"><input id="code" autocomplete="one-time-code">`,
    );
    const ids = ['pass', 'shown', 'card', 'code'];
    await page.evaluate(async (ids) => {
      app.run(Object.fromEntries(ids.map((id) => [id, app.bound(`#${id}`, 'type', { binding: { capture: true } })])));
      await Footfall.catchUp?.();
      shown.type = 'text';
    }, ids);
    for (const id of ids) await type(page, `#${id}`, 'hunter', 'Tab');
    for (const id of ids) await page.evaluate(`${id}.value = ''`); // The agent may not replace what the person has not sent.
    for (const id of ids) await page.evaluate((id) => app.act(id, 'hunter2'), id);
    await gives(page, '[app.rows().length, shown.value, code.value]', [8, 'hunter2', 'hunter2']);
    assert.doesNotMatch(await page.evaluate(everything), /hunter/);
  });

  test("under capture, a select gives its option's name and a checkbox its state", async (t) => {
    const page = await show(t, '<select><option value="1">Small<option value="2">Large</select><input type="checkbox">');
    await page.evaluate(() => {
      const binding = { capture: true };
      app.start({ size: app.bound('select', 'select', { binding }), gift: app.bound('input', 'check', { binding }) });
    });
    await type(page, 'select', 'L');
    await click(page, 'input');
    await type(page, 'input', ' ');
    await gives(page, 'app.payloads()', ['Large', true, false]);
  });

  for (const [submitOnBlur, payloads] of [
    [false, ['a']],
    [true, ['a', 'ab']],
  ]) {
    test(`with a submit key it is one row at Enter, and submitOnBlur ${submitOnBlur} decides whether leaving counts`, async (t) => {
      const page = await show(t, '<input><button>Away</button>');
      await page.evaluate((submitOnBlur) => {
        app.start({ add: app.bound('input', 'type', { binding: { submitKey: 'Enter', submitOnBlur, capture: true } }) });
      }, submitOnBlur);
      await type(page, 'input', 'a', 'Enter', 'Tab');
      await type(page, 'input', '', 'End', 'b', 'Tab');
      await gives(page, 'app.payloads()', payloads);
    });
  }
});

describe('a locator for what is around a field stands for the field', () => {
  test('when text is captured, but for a secret', async (t) => {
    const page = await show(t, '<x-field><template shadowrootmode="open">Town <input></template></x-field><p><input type="password"></p>');
    await page.evaluate(() => {
      const binding = { capture: true };
      app.start({ town: app.bound('x-field', 'type', { binding }), pass: app.bound('p', 'type', { binding }) });
    });
    await type(page, 'x-field input', 'Paris', 'Tab');
    await type(page, 'p input', 'hunter', 'Tab');
    await gives(page, '[app.payloads()[0], app.payloads()[1] === Footfall.REDACTED]', ['Paris', true]);
  });

  test('when a checkbox is captured and checked', async (t) => {
    const page = await show(t, '<input id="box" type="checkbox" hidden><label for="box">Gift</label>');
    await page.evaluate(() => {
      const verifyPage = { target: { selector: 'label' }, is: 'checked' };
      app.run({ gift: app.bound('label', 'check', { binding: { capture: true }, verifyPage }) });
    });
    await click(page, 'label');
    await gives(page, 'app.settled().then(({ verifyHeld }) => [verifyHeld, app.payloads()])', [true, [true]]);
  });
});
