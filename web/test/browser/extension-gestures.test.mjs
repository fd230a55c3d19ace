import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { useExtension } from '../support/extension.mjs';
import { html } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';

const { asExtension, openSite, pair } = useExtension();

const on = (selector, actuation, rest) => ({ does: 'Use it', binding: { kind: 'element', locator: { selector }, actuation, ...rest } });
const actions = {
  attach: on('#attach', 'upload'),
  move: on('#card', 'drag', { to: { selector: '#bin' } }),
  empty: on('#empty', 'click', { dialog: 'accept' }),
  spare: on('#spare', 'click', { dialog: 'dismiss' }),
  rename: on('#rename', 'click', { dialog: 'accept' }),
  go: on('#go', 'click', { fields: { path: { selector: '#path' } } }),
  report: on('#report', 'click'),
  enlarge: on('#enlarge', 'click'),
  browse: on('#browse', 'click'),
};
const map = { id: 'desk', pages: { home: { route: '/', actions } } };
const pages = () => ({
  '/': html(`<script>
      const note = (text) => out.append(text + ';');
      function choose() {
        const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
        input.onchange = () => note((window.files = [...input.files]).map(({ name }) => name));
        input.click();
      }
    </script>
    <button id="attach" onclick="choose()">Attach</button> <button id="browse" onclick="choose()">Browse</button>
    <p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')" ondragend="note(event.dataTransfer.dropEffect)">Card</p>
    <p id="bin" ondragover="return false" ondrop="note(event.dataTransfer.getData('text/plain')); return false">Bin</p>
    <button id="empty" onclick="confirm('Empty it?') && note('emptied')">Empty</button>
    <button id="spare" onclick="confirm('Empty it?') && note('emptied')">Spare</button>
    <button id="rename" onclick="note(prompt('Name?', 'old'))">Rename</button>
    <input id="path"><button id="go" onclick="note(path.value)">Go</button>
    <a id="report" href="/report" target="_blank">Report</a>
    <button id="enlarge" onclick="out.requestFullscreen().catch(() => {})">Enlarge</button><p id="out"></p>`),
});

test('the extension drags, answers dialogs, and leaves to a person what needs one', async (t) => {
  const { page } = await openSite(t, pages(), map);
  const { act } = await pair(t);
  const shown = [];
  page.on('dialog', (dialog) => shown.push(dialog.message()) && dialog.dismiss());

  const blocked = [await act('report'), await act('enlarge'), await act('browse')];
  assert.deepEqual(
    blocked.map(({ effectStatus, errorReason, messages }) => [effectStatus, errorReason, messages]),
    ['/report', 'requestFullscreen', 'file chooser'].map((what) => ['refused', 'NEEDS_PERSON', [what]]),
  );

  assert.equal((await act('move')).effectStatus, 'performed');
  const emptied = await act('empty');
  assert.deepEqual([emptied.effectStatus, emptied.seen.dialogs], ['performed', [{ kind: 'confirm', text: 'Empty it?' }]]);
  assert.equal((await act('spare')).errorReason, 'DIALOG_DISMISSED');
  await act('rename', { input: 'new' });
  await act('rename');
  assert.deepEqual([await page.textContent('#out'), shown], ['card;move;emptied;new;old;', []]);

  assert.equal(await page.evaluate('confirm("Later?")'), false);
  assert.deepEqual(shown, ['Later?']);
});

test('a relay uploads by path from the folder of --files, and from nowhere else', async (t) => {
  const top = mkdtempSync(join(tmpdir(), 'footfall-files-'));
  t.after(() => rmSync(top, { recursive: true }));
  const folder = join(top, 'given');
  const large = randomBytes(10 * 2 ** 20);
  for (const name of ['given', 'given-too']) mkdirSync(join(top, name));
  for (const name of ['given/note.txt', 'given-too/note.txt', 'outside.txt']) writeFileSync(join(top, name), 'confidential');
  writeFileSync(join(folder, 'large.bin'), large);
  symlinkSync(join(top, 'outside.txt'), join(folder, 'link.txt'));
  symlinkSync(top, join(folder, 'up'));
  symlinkSync('note.txt', join(folder, 'alias.txt'));

  const { page } = await openSite(t, pages(), map);
  const plain = await pair(t);
  const refusal = await plain.act('attach', { input: { path: join(folder, 'note.txt') } });
  assert.equal(refusal.reason, 'PATH_REFUSED');
  assert.match(refusal.issues, /without --files/);
  await plain.act('go', { input: { path: 'note.txt' } });

  // This relay reaches the tab through the first.
  const relay = await startRelay(t, { port: plain.port, state: plain.state, args: ['--files', folder] });
  await eventually(async () => (await relay.call('list_tabs')).tabs?.length);
  const attach = (input) => relay.call('do_action', { action: 'attach', input });
  for (const path of ['../outside.txt', 'link.txt', 'up/outside.txt', join(top, 'outside.txt'), '../given-too/note.txt', 'none.txt', '.']) {
    assert.equal((await attach({ path })).reason, 'PATH_REFUSED', path);
  }
  assert.match((await attach([{ path: 'large.bin' }, { path: 'note.txt' }])).issues, /10 MB/);

  const steps = [{ action: 'attach', input: [{ path: 'alias.txt' }, { path: join(folder, 'note.txt'), name: 'other.txt' }] }];
  const answer = await relay.call('do_action', { steps });
  assert.equal(await page.evaluate('files[1].text()'), 'confidential');
  const stored = await asExtension(() => Promise.all([chrome.storage.session.get(), chrome.storage.local.get()]));
  assert.doesNotMatch(JSON.stringify([answer, stored]), new RegExp(`confidential|${btoa('confidential')}`));

  assert.equal((await attach({ path: 'large.bin' })).effectStatus, 'performed');
  const hash = await page.evaluate(async () => [...new Uint8Array(await crypto.subtle.digest('SHA-256', await files[0].arrayBuffer()))]);
  assert.deepEqual(Buffer.from(hash), createHash('sha256').update(large).digest());
  assert.equal(await page.textContent('#out'), 'note.txt;alias.txt,other.txt;large.bin;');
});
