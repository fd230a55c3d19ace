import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { DIRECT_ONLY } from '../support/server.mjs';
import { gives, useStage } from '../support/stage.mjs';

const library = (path) => readFileSync(new URL(`../../../node_modules/${path}`, import.meta.url), 'utf8');
const show = useStage({
  '/dropzone.js': library('dropzone/dist/dropzone-min.js'),
  '/filepond.js': library('filepond/dist/filepond.min.js'),
  '/filepond.css': { body: library('filepond/dist/filepond.min.css'), headers: { 'content-type': 'text/css' } },
});

const NOTE = { name: 'note.txt', text: 'Grüße' };
const DOT = { name: 'dot.png', base64: 'AP+A' };
const GOT_NOTE = `note.txt text/plain ${[...Buffer.from(NOTE.text)]}`;
const GOT_DOT = 'dot.png image/png 0,255,128';

/** Shows a page whose app passes each file that it gets to `app.take`. */
async function showApp(t, body) {
  const page = await show(t, `${body}<p id="out"></p>`);
  await page.evaluate(() => {
    app.files = [];
    app.take = (...files) => app.files.push(...files) && out.append('Got it');
    app.got = () => Promise.all(app.files.map(async (file) => `${file.name} ${file.type} ${new Uint8Array(await file.arrayBuffer())}`));
  });
  return page;
}

/** Runs in the page. */
async function upload(payload) {
  app.run({ add: app.bound('#it', 'upload') }, { watch: { verifyWithinMs: 300 } });
  return [await app.act('add', payload), await app.got()];
}

const TAKES = 'type="file" multiple onchange="app.take(...this.files)"';
const DETACHED = `Object.assign(document.createElement('input'), { type: 'file', multiple: true, onchange() { app.take(...this.files) } })`;

for (const [what, body] of [
  ['a file input', `<input id="it" ${TAKES}>`],
  ['a hidden one', `<input id="it" hidden ${TAKES}>`],
  ['its label', `<label id="it" for="real">Add</label><input id="real" hidden ${TAKES}>`],
  [
    'a button that clicks it later',
    `<button id="it" onclick="setTimeout(() => real.click(), 60)">Add</button><input id="real" hidden ${TAKES}>`,
  ],
  ['a button that makes one', `<button id="it" onclick="${DETACHED}.click()">Add</button>`],
  ['a button that calls showPicker', `<button id="it" onclick="${DETACHED}.showPicker()">Add</button>`],
  ['a drop zone', '<p id="it" ondragover="return false" ondrop="app.take(...event.dataTransfer.files); return false">Drop</p>'],
]) {
  test(`files go in through ${what}`, async (t) => {
    const page = await showApp(t, body);
    assert.deepEqual(await page.evaluate(upload, [NOTE, DOT]), ['performed', [GOT_NOTE, GOT_DOT]]);
  });
}

for (const browses of [true, false]) {
  const how = browses ? 'by its chooser' : 'by a drop';
  test(`Dropzone takes a file ${how}`, async (t) => {
    const page = await showApp(t, '<div id="it" style="height:100px">Drop</div>');
    await page.addScriptTag({ url: '/dropzone.js' });
    await page.evaluate((clickable) => {
      const zone = new Dropzone('#it', { url: '/', clickable, autoProcessQueue: false, createImageThumbnails: false }).on(
        'addedfile',
        app.take,
      );
      app.ending.signal.onabort = () => zone.destroy();
    }, browses);
    assert.deepEqual(await page.evaluate(upload, DOT), ['performed', [GOT_DOT]]);
  });

  test(`FilePond takes a file ${how}`, async (t) => {
    const page = await showApp(t, '<link rel="stylesheet" href="/filepond.css"><div id="it"></div>');
    await page.addScriptTag({ url: '/filepond.js' });
    await page.evaluate(async (allowBrowse) => {
      const pond = await new Promise((ready) => {
        const made = FilePond.create({
          allowBrowse,
          credits: false,
          oninit: () => ready(made),
          onaddfile: (_, { file }) => app.take(file),
        });
        made.appendTo(it);
      });
      await app.until(() => it.offsetHeight > 50);
      app.ending.signal.onabort = () => pond.destroy();
    }, browses);
    await page.evaluate(upload, NOTE);
    await gives(page, 'app.until(() => app.files.length).then(app.got)', [GOT_NOTE]);
  });
}

