import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { click, gives, type, useStage } from '../support/stage.mjs';

// Each app controls its fields, puts the name in capitals, and shows its state in an <output>.
const APPS = {
  React: `
    import { createElement as h, StrictMode, useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function Form() {
      const [state, setState] = useState({ name: 'OLD', note: '', size: 's', gift: false });
      const set = (key, read) => ({ target }) => { const value = read(target); setState((old) => ({ ...old, [key]: value })); };
      return h('form', null,
        h('label', null, 'Name', h('input', { value: state.name, onChange: set('name', (it) => it.value.toUpperCase()) })),
        h('label', null, 'Note', h('textarea', { value: state.note, onChange: set('note', (it) => it.value) })),
        h('label', null, 'Size', h('select', { value: state.size, onChange: set('size', (it) => it.value) },
          h('option', { value: 's' }, 'Small'), h('option', { value: 'l' }, 'Large'))),
        h('label', null, h('input', { type: 'checkbox', checked: state.gift, onChange: set('gift', (it) => it.checked) }), 'Gift'),
        h('output', null, JSON.stringify(state)));
    }
    createRoot(document.querySelector('main')).render(h(StrictMode, null, h(Form)));`,
  Vue: `
    import { createApp } from 'vue/dist/vue.esm-browser.prod.js';
    createApp({
      data: () => ({ state: { name: 'OLD', note: '', size: 's', gift: false } }),
      template: \`<form>
        <label>Name<input :value="state.name" @input="state.name = $event.target.value.toUpperCase()"></label>
        <label>Note<textarea v-model.lazy="state.note"></textarea></label>
        <label>Size<select v-model="state.size"><option value="s">Small</option><option value="l">Large</option></select></label>
        <label><input type="checkbox" v-model="state.gift">Gift</label>
        <output>{{ JSON.stringify(state) }}</output></form>\`,
    }).mount('main');`,
};

const resolveDir = fileURLToPath(new URL('.', import.meta.url));
const bundle = (contents) =>
  buildSync({ stdin: { contents, resolveDir }, bundle: true, write: false, define: { 'process.env.NODE_ENV': '"production"' } })
    .outputFiles[0].text;
const show = useStage(Object.fromEntries(Object.entries(APPS).map(([name, source]) => [`/${name}.js`, bundle(source)])));

async function open(t, framework) {
  const page = await show(t, '<main></main>');
  await page.addScriptTag({ url: `/${framework}.js` });
  await page.waitForSelector('output');
  await page.evaluate(() => {
    const verifyPage = { target: { selector: 'output' }, changed: true };
    const field = (role, name, actuation, more) => app.bound({ role, name }, actuation, { binding: { capture: true }, ...more });
    app.run({
      name: field('textbox', 'Name', 'type', { verifyPage: { target: { selector: 'output' }, text: 'ADA' } }),
      note: field('textbox', 'Note', 'type', { verifyPage }),
      size: field('combobox', 'Size', 'select', { verifyPage }),
      gift: field('checkbox', 'Gift', 'check', { verifyPage }),
    });
    app.state = () => JSON.parse(document.querySelector('output').textContent);
  });
  return page;
}

const FILLED = { name: 'ADA', note: 'a\nb', size: 'l', gift: true };

for (const framework of Object.keys(APPS)) {
  describe(`fields that ${framework} controls`, () => {
    test('take what the driver enters', async (t) => {
      const page = await open(t, framework);
      const act = (name, payload) => page.evaluate(([name, payload]) => app.act(name, payload), [name, payload]);
      for (const entry of Object.entries({ name: 'Ada', note: 'a\nb', size: 'Large', gift: true }))
        assert.equal(await act(...entry), 'verified');
      await gives(page, 'app.state()', FILLED);
      for (const entry of Object.entries({ note: '', size: 'Small', gift: false })) assert.equal(await act(...entry), 'verified');
      await gives(page, 'app.state()', { name: 'ADA', note: '', size: 's', gift: false });
      await gives(page, "app.rows().filter((row) => !row.startsWith('agent'))", []);
    });

    test("give one verified row for each of a person's edits", async (t) => {
      const page = await open(t, framework);
      await page.locator('input').first().selectText();
      await page.keyboard.type('Ada');
      await type(page, 'textarea', 'a\nb');
      await type(page, 'select', 'L');
      await click(page, '[type=checkbox]');
      await gives(page, '[app.state(), app.payloads()]', [FILLED, ['ADA', 'a\nb', 'Large', true]]);
      await gives(page, 'Promise.all([0, 1, 2, 3].map(async (n) => (await app.settled(n)).verifyHeld))', [true, true, true, true]);
    });
  });
}
