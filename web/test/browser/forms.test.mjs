import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, button, byId, call, newRows, operate, verdict } from '../support/driving.mjs';
import { useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

/** Opens a form whose submits go to the global `sent`, with the action `save` bound to it. */
async function openForm(t, fieldsHtml, fields, { script, ...action } = {}) {
  const page = await openApp(t, `<form>${fieldsHtml}<p><button>Save</button></form><p role="alert"></p><output></output>`);
  await page.evaluate(() => {
    globalThis.sent = [];
    globalThis.objection = () => '';
    document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      const data = new FormData(event.target);
      const message = objection(data);
      document.querySelector('[role=alert]').textContent = message;
      if (!message) document.querySelector('output').value = sent.push([...data].map((pair) => pair.join('=')).join(' '));
    };
  });
  if (script) await page.evaluate(script);
  const verifyPage = { target: { selector: 'output' }, changed: true };
  const save = { does: 'Save', binding: button('Save', { fields, capture: true }), verifyPage, rejectedWhen: { role: 'alert' }, ...action };
  await operate(page, { pages: { home: { actions: { save } } } });
  return page;
}

const sent = (page) => page.evaluate('sent');

const EVERY_KIND = `
  <label>Name <input name="name" value="Old"></label>
  <label>Notes <textarea name="notes">Old</textarea></label>
  <label>Seats <input name="seats" type="number" step="0.5" min="1"></label>
  <label>Day <input name="day" type="date"></label>
  <label><input name="paid" type="checkbox" checked> Paid</label>
  <fieldset><legend>Size</legend>
    <label><input type="radio" name="size" value="s" checked> Small</label><label><input type="radio" name="size" value="l"> Large</label>
  </fieldset>
  <label>Room <select name="room"><option value="a">Attic<option value="h">Hall<option disabled>Roof</select></label>
  <label>Gear <select name="gear" multiple><option selected>Desk<option>Lamp<option>Screen</select></label>
  <div id="story" contenteditable><p>Old <b>text</b></p></div>`;
const ITS_FIELDS = {
  name: { role: 'textbox', name: 'Name' },
  notes: { role: 'textbox', name: 'Notes' },
  seats: { role: 'spinbutton', name: 'Seats' },
  day: { name: 'Day' },
  paid: { role: 'checkbox', name: 'Paid' },
  size: { role: 'group', name: 'Size' },
  room: { role: 'combobox', name: 'Room' },
  gear: { role: 'listbox', name: 'Gear' },
  story: { selector: '#story' },
};
const BOOKING = {
  name: 'Zoë 🙂',
  notes: 'One\nTwo',
  seats: 2.5,
  day: '2031-02-03',
  paid: false,
  size: 'Large',
  room: 'Hall',
  gear: ['Lamp', 'Screen'],
};

test('an agent fills in every kind of field with one action, and fields that it leaves out are kept', async (t) => {
  const page = await openForm(t, EVERY_KIND, ITS_FIELDS);
  assert.equal(verdict(await act(page, 'save', { ...BOOKING, story: 'First\nSecond' })), 'verified');
  assert.deepEqual((await page.innerText('#story')).split(/\n+/), ['First', 'Second']);
  assert.equal(
    verdict(await act(page, 'save', { notes: '', seats: null, day: '', paid: true, size: 's', gear: [], story: '' })),
    'verified',
  );
  assert.deepEqual(await sent(page), [
    'name=Zoë 🙂 notes=One\nTwo seats=2.5 day=2031-02-03 size=l room=h gear=Lamp gear=Screen',
    'name=Zoë 🙂 notes= seats= day= paid=on size=s room=h',
  ]);
  assert.equal(await page.textContent('#story'), '');
  assert.equal((await newRows(page)).length, 2);
});

test("a person's filling in and submitting is one row, by click or by Enter", async (t) => {
  const page = await openForm(t, EVERY_KIND, ITS_FIELDS);
  for (const key of ['Name', 'Notes', 'Seats', 'Day']) await page.getByLabel(key).fill(String(BOOKING[key.toLowerCase()]));
  await page.getByText('Paid').click();
  await page.getByText('Large').click();
  await page.getByLabel('Room').press('ArrowDown');
  await page.getByRole('option', { name: 'Lamp' }).click();
  await page.getByRole('option', { name: 'Screen' }).click({ modifiers: ['ControlOrMeta'] });
  const row = `user save ${JSON.stringify({ ...BOOKING, seats: '2.5', story: 'Old text' })} verified`;
  await page.getByRole('button').click();
  assert.deepEqual(await newRows(page), [row]);
  await page.getByLabel('Name').press('Enter');
  assert.deepEqual(await newRows(page), [row]);
});