for (const [what, body, payload, reason] of [
  ['two files for a field that takes one', `<input id="it" ${TAKES.replace('multiple', '')}>`, [NOTE, DOT], 'PAYLOAD_UNUSABLE'],
  ['a kind that the field does not take', `<input id="it" accept="image/*,.pdf" ${TAKES}>`, NOTE, 'PAYLOAD_UNUSABLE'],
  ['a disabled input', `<input id="it" hidden disabled ${TAKES}>`, NOTE, 'ELEMENT_DISABLED'],
  ['a control that takes no files', '<button id="it">Add</button>', NOTE, 'NEEDS_PERSON'],
]) {
  test(`an upload is refused for ${what}`, async (t) => {
    assert.deepEqual(await (await showApp(t, body)).evaluate(upload, payload), [reason, []]);
  });
}

test('a file goes with its form after a yes, and only its name, size and digest are kept', DIRECT_ONLY, async (t) => {
  const page = await showApp(
    t,
    `<form onsubmit="app.take(new FormData(this).get('scan')); return false"><label>Title <input id="caption"></label>
      <label>Scan <input id="scan" name="scan" type="file" required></label><button id="it">Send</button></form>`,
  );
  const scan = { name: 'scan.txt', text: 'confidential '.repeat(100) };
  const [other, outcome, payload, kept] = await page.evaluate(async (scan) => {
    const fields = { title: { selector: '#caption' }, scan: { selector: '#scan' } };
    const send = app.bound('#it', 'click', { binding: { fields }, confirm: true, concurrency: { mode: 'once', scope: 'payload' } });
    app.run({ send }, { session: { requireHumanApproval: true } });
    const { session } = app;
    const input = { title: 'May', scan };
    const asked = await Footfall.serveToAgent(session).call('test.do_action', { action: 'send', input });
    session.approveAsk(asked.askId, { by: 'tester' });
    const fire = (payload) => session.fire('home.send', { source: 'agent', payload, askId: asked.askId });
    const other = fire({ ...input, scan: { ...scan, text: `${scan.text}!` } }).reason;
    const fired = fire(input);
    const settlement = await fired.whenSettled;
    const kept = JSON.stringify([asked, settlement, session.transitions(), session.confirms(), session.gaps(), session.snapshot()]);
    return [other, settlement.effectStatus, fired.transition.payload, kept];
  }, scan);
  const digest = `sha256:${createHash('sha256').update(scan.text).digest('hex')}`;
  assert.deepEqual(
    [other, outcome, payload],
    ['APPROVAL_MISMATCH', 'performed', { title: 'May', scan: { name: 'scan.txt', size: 1300, digest } }],
  );
  assert.doesNotMatch(kept, /confidential/);
  await gives(page, 'app.files[0].text()', scan.text);
});

test('a form that has lost its file is not sent', async (t) => {
  const page = await showApp(
    t,
    `<form onsubmit="out.append('Sent'); return false"><input id="scan" type="file">
      <input id="caption" oninput="scan.value = ''"><button id="it">Send</button></form>`,
  );
  const send = async (scan) => {
    app.run({ send: app.bound('#it', 'click', { binding: { fields: { scan: { selector: '#scan' }, title: { selector: '#caption' } } } }) });
    return [await app.act('send', { scan, title: 'May' }), app.settlement.error?.fields, out.textContent];
  };
  assert.deepEqual(await page.evaluate(send, NOTE), ['PAYLOAD_UNUSABLE', ['scan'], '']);
});
