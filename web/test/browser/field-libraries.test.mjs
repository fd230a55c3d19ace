import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { formPage, operateForm, save } from '../support/forms.mjs';
import { useChromium } from '../support/pages.mjs';

const { open } = useChromium();

/** Bundles an app that sets the global `state` from its libraries' own models. */
async function openForm(t, body, contents, selectors) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    write: false,
    outfile: 'app.js',
    loader: { '.ttf': 'empty' },
  });
  const [script, style] = outputFiles.map(({ text }) => text);
  const { page } = await open(t, {
    '/': formPage(`<link rel="stylesheet" href="/app.css">${body}<script src="/app.js"></script>`, ''),
    '/app.js': script,
    '/app.css': { body: style ?? '', headers: { 'content-type': 'text/css' } },
  });
  await operateForm(page, selectors);
  return page;
}

for (const [library, setUp] of Object.entries({
  IMask: `import IMask from 'imask';
    const masks = [IMask(phone, { mask: '+{1} (000) 000-0000', lazy: false }), IMask(sum, { mask: Number, thousandsSeparator: ',', radix: '.' })];
    window.state = () => [masks[0].unmaskedValue.slice(1), masks[1].unmaskedValue];`,
  Inputmask: `import Inputmask from 'inputmask';
    const masks = [Inputmask('(999) 999-9999').mask(phone), Inputmask('decimal', { groupSeparator: ',' }).mask(sum)];
    window.state = () => masks.map((mask) => mask.unmaskedvalue());`,
})) {
  test(`${library} takes a phone number and an amount, and a number that is too long is not saved`, async (t) => {
    const page = await openForm(t, '<input id="phone"><input id="sum">', setUp, { phone: '#phone', sum: '#sum' });
    assert.deepEqual(await save(page, { phone: '2025550143', sum: 12345.5 }), ['2025550143', '12345.5']);
    assert.deepEqual(await save(page, { phone: '3035550199', sum: 7 }), ['3035550199', '7']);
    assert.match(await save(page, { phone: '202555014399' }), /^PAYLOAD_UNUSABLE .*\(202\) 555-0143/);
  });
}

const PROGRAM = Array.from({ length: 300 }, (_, at) => `if (a[${at}]) {\n  say("${at}");\n}`).join('\n');
const monaco = (editContext) => `import { editor } from 'monaco-editor/editor/editor.api.js';
  window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([]))) };
  const made = editor.create(it, { value: 'old\\n'.repeat(200), editContext: ${editContext} });
  window.state = () => made.getValue();`;

for (const [library, texts, setUp] of [
  [
    'Quill',
    ['Dear Zoë, hello', '1. is no list', 'One\nTwo', ''],
    `import Quill from 'quill'; import 'quill/dist/quill.core.css';
    const quill = new Quill(it); quill.setText('Old\\ntext');
    window.state = () => quill.getText().trimEnd();`,
  ],
  [
    'CodeMirror',
    ['f(a["b"', PROGRAM, 'short', ''],
    `import { basicSetup, EditorView } from 'codemirror';
    const view = new EditorView({ doc: 'old', parent: it, extensions: [basicSetup, EditorView.theme({ '&': { height: '200px' } })] });
    window.state = () => view.state.doc.toString();`,
  ],
  ['Monaco, with an EditContext,', ['f(a["b"', PROGRAM, ''], monaco(true)],
  ['Monaco, with a text area,', ['f(a["b"', PROGRAM, ''], monaco(false)],
]) {
  test(`${library} ends up with exactly the text`, async (t) => {
    const page = await openForm(t, '<div id="it" style="height: 200px"></div>', setUp, { it: '#it' });
    for (const text of texts) assert.equal(await save(page, { it: text }), text);
  });
}

for (const [library, body, setUp] of [
  [
    'flatpickr, in front of a hidden input,',
    '<p><input id="it"></p>',
    `import flatpickr from 'flatpickr'; import 'flatpickr/dist/flatpickr.css';
    const picker = flatpickr(it, { altInput: true, defaultDate: '2031-01-10', disable: ['2031-01-20'] });
    window.state = () => picker.selectedDates[0].toDateString();`,
  ],
  [
    'Air Datepicker',
    '<input id="it" readonly>',
    `import AirDatepicker from 'air-datepicker'; import 'air-datepicker/air-datepicker.css'; import en from 'air-datepicker/locale/en';
    const onRenderCell = ({ date }) => ({ disabled: date.getDate() === 20 });
    const picker = new AirDatepicker(it, { locale: en.default ?? en, startDate: '2031-01-10', onRenderCell });
    window.state = () => picker.selectedDates[0].toDateString();`,
  ],
]) {
  test(`${library} is leafed to the day, and a day that is off is not saved`, async (t) => {
    const page = await openForm(t, body, setUp, { it: '#it' });
    assert.equal(await save(page, { it: '2031-04-30' }), 'Wed Apr 30 2031');
    assert.equal(await save(page, { it: '2031-04-30' }), 'Wed Apr 30 2031');
    assert.equal(await save(page, { it: '2030-12-01' }), 'Sun Dec 01 2030');
    assert.match(await save(page, { it: '2031-01-20' }), /^PAYLOAD_UNUSABLE/);
  });
}