test('an input that the form cannot take is refused with its field, and nothing is submitted', async (t) => {
  const page = await openForm(t, EVERY_KIND, ITS_FIELDS);
  for (const [input, reason, messages] of [
    [{ colour: 'red' }, 'PAYLOAD_UNUSABLE'],
    [{ paid: 'yes' }, 'PAYLOAD_UNUSABLE'],
    [{ name: { first: 'A' } }, 'PAYLOAD_UNUSABLE'],
    [{ size: true }, 'PAYLOAD_UNUSABLE'],
    [{ size: 'Huge' }, 'ELEMENT_NOT_FOUND', ['Small', 'Large']],
    [{ room: 'Cellar' }, 'ELEMENT_NOT_FOUND', ['Attic', 'Hall', 'Roof']],
    [{ room: 'Roof' }, 'ELEMENT_DISABLED'],
    [{ day: '3 Feb' }, 'FORM_INVALID'],
    [{ seats: 0 }, 'FORM_INVALID'],
  ]) {
    const result = await act(page, 'save', input);
    assert.deepEqual([verdict(result), result.fields], [reason, Object.keys(input)]);
    if (messages) assert.deepEqual(result.messages, messages);
  }
  assert.deepEqual(await sent(page), []);
});

test('it copes with styled toggles, late options, a mask, a web component and a calendar that covers the button', async (t) => {
  const fields = `
    <label id="terms"><input type="checkbox" name="terms" hidden><span>Terms</span></label>
    <label><input type="checkbox" name="tag" value="a" checked>Art</label><label><input type="checkbox" name="tag" value="b">Books</label>
    <select id="land"><option><option>Peru</select><select id="town" name="town" disabled></select>
    <input id="phone" name="phone"><span id="host"></span><input id="at" name="at" type="datetime-local"><input id="when" name="when">
    <div id="calendar" hidden style="position: absolute; width: 400px; height: 200px; background: white"></div>`;
  const script = () => {
    land.onchange = () => setTimeout(() => Object.assign(town, { disabled: false, innerHTML: '<option>Cusco<option>Lima' }), 50);
    phone.oninput = () => Object.assign(phone, { value: phone.value.replace(/\D/g, '').replace(/(\d{3})(?=\d)/g, '$1-') });
    host.attachShadow({ mode: 'open' }).innerHTML = '<input id="inner">';
    when.onfocus = () => calendar.toggleAttribute('hidden', false);
    document.onmousedown = ({ target }) => target === when || calendar.toggleAttribute('hidden', true);
  };
  const locators = { tags: { selector: '[name=tag]' }, ...byId('terms', 'land', 'town', 'phone', 'inner', 'at', 'when') };
  const page = await openForm(t, fields, locators, { script });
  const input = {
    terms: true,
    tags: ['Books'],
    land: 'Peru',
    town: 'Lima',
    phone: '5550123',
    inner: 'deep',
    at: '2031-02-03T09:30:00',
    when: 'today',
  };
  assert.equal(verdict(await act(page, 'save', input)), 'verified');
  assert.deepEqual(await sent(page), ['terms=on tag=b town=Lima phone=555-012-3 at=2031-02-03T09:30 when=today']);
  assert.equal(await page.inputValue('#inner'), 'deep');
});

test('a field that makes another number of the input, or a box that will not tick, stops the submit', async (t) => {
  const script = () => {
    sum.onkeypress = ({ key }) => /\d/.test(key);
    box.onclick = () => false;
  };
  const page = await openForm(t, '<input id="sum" name="sum"><input id="box" type="checkbox">', byId('sum', 'box'), { script });
  for (const input of [{ sum: 12.5 }, { box: true }]) {
    const result = await act(page, 'save', input);
    assert.deepEqual([verdict(result), result.fields], ['PAYLOAD_UNUSABLE', Object.keys(input)]);
  }
  await act(page, 'save', { sum: 12 });
  assert.deepEqual(await sent(page), ['sum=12']);
});

const CODE = '<input id="code" name="code" aria-label="Code">';
const checkCode = () => {
  globalThis.objection = (data) => (data.get('code') === 'good' ? '' : `No such code: ${data.get('code')}`);
};

