import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { gives, useStage } from '../support/stage.mjs';

const library = (path) => readFileSync(new URL(`../../../node_modules/${path}`, import.meta.url), 'utf8');
const show = useStage({ '/sortable.js': library('sortablejs/Sortable.min.js'), '/dragula.js': library('dragula/dist/dragula.min.js') });

/** Runs in the page. Drags one element to another, and gives the outcome. */
function drag([from, to, at, more]) {
  app.driver?.stop();
  app.watch?.stop();
  app.run({ move: app.bound(from, 'drag', { binding: { to: { selector: to }, at }, ...more }) }, { watch: { verifyWithinMs: 300 } });
  return app.act('move');
}

describe("the driver's pointer sends what a real one does", () => {
  const BOXES = '<style>div{height:80px;user-select:none}</style><main id="main"><div id="it">It</div><div id="to">To</div></main>';
  const NATIVE = BOXES.replace('id="it"', 'id="it" draggable="true"').replace(
    'id="to"',
    'id="to" ondragover="return false" ondrop="return false"',
  );
  async function dragByHand(page) {
    await page.mouse.down();
    await page.mouse.move(660, 48, { steps: 3 });
    await page.mouse.move(640, 128);
    await page.mouse.move(641, 129);
    await page.mouse.up();
  }
  const clicks = (count, button) => async (page) => {
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      await page.mouse.down({ button, clickCount });
      await page.mouse.up({ button, clickCount });
    }
  };

  /** Runs in the page. Notes events from the first press on. Of those that repeat with each move, only the first on an element counts. */
  function record() {
    app.log = [];
    const moves = ['pointermove', 'mousemove', 'dragover'];
    const others =
      'pointerdown mousedown pointerup mouseup pointercancel click dblclick auxclick contextmenu dragstart dragenter dragleave drop dragend';
    for (const type of [...moves, ...others.split(' ')]) {
      const note = (event) => {
        const held = /drag|drop|cancel/.test(type) ? '' : `${event.button} ${event.buttons} ${event.detail}`;
        const line = `${event.constructor.name} ${type} ${event.target.id} ${held} ${event.bubbles} ${event.cancelable}`;
        if (!moves.includes(type) || (app.log.length > 0 && !app.log.includes(line))) app.log.push(line);
      };
      app.on(document, type, note, true);
    }
  }

  for (const [what, body, actuation, byHand] of [
    ['a click', BOXES, 'click', clicks(1, 'left')],
    ['a double click', BOXES, 'dblclick', clicks(2, 'left')],
    ['a right click', BOXES, 'rightclick', clicks(1, 'right')],
    ['a drag that the app follows', BOXES, 'drag', dragByHand],
    ['an HTML drag', NATIVE, 'drag', dragByHand],
  ]) {
    test(what, async (t) => {
      const page = await show(t, body);
      await page.mouse.move(640, 48);
      await page.evaluate(record);
      await byHand(page);
      const real = await page.evaluate('app.rest().then(() => app.log.splice(0))');
      assert.ok(real.length >= 5);
      await page.evaluate((actuation) => {
        const binding = actuation === 'drag' ? { to: { selector: '#to' } } : {};
        app.run({ go: app.bound('#it', actuation, { binding }) }, { watch: { verifyWithinMs: 50 } });
        return app.act('go');
      }, actuation);
      await gives(page, 'app.log', real);
    });
  }
});

const BOARD = `<style>ul{float:left;width:200px;min-height:200px;margin:0;padding:8px;list-style:none}li{height:40px}
  .gu-mirror{position:fixed;margin:0;z-index:9}.gu-hide{display:none}</style>
  <ul id="todo"><li id="a">A</li><li id="b">B</li><li id="c">C</li><li id="d">D</li></ul><ul id="done"><li id="x">X</li><li id="y">Y</li></ul><ul id="later"></ul>`;

/** Runs in the page. The app saves the order when its library says that a drag is over. */
function makeBoard(kind) {
  const lists = [...document.querySelectorAll('ul')];
  const save = () => {
    app.saved = lists.map((list) => [...list.children].map(({ id }) => id).join('')).join('|');
  };
  const options = { group: 'all', animation: 100, forceFallback: kind === 'pointer', onEnd: save };
  const made = kind === 'dragula' ? [dragula(lists).on('drop', save)] : lists.map((list) => new Sortable(list, options));
  app.ending.signal.onabort = () => made.map((one) => one.destroy());
}

