import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, verdict } from '../support/driving.mjs';
import { formPage, operateForm, save } from '../support/forms.mjs';
import { useChromium } from '../support/pages.mjs';

const { open } = useChromium();

async function openForm(t, body, script, selectors = { it: '#it' }, more = {}) {
  const { page } = await open(t, { '/': formPage(body, `var state = () => it.value; ${script}`), '/note': 'ok' });
  await operateForm(page, selectors, more);
  return page;
}

test('each key sends what a real one does, with the same value and caret', async (t) => {
  const script = `const log = [];
    for (const type of ['keydown', 'keypress', 'beforeinput', 'input', 'keyup'])
      addEventListener(type, ({ target, key, code, keyCode, inputType, data, cancelable }) => {
        if (key !== 'Control' && code !== 'KeyA')
          log.push([type, key, code, keyCode, inputType, data, cancelable, target.value ?? target.textContent, target.selectionStart, target.selectionEnd].join());
      });`;
  const body =
    '<input id="line" value="old"><textarea id="area">old</textarea><input id="mail" type="email"><div id="rich" contenteditable>old</div>';
  const ids = ['line', 'area', 'mail', 'rich'];
  const page = await openForm(t, body, script, Object.fromEntries(ids.map((id) => [id, `#${id}`])));
  for (const id of ids) {
    await page.click(`#${id}`);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('b-7.z');
    const real = await page.evaluate('log.splice(0)');
    await page.evaluate((body) => {
      const old = Object.assign(document.createElement('div'), { innerHTML: body });
      for (const fresh of [...old.children]) document.getElementById(fresh.id).replaceWith(fresh);
    }, body);
    await act(page, id, 'b-7.z');
    assert.equal(real.length, 25);
    assert.deepEqual(await page.evaluate('log.splice(0)'), real);
    assert.equal(await page.evaluate('document.activeElement.id'), id);
  }
});

for (const [what, script] of Object.entries({
  'hydrates in mid-word': `it.addEventListener('input', () => setTimeout(() => { it.value = ''; }), { once: true });`,
  'draws the field anew at each key': `addEventListener('input', () => it.replaceWith(it.cloneNode()));`,
  'selects its text a moment after the focus': 'it.onfocus = () => setTimeout(() => it.select());',
  'shows each key late': `it.oninput = () => { const { value } = it; it.value = it.dataset.shown ?? ''; setTimeout(() => { it.value = it.dataset.shown = value; }, 5); };`,
  'resets the form as Save is reached': `save.addEventListener('mouseover', () => { it.value = ''; }, { once: true });`,
})) {
  test(`the text is saved whole by an app that ${what}`, async (t) => {
    const page = await openForm(t, '<input id="it">', script);
    assert.equal(await save(page, { it: 'Mill Lane' }), 'Mill Lane');
  });
}

test('text that a script cuts short is not saved, and a secret one is not quoted', async (t) => {
  const script = 'addEventListener("input", ({ target }) => { target.value = target.value.slice(0, 4); })';
  const page = await openForm(t, '<input id="it" value="Old"><input id="pin" type="password">', script, { it: '#it', pin: '#pin' });
  assert.equal(verdict(await act(page, 'it', 'Harbour')), 'PAYLOAD_UNUSABLE');
  assert.equal(await page.inputValue('#it'), 'Old');
  assert.equal(await save(page, { it: 'Harbour' }), 'PAYLOAD_UNUSABLE The field for it holds "Harb".');
  assert.equal(await save(page, { pin: 'open sesame' }), 'PAYLOAD_UNUSABLE The field for pin did not keep the input.');
});

const SAYS_KEPT = { it: { verifyPage: { target: { selector: '#out' }, textIs: 'Kept' } } };