test("an agent hears the app's message, corrects its input and succeeds, though the action runs once", async (t) => {
  const page = await openForm(t, CODE, byId('code'), { script: checkCode, concurrency: { mode: 'once' } });
  for (const code of ['bad', 'worse']) {
    const { effectStatus, errorReason, messages } = await act(page, 'save', { code });
    assert.deepEqual([effectStatus, errorReason, messages], ['refused', 'APP_REJECTED', [`No such code: ${code}`]]);
  }
  assert.equal(verdict(await act(page, 'save', { code: 'good' })), 'verified');
  assert.equal((await call(page, 'do_action', { action: 'save', input: { code: 'good' } })).ok, false);
  assert.deepEqual(await sent(page), ['code=good']);
});

test("the app's no refuses a person's row too, and leaves the action open to an agent", async (t) => {
  const page = await openForm(t, CODE, byId('code'), { script: checkCode, concurrency: { mode: 'once' } });
  await page.getByLabel('Code').fill('bad');
  await page.keyboard.press('Enter');
  assert.deepEqual(await newRows(page), ['user save {"code":"bad"} APP_REJECTED']);
  assert.equal(verdict(await act(page, 'save', { code: 'good' })), 'verified');
});

test('a message that was there already is no rejection, and one that comes late is, even with no contract', async (t) => {
  const script = () => {
    const alert = document.querySelector('[role=alert]');
    alert.textContent = 'Old news';
    document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      if (code.value === 'good') document.body.append('Saved');
      if (code.value === 'bad') setTimeout(() => alert.after(Object.assign(alert.cloneNode(), { textContent: 'x'.repeat(5000) })), 100);
    };
  };
  const page = await openForm(t, CODE, byId('code'), { script, verifyPage: undefined, verifyWithinMs: 800 });
  assert.equal(verdict(await act(page, 'save', { code: 'good' })), 'performed');
  const { errorReason, messages } = await act(page, 'save', { code: 'bad' });
  assert.deepEqual([errorReason, messages.at(-1).length < 300], ['APP_REJECTED', true]);
});

test('an app that switches its button off is heard as well', async (t) => {
  const script = () => {
    code.oninput = () => {
      const short = code.value.length < 4;
      document.querySelector('button').disabled = short;
      document.querySelector('[role=alert]').textContent = short ? 'Too short' : '';
    };
  };
  const page = await openForm(t, CODE, byId('code'), { script, concurrency: { mode: 'once' } });
  const { errorReason, messages } = await act(page, 'save', { code: 'ab' });
  assert.deepEqual([errorReason, messages], ['ELEMENT_DISABLED', ['Too short']]);
  assert.equal(verdict(await act(page, 'save', { code: 'abcd' })), 'verified');
});

test("a row's dialog that the app has turned down is tried again, but not for another row or after a person's input", async (t) => {
  const row = (id) => `<li data-id="${id}"><button>Edit</button>`;
  const page = await openApp(
    t,
    `<ul>${row('a')}${row('b')}</ul><dialog><form method="dialog">${CODE}<p></p><button>Save</button></form></dialog>`,
  );
  await page.evaluate(() => {
    const [dialog, error] = ['dialog', 'dialog p'].map((css) => document.querySelector(css));
    let editing;
    document.querySelector('ul').onclick = ({ target }) => {
      editing = target.parentNode;
      dialog.showModal();
    };
    dialog.onsubmit = () => {
      error.textContent = code.value === 'good' ? '' : `Not ${code.value}`;
      return code.value === 'good' && editing.toggleAttribute('data-saved');
    };
  });
  const edit = {
    does: 'Edit',
    binding: button('Save', { opener: { locator: { name: 'Edit' } }, fields: byId('code') }),
    rejectedWhen: { selector: 'dialog p' },
    verifyPage: { target: { selector: '[data-saved]' }, inRow: true },
  };
  const list = { repeats: true, rows: { selector: 'li', key: { attribute: 'data-id' } }, actions: { edit } };
  await operate(page, { pages: { home: { areas: { list } } } });
  const tried = async (instance, code) => verdict(await act(page, 'edit', { code }, { instance }));
  assert.deepEqual([await tried('a', 'x'), await tried('a', 'good')], ['APP_REJECTED', 'verified']);
  assert.deepEqual([await tried('b', 'x'), await tried('a', 'good')], ['APP_REJECTED', 'ELEMENT_HIDDEN']);
  await page.keyboard.press('Escape');
  assert.equal(await tried('b', 'y'), 'APP_REJECTED');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Edit' }).first().click();
  assert.equal(await tried('b', 'good'), 'ELEMENT_HIDDEN');
});