for (const [name, script, kind] of [
  ['SortableJS with HTML drag events', '/sortable.js', 'native'],
  ['SortableJS following the pointer', '/sortable.js', 'pointer'],
  ['Dragula', '/dragula.js', 'dragula'],
]) {
  test(`a board of ${name} is sorted`, async (t) => {
    const page = await show(t, BOARD);
    await page.addScriptTag({ url: script });
    await page.evaluate(makeBoard, kind);
    for (const [from, to, at, saved] of [
      ['#a', '#d', 'before', 'bcad|xy|'],
      ['#d', '#b', 'after', 'bdca|xy|'],
      ['#b', '#y', 'before', 'dca|xby|'],
      ['#a', '#y', 'after', 'dc|xbya|'],
      ['#x', '#later', undefined, 'dc|bya|x'],
    ]) {
      assert.deepEqual([await page.evaluate(drag, [from, to, at]), await page.evaluate('app.saved')], ['performed', saved]);
    }
    await page.evaluate(drag, ['#d', '#c', 'before']);
    await gives(page, '[app.settlement.alreadySo, app.saved]', [true, 'dc|bya|x']);
    for (const around of ['#d', 'body']) assert.equal(await page.evaluate(drag, ['#d', around, 'after']), 'PAYLOAD_UNUSABLE');
  });
}

test('a drag that stirs the page and sorts nothing is no success', async (t) => {
  const page = await show(t, `${BOARD}<p id="out"></p>`);
  await page.evaluate(() => app.on(document, 'mouseup', () => out.append('Moved')));
  assert.equal(await page.evaluate(drag, ['#a', '#d', 'after']), 'NOT_SEEN');
});

test('an HTML drag carries its data and its effect, and is not dropped where it is turned down', async (t) => {
  const page = await show(
    t,
    `<p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'seven'); event.dataTransfer.effectAllowed = 'move'"
      ondragend="out.append(event.dataTransfer.dropEffect + ';')">Card</p>
    <p id="shut" ondragover="event.dataTransfer.dropEffect = 'none'; return false" ondrop="out.append('wrong;')">Shut</p>
    <p id="bin" style="margin-top:2000px" ondragover="return false" ondrop="out.append(event.dataTransfer.getData('text/plain') + ';'); return false">Bin</p><p id="out"></p>`,
  );
  assert.deepEqual(
    [await page.evaluate(drag, ['#card', '#shut']), await page.evaluate(drag, ['#card', '#bin'])],
    ['NOT_SEEN', 'performed'],
  );
  await gives(page, 'out.textContent', 'none;seven;move;');
});

test('an element that captures the pointer gets the whole drag', async (t) => {
  const page = await show(
    t,
    `<p id="knob" onpointerdown="this.setPointerCapture(event.pointerId)"
      onpointerup="out.append(document.elementFromPoint(event.clientX, event.clientY).id)">Knob</p><p id="end">End</p><p id="out"></p>`,
  );
  await page.evaluate(drag, ['#knob', '#end']);
  await gives(page, 'out.textContent', 'end');
});

test('a right click can be the opener of a menu', async (t) => {
  const page = await show(
    t,
    `<p id="row" oncontextmenu="menu.hidden = false; return false">Row</p>
    <div id="menu" role="menu" hidden><button id="pin" onclick="row.append(' pinned')">Pin</button></div>`,
  );
  await page.evaluate(() =>
    app.run({ pin: app.bound('#pin', 'click', { binding: { opener: { locator: { selector: '#row' }, actuation: 'rightclick' } } }) }),
  );
  await gives(page, 'app.act("pin").then((outcome) => [outcome, row.textContent])', ['performed', 'Row pinned']);
});

test('every actuation of the map schema is performed', async (t) => {
  const schema = JSON.parse(readFileSync(new URL('../../map.schema.json', import.meta.url), 'utf8'));
  const says = (event) => `id="it" on${event}="out.append('Done')"`;
  const controls = {
    click: [`<button ${says('click')}>Go</button>`],
    dblclick: [`<button ${says('dblclick')}>Go</button>`],
    rightclick: [`<button ${says('contextmenu')}>Go</button>`],
    hover: [`<button ${says('pointerenter')} style="margin-top:300px">Go</button>`],
    press: [`<button ${says('keydown')}>Go</button>`],
    check: [`<input type="checkbox" ${says('change')}>`, true],
    type: [`<input ${says('change')}>`, 'a'],
    select: [`<select ${says('change')}><option>a<option>b</select>`, 'b'],
    upload: [`<input type="file" ${says('change')}>`, { name: 'a.txt', text: 'a' }],
    drag: [`<p draggable="true" ${says('dragend')}>Go</p><p id="to">Here</p>`, undefined, { to: { selector: '#to' } }],
  };
  const page = await show(t, '');
  for (const actuation of schema.definitions.binding.properties.actuation.enum) {
    const act = ([actuation, body, payload, binding]) => {
      app.clear();
      document.body.innerHTML = `${body}<p id="out"></p>`;
      app.run({ go: app.bound('#it', actuation, { binding, verifyPage: { target: { selector: '#out' }, text: 'Done' } }) });
      return app.act('go', payload);
    };
    assert.equal(await page.evaluate(act, [actuation, ...controls[actuation]]), 'verified', actuation);
  }
});