test('an edit that the app has cut and sent is neither a success nor a refusal', async (t) => {
  const script = `it.oninput = () => { it.value = it.value.slice(0, 4); fetch('/note', { method: 'POST' }); out.value = 'Kept'; }`;
  const page = await openForm(t, '<input id="it">', script, undefined, SAYS_KEPT);
  const result = await act(page, 'it', 'Harbour');
  assert.deepEqual([result.effectStatus, verdict(result)], ['unobservable', 'VALUE_DIFFERS']);
});

test('a field that saves only when it is left is left', async (t) => {
  const page = await openForm(t, '<input id="it">', `it.onblur = () => { out.value = 'Kept'; }`, undefined, SAYS_KEPT);
  assert.equal(verdict(await act(page, 'it', 'Harbour')), 'verified');
});

test('a code, a phone number and a date are shared out among their boxes', async (t) => {
  const boxes = (id, ...attributes) => `<p id="${id}">${attributes.map((more) => `<input size="4" ${more}>`).join('')}</p>`;
  const body =
    boxes('code', ...Array(4).fill('maxlength="1"')) +
    boxes('phone', 'maxlength="3"', 'maxlength="3"', 'maxlength="4"') +
    boxes('born', 'aria-label="Day"', 'aria-label="Month"', 'aria-label="Year"');
  const script = `state = () => [...document.querySelectorAll('input')].map((box) => box.value).join();
    code.oninput = ({ target }) => target.nextElementSibling?.focus();`;
  const page = await openForm(t, body, script, { code: '#code input', phone: '#phone', born: '#born' });
  assert.equal(await save(page, { code: '4071', phone: '2025550143', born: '1990-02-03' }), '4,0,7,1,202,555,0143,03,02,1990');
  assert.match(await save(page, { phone: '20255' }), /^PAYLOAD_UNUSABLE/);
});

test("'type' sets sliders, colours, times and radio groups", async (t) => {
  const body = `<div id="it" role="slider" tabindex="0" aria-valuemin="0" aria-valuemax="1000" aria-valuenow="0">Level</div>
    <input id="range" type="range"><input id="tint" type="color"><input id="at" type="time">
    <p id="size"><label><input type="radio" name="size" checked>Small</label><label><input id="large" type="radio" name="size">Large</label></p>`;
  const script = `state = () => [it.ariaValueNow, range.value, tint.value, at.value, large.checked].join();
    it.onkeydown = ({ key }) => { it.ariaValueNow = Math.max(0, +it.ariaValueNow + ({ ArrowUp: 5, ArrowDown: -5, PageUp: 100, PageDown: -100 }[key] ?? 0)); };`;
  const input = { it: 435, range: 20, tint: '#AA00FF', at: '09:30', size: 'Large' };
  const page = await openForm(t, body, script, Object.fromEntries(Object.keys(input).map((id) => [id, `#${id}`])));
  for (const [action, value] of Object.entries(input)) assert.notEqual((await act(page, action, value)).effectStatus, 'refused', action);
  assert.match(await save(page, { it: 442 }), /^PAYLOAD_UNUSABLE .* stops at 445/);
  assert.equal(await save(page, {}), '435,20,#aa00ff,09:30,true');
});

test("a slider's move is the action's own gesture, which its check then sees", async (t) => {
  const body = '<div id="it" role="slider" tabindex="0" aria-valuenow="2">Level</div>';
  const script =
    'it.onkeydown = ({ key }) => { out.value = it.ariaValueNow = +it.ariaValueNow + ({ ArrowLeft: 1, ArrowRight: -1 }[key] ?? 0); };';
  const page = await openForm(t, body, script, undefined, { it: { verifyPage: { target: { selector: '#out' }, textIs: '$payload' } } });
  assert.equal(verdict(await act(page, 'it', 5)), 'verified');
});

test('the neighbour of a hidden input is not taken for its widget if it is a field of its own', async (t) => {
  const page = await openForm(t, '<p><input id="it" hidden><input aria-label="Town"></p>', '');
  assert.equal(await save(page, { it: 'Tea' }), 'ELEMENT_HIDDEN');
});
