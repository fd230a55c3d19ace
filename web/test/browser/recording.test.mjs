import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { click, gives, press, type, useStage } from '../support/stage.mjs';

const show = useStage({ '/ping': 'ok', '/other': html('Other') });
const { open } = useChromium();

/** Shows a body with one action, bound to `#it` unless `binding` says otherwise. `script` runs in the page first. */
async function staged(t, body, actuation, { script = '', binding, ...more } = {}) {
  const page = await show(t, body);
  await page.evaluate(`{${script}}; undefined`);
  const keys = { ...more, binding: { capture: true, ...binding } };
  await page.evaluate(([actuation, keys]) => app.run({ use: app.bound('#it', actuation, keys) }), [actuation, keys]);
  return page;
}

async function moveTo(page, selector, down = 0.5) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.move(x + width / 2, y + height * down, { steps: 4 });
}

const afterAFrame = (page) => page.evaluate('new Promise(requestAnimationFrame).then(app.rest).then(app.rest)');

describe('a disabled control', () => {
  for (const body of [
    '<button id="it" disabled><b>Go</b></button>',
    '<button id="it" aria-disabled="true"><b>Go</b></button>',
    '<div aria-disabled="true"><span id="it" role="button" tabindex="0"><b>Go</b></span></div>',
  ]) {
    test(`makes no row: ${body}`, async (t) => {
      const page = await staged(t, body, 'click');
      await click(page, 'b');
      await type(page, '#it', '', 'Enter', 'Space');
      await gives(page, 'app.rows()', []);
    });
  }

  test('makes one if the press is what disabled it', async (t) => {
    const page = await staged(t, '<button id="it">Go</button>', 'click', {
      script: "it.onpointerdown = () => { it.ariaDisabled = 'true' }",
    });
    await click(page, '#it');
    await click(page, '#it');
    await gives(page, 'app.rows().length', 1);
  });
});

describe('a double click on a single-click action', () => {
  for (const [name, rows, handler] of [
    ['that ignores the second', 1, "if (event.detail === 1) app.render('Done')"],
    ['that is already so', 1, "it.ariaSelected = 'true'"],
    ['that draws twice', 2, "app.render('Done')"],
    ['that draws a frame later', 2, "requestAnimationFrame(() => app.render('Done'))"],
    ['that sends twice', 2, "fetch('/ping', { method: 'POST' })"],
    ['that steps a field twice', 2, 'count.value++'],
  ]) {
    test(`${name} makes ${rows}`, async (t) => {
      const page = await staged(t, '<button id="it">Go</button><input id="count" value="0">', 'click', {
        script: `it.onclick = (event) => { ${handler} }`,
      });
      await page.dblclick('#it');
      await afterAFrame(page);
      await gives(page, 'app.rows().length', rows);
    });
  }
});

describe('one edit is one row', () => {
  const BOXES = `<p id="it">${'<input maxlength="1">'.repeat(4)}</p>`;
  const ADVANCE = 'it.oninput = ({ target }) => target.nextElementSibling?.focus()';
  const PART = '<span role="spinbutton" contenteditable>0</span>';
  const byKey = (edit) => `it.onkeydown = (e) => { if (/^\\d$/.test(e.key)) { e.preventDefault(); ${edit} } }`;
  for (const [name, body, script, keys, payload, binding] of [
    ['in a mask that cancels keys', '<input id="it">', byKey("it.value += e.key + '.'"), ['1', '2', 'Tab'], '1.2.'],
    ['in one that is ended by Enter', '<input id="it">', byKey('it.value += e.key'), ['1', '2', 'Enter', 'Tab'], '12'],
    [
      'in one that cancels edits',
      '<input id="it">',
      'it.onbeforeinput = (e) => { e.preventDefault(); it.value += e.data }',
      ['1', 'Tab'],
      '1',
    ],
    ['in one that rewrites', '<input id="it">', "it.oninput = () => { it.value += '.' }", ['1', '2', 'Tab'], '1.2.'],
    ['in a date field', '<input id="it" type="date">', '', [...'02032031', 'Tab', 'Tab'], '2031-02-03'],
    ['in boxes, as the last is filled', BOXES, ADVANCE, [...'1234'], '1234'],
    ['in boxes that are then left', BOXES, ADVANCE, [...'1234', 'Tab'], '1234', { locator: { selector: '#it input' } }],
    ['in parts', '<p id="it"><input maxlength="2">/<input maxlength="2"></p>', '', [...'12', 'Tab', ...'31', 'Tab'], '12/31'],
    ['in drawn parts', `<p id="it">${PART}:${PART}</p>`, byKey('e.target.textContent = e.key'), ['7', 'Tab', '5', 'Tab'], '7:5'],
    ['with its lines', '<div id="it" contenteditable></div>', '', ['a', 'Enter', 'Enter', 'b', 'Shift+Enter', 'c', 'Tab'], 'a\n\nb\nc'],
    ['with its paragraphs', '<div id="it" contenteditable><p>a</p></div>', '', ['End', 'Enter', 'b', 'Tab'], 'a\nb'],
  ]) {
    test(name, async (t) => {
      const page = await staged(t, `<button id="first">Before</button>${body}<button>After</button>`, 'type', { script, binding });
      await type(page, '#first', '', 'Tab', ...keys);
      await gives(page, 'app.payloads()', [payload]);
    });
  }

  test("but not a script's edit of a field that a person only passes through", async (t) => {
    const page = await staged(t, '<input id="it"><button>After</button>', 'type');
    await type(page, '#it', '', 'ArrowLeft');
    await page.evaluate("app.rest().then(() => { it.value = 'set' })");
    await page.keyboard.press('Tab');
    await gives(page, 'app.rows()', []);
  });

  test('and boxes for a secret give none of it away', async (t) => {
    const page = await staged(t, BOXES.replace('<input', '<input autocomplete="one-time-code"'), 'type', { script: ADVANCE });
    await type(page, '#it :first-child', '1234');
    await gives(page, 'app.payloads()', ['[REDACTED]']);
  });
});

