import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, newRows, operate, verdict } from '../support/driving.mjs';
import { useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

/** Runs in the page, and makes `#box` a combobox whose list is drawn at the end of the body. `output` shows what is chosen. */
function makeCombobox({ picksOn = 'click', linked = true, multiple = false, delayMs = 0 }) {
  const box = document.getElementById('box');
  const field = box.matches('input') ? box : box.querySelector('input');
  const chosen = new Set(multiple ? ['Lima'] : []);
  const list = Object.assign(document.createElement('ul'), { id: 'list', role: 'listbox', ariaMultiSelectable: String(multiple) });
  let active = -1;
  const close = () => {
    box.ariaExpanded = 'false';
    list.remove();
  };
  const draw = () => {
    const towns = ['Lima', 'Lima Heights', 'Oslo', 'Rome'].filter((town) => town.startsWith(field?.value ?? ''));
    const option = (town, at) =>
      `<li id="o${at}" role="option" aria-selected="${chosen.has(town)}" aria-disabled="${town === 'Rome'}">${town}`;
    list.innerHTML = field && !field.value && delayMs ? '' : towns.map(option).join('');
    box.ariaExpanded = 'true';
    if (linked) box.setAttribute('aria-controls', 'list');
    document.body.append(list);
  };
  const pick = (option) => {
    if (!multiple) chosen.clear();
    if (!chosen.delete(option.textContent)) chosen.add(option.textContent);
    document.querySelector('output').value = [...chosen].sort().join();
    if (multiple) draw();
    else close();
  };
  let timer;
  box.onclick = () => (list.isConnected && !field ? close() : draw());
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(draw, delayMs);
  };
  box.onkeydown = ({ key }) => {
    if (key === 'Escape') close();
    if (key === 'ArrowDown') box.setAttribute('aria-activedescendant', `o${++active}`);
    if (key === 'Enter') pick(list.children[active]);
  };
  list.onmousedown = (event) => event.preventDefault();
  list.addEventListener(picksOn, ({ target }) => pick(target));
}

const BUTTON = '<div id="box" role="combobox" tabindex="0" aria-label="Town" aria-expanded="false">Choose</div>';
const INPUT = '<input id="box" role="combobox" aria-label="Town" aria-expanded="false">';
const KINDS = {
  'picks on click': [BUTTON, {}],
  'picks on pointerdown, and does not say which list is its own': [BUTTON, { picksOn: 'pointerdown', linked: false }],
  'picks on pointerup': [BUTTON, { picksOn: 'pointerup' }],
  'is typed in, and finds its options late': [INPUT, { picksOn: 'mousedown', delayMs: 60 }],
  'wraps its text field': ['<span id="box" role="combobox" aria-expanded="false"><input aria-label="Town"></span>', { delayMs: 60 }],
  'is a button with a list': ['<button id="box" aria-haspopup="listbox" aria-expanded="false">Town</button>', {}],
};

async function openTowns(t, control, options) {
  const page = await openApp(t, `${control}<output></output><ul role="listbox"><li role="option">Oslo</ul>`);
  await page.evaluate(makeCombobox, options);
  const town = {
    does: 'Choose a town',
    binding: { kind: 'element', locator: { selector: '#box' }, actuation: 'select', capture: true },
    verifyPage: { target: { selector: 'output' }, changed: true },
  };
  await operate(page, { pages: { home: { actions: { town } } } });
  return page;
}

for (const [kind, [control, options]] of Object.entries(KINDS)) {
  test(`an agent's pick and a person's are one row each in a combobox that ${kind}`, async (t) => {
    const page = await openTowns(t, control, options);
    await act(page, 'town', 'Oslo');
    assert.deepEqual([await newRows(page), await page.textContent('output')], [['agent town "Oslo" verified'], 'Oslo']);
    await page.click('#box');
    if (control.includes('<input')) await page.locator('input').fill('Li');
    await page.getByRole('option', { name: 'Lima', exact: true }).click();
    assert.deepEqual([await newRows(page), await page.textContent('output')], [['user town "Lima" verified'], 'Lima']);
  });
}

test("a person's pick by keyboard is one row, and looking without picking is none", async (t) => {
  const page = await openTowns(t, INPUT, {});
  await page.click('#box');
  await page.keyboard.press('Escape');
  await page.click('#box');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(await newRows(page), ['user town "Lima Heights" verified']);
});

test('an option that is missing or disabled is refused, and the list is closed again', async (t) => {
  const page = await openTowns(t, BUTTON, {});
  const missing = await act(page, 'town', 'Paris');
  assert.deepEqual([verdict(missing), missing.messages], ['ELEMENT_NOT_FOUND', ['Lima', 'Lima Heights', 'Oslo']]);
  assert.equal(verdict(await act(page, 'town', 'Rome')), 'ELEMENT_DISABLED');
  assert.deepEqual([await page.locator('#list').count(), await page.textContent('output')], [0, '']);
});

test('a list for several choices ends up with exactly those asked for, and closed', async (t) => {
  const page = await openTowns(t, BUTTON, { multiple: true });
  for (const towns of [['Lima', 'Oslo'], ['Lima Heights', 'Oslo'], []]) {
    assert.equal(verdict(await act(page, 'town', towns)), 'verified');
    assert.deepEqual([await page.textContent('output'), await page.locator('#list').count()], [towns.join(), 0]);
  }
});

test('a letter that chooses on a closed list is one row, which a check for a change cannot judge', async (t) => {
  const page = await openTowns(t, BUTTON, {});
  await page.evaluate(() => box.addEventListener('keydown', ({ key }) => key === 'o' && box.replaceChildren('Oslo')));
  for (const key of 'xo') await page.press('#box', key);
  await page.waitForFunction(() => session.transitions().length > 0);
  assert.deepEqual(await newRows(page), ['user town "Oslo" performed']);
});

test('radio buttons that the app draws are one row for each new choice', async (t) => {
  const radio = (name) => `<span role="radio" tabindex="0" aria-checked="false">${name}</span>`;
  const page = await openApp(t, `<div role="radiogroup">${radio('Tea')} ${radio('Milk')}</div>`);
  await page.evaluate(() => {
    const radios = [...document.querySelectorAll('span')];
    const choose = (chosen) => {
      for (const radio of radios) radio.ariaChecked = String(radio === chosen);
    };
    document.addEventListener('focusin', ({ target }) => globalThis.byArrow && choose(target));
    document.onclick = ({ target }) => choose(target);
    document.onkeydown = ({ key, target }) => {
      globalThis.byArrow = key === 'ArrowRight';
      if (byArrow) radios.find((radio) => radio !== target).focus();
    };
  });
  const drink = {
    does: 'Choose a drink',
    binding: { kind: 'element', locator: { role: 'radiogroup' }, actuation: 'select', capture: true },
    verifyPage: { target: { selector: '[aria-checked=true]' }, textIs: '$payload' },
  };
  await operate(page, { pages: { home: { actions: { drink } } } });
  await act(page, 'drink', 'Tea');
  await page.getByText('Milk').click();
  await page.getByText('Milk').click();
  assert.deepEqual(await newRows(page), ['agent drink "Tea" verified', 'user drink "Milk" verified']);
  for (const key of ['ArrowRight', 'Shift']) await page.keyboard.press(key);
  assert.deepEqual(await newRows(page), ['user drink "Tea" verified']);
});