describe('a slider', () => {
  const input = { type: 'number' };

  test('of the browser is one row for one drag', async (t) => {
    const page = await staged(t, '<input id="it" type="range" max="10"><button>End</button>', 'type', { input });
    await press(page, '#it');
    await moveTo(page, 'button');
    await page.mouse.up();
    await gives(page, 'app.payloads()', [10]);
  });

  test('that the app draws is recorded from its track and from keys', async (t) => {
    const body = '<div id="track" style="height:30px"><span id="it" role="slider" tabindex="0" aria-valuenow="1">o</span></div>';
    const script =
      'track.onpointerdown = () => { it.ariaValueNow = 5 }; it.onkeydown = (e) => { if (e.key === "ArrowUp") it.ariaValueNow++ }';
    const page = await staged(t, body, 'type', { input, script });
    await click(page, '#track');
    await type(page, '#it', '', 'ArrowUp', 'Shift');
    await gives(page, 'app.payloads()', [5, 6]);
  });
});

describe('an upload has a name, a size and a digest', () => {
  const TEXT = 'private words';
  const FILE = { name: 'note.txt', type: 'text/plain', size: 13, digest: `sha256:${createHash('sha256').update(TEXT).digest('hex')}` };

  function fileFor(t) {
    const folder = mkdtempSync(join(tmpdir(), 'footfall-'));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, FILE.name), TEXT);
    return join(folder, FILE.name);
  }

  async function choose(t, page, selector) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click(selector)]);
    await chooser.setFiles(fileFor(t));
  }

  const recorded = (page) => gives(page, 'app.until(() => app.payloads()[0]?.digest).then(app.payloads)', [FILE]);
  const input = { type: 'object', required: ['name', 'text'], properties: { name: { type: 'string' }, text: { type: 'string' } } };

  for (const body of [
    '<input id="it" type="file">',
    '<button id="it" onclick="own.click()">Add</button><input id="own" type="file" hidden>',
  ]) {
    test(`when it is chosen: ${body}`, async (t) => {
      const page = await staged(t, body, 'upload', { input });
      await choose(t, page, '#it');
      await recorded(page);
    });
  }

  test('when it is dropped', async (t) => {
    const script = 'it.ondragover = it.ondrop = (event) => event.preventDefault()';
    const page = await staged(t, '<div id="it" style="height:99px">Drop</div>', 'upload', { script });
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [fileFor(t)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) await devtools.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
    await recorded(page);
  });

  test('when it is a field of a form', async (t) => {
    const binding = { fields: { photo: { selector: 'input' } } };
    const page = await staged(t, '<input type="file"><button id="it">Send</button>', 'click', { binding });
    await choose(t, page, 'input');
    await page.evaluate(
      "document.querySelector('input').files[0].arrayBuffer().then((bytes) => crypto.subtle.digest('SHA-256', bytes)).then(app.rest)",
    );
    await click(page, '#it');
    await gives(page, 'app.payloads()', [{ photo: FILE }]);
  });
});

describe('a drag', () => {
  const BOARD =
    '<div style="height:60px;display:flow-root"><p id="it">Card</p></div><div id="done" style="height:60px;display:flow-root"></div><div id="bin" style="height:60px"></div>';
  const verifyPage = { target: { selector: '#done p' }, count: 'more' };
  for (const [name, script] of [
    [
      'by the browser',
      'it.draggable = true; done.ondragover = bin.ondragover = (e) => e.preventDefault(); done.ondrop = () => done.append(it)',
    ],
    ['that the app follows', 'it.onpointerdown = (e) => e.preventDefault(); done.onpointerenter = (e) => e.buttons && done.append(it)'],
  ]) {
    test(`${name} is a row only if it ends where its binding says`, async (t) => {
      const page = await staged(t, BOARD, 'drag', { script, verifyPage, binding: { to: { selector: '#done' } } });
      const { x, y } = await page.locator('#bin').boundingBox();
      await press(page, '#it');
      for (const step of [5, 10]) await page.mouse.move(x + step, y + step);
      await page.mouse.up();
      await gives(page, 'app.rows()', []);
      await press(page, '#it');
      await moveTo(page, '#done', 0.9);
      await page.mouse.up();
      await gives(page, 'app.until(() => app.rows().length).then(() => app.settled()).then(({ verifyHeld }) => [app.rows(), verifyHeld])', [
        ['user home.use'],
        true,
      ]);
    });
  }

  test('tells before from after', async (t) => {
    const page = await show(t, '<ul style="line-height:40px;user-select:none"><li id="it">A<li>B<li id="c">C<li>D</ul>');
    await page.evaluate(() => {
      const beside = (at) => app.bound('#it', 'drag', { binding: { to: { selector: '#c' }, at } });
      app.run({ before: beside('before'), after: beside('after') });
    });
    for (const down of [0.2, 0.8]) {
      await press(page, '#it');
      await moveTo(page, '#c', down);
      await page.mouse.up();
    }
    await gives(page, 'app.rows()', ['user home.before', 'user home.after']);
  });
});

test('a right click is a row', async (t) => {
  const page = await staged(t, '<p id="it" oncontextmenu="return false">File</p>', 'rightclick');
  await page.click('#it');
  await page.click('#it', { button: 'right' });
  await gives(page, 'app.rows()', ['user home.use']);
});

describe('a link that is opened in a new tab is no failure', () => {
  for (const [name, target, modifiers] of [
    ['by its target', '_blank', []],
    ['by a key', '_self', ['ControlOrMeta']],
  ]) {
    test(name, async (t) => {
      const page = await show(t, `<a id="it" href="/other" target="${target}">Other</a>`);
      await page.evaluate(() => {
        const use = app.bound('#it', 'click', { goTo: 'other', verifyPage: { route: '/other' } });
        app.run({ use }, { home: { route: '/' }, pages: { other: { route: '/other' } }, watch: { watchLocation: 'routes' } });
      });
      const [tab] = await Promise.all([page.context().waitForEvent('page'), page.click('#it', { modifiers })]);
      await tab.close();
      const { effectStatus } = await page.evaluate('app.settled()');
      assert.notEqual(effectStatus, 'refused');
      await gives(page, 'app.session.node', 'home');
    });
  }
});

test("Back and Forward are the person's, within a document and between two, unless a script made them", async (t) => {
  const pages = { a: { route: '/' }, b: { route: '/b' }, c: { route: '/c' } };
  // A listener for `unload` keeps a document out of the back-forward cache, where Playwright cannot follow it.
  const body = html(`<a href="/b">B</a><script>onunload = () => {}</script>${SCRIPT_TAG}<script type="module">
    await Footfall.ready;
    const session = Footfall.buildNavigationGraph('site', { pages: ${JSON.stringify(pages)} }).createSession({ node: 'c' });
    Footfall.watchPage(session, { root: document, watchLocation: 'routes' });
    globalThis.lastMove = (to) => session.node === to && session.transitions().at(-1).cause.principal;
  </script>`);
  const { page } = await open(t, { '/': body, '/b': body });
  const moverTo = async (to) => (await page.waitForFunction((to) => globalThis.lastMove?.(to), to)).jsonValue();
  const devtools = await page.context().newCDPSession(page);
  async function go(steps) {
    const { currentIndex, entries } = await devtools.send('Page.getNavigationHistory');
    await devtools.send('Page.navigateToHistoryEntry', { entryId: entries[currentIndex + steps].id });
  }
  assert.equal(await moverTo('a'), 'system');
  await page.click('a');
  assert.equal(await moverTo('b'), 'system');
  await page.evaluate("history.pushState(null, '', '/c')");
  assert.equal(await moverTo('c'), 'system');
  await go(-1);
  assert.equal(await moverTo('b'), 'user');
  await go(1);
  assert.equal(await moverTo('c'), 'user');
  await page.evaluate('history.back()');
  assert.equal(await moverTo('b'), 'system');
  await go(-1);
  assert.equal(await moverTo('a'), 'user');
});
