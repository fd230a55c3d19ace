// Trying actions in the floating inspector, on a page with the tag.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { html, useChromium } from '../support/pages.mjs';
import { callTool } from '../support/shelf.mjs';
import { teachView } from '../support/teaching.mjs';

const { open } = useChromium(['--enable-features=WebMCP']);

const click = (name) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click' });
const text = { type: 'string' };
const actions = {
  send: {
    does: 'Send the gift',
    confirm: true,
    input: { type: 'object', properties: { note: text, code: text } },
    binding: { ...click('Send'), fields: { note: { selector: '#note' }, code: { selector: '#code' } } },
  },
  write: { does: 'Write a note', input: text, binding: { kind: 'element', locator: { selector: '#note' }, actuation: 'type' } },
  wrap: { does: 'Wrap it', input: 'none', binding: click('Wrap') },
  ask: { does: 'Open the terms', input: 'none', binding: click('Terms') },
  agree: { does: 'Agree to the terms', input: 'none', binding: click('Agree') },
};
const shop = {
  '/': html(`<script src="/dist/footfall.js" data-map="/map.json" data-inspect></script>
    <form onsubmit="event.preventDefault(); fetch('/gifts', { method: 'POST' }).then(() => { said.textContent = 'Gift sent' })">
      <p><label>Note <input id="note" maxlength="80"></label><p><label>Code <input id="code" type="password"></label> <button>Send</button>
    </form>
    <button onclick="said.textContent = 'Wrapped'">Wrap</button> <button onclick="terms.showModal()">Terms</button><p id="said" role="status"></p>
    <dialog id="terms" style="translate: -300px 0; overflow: hidden"><button onclick="terms.close()">Agree</button></dialog><div id="root"></div>`),
  '/map.json': JSON.stringify({ id: 'gifts', pages: { home: { actions } } }),
  '/gifts': '{}',
};

async function openShop(t) {
  const { page } = await open(t, shop);
  await page.evaluate(async () => void Object.assign(window, await Footfall.ready));
  const shows = (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor();
  return { page, shows, view: teachView(page), tryButton: (does) => page.getByRole('button', { name: `Try as agent: ${does}` }) };
}

test('one view has what was asked, approved, done and seen of a fire, and what the agent was told', async (t) => {
  const { page, view, shows } = await openShop(t);
  const call = { action: 'send', input: { note: 'For Ada', code: 'swordfish-77' } };
  await callTool(page, 'do_action', call);
  await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
  const answer = await callTool(page, 'do_action', { ...call, confirm: true });
  await view.turnTo('Timeline');
  await page.getByRole('option', { name: /Send the gift/ }).click();
  const stage = (name) => view.part(name).textContent();
  assert.match(await stage('Asked'), /Agent.*"note": "For Ada"/s);
  assert.match(await stage('Approved'), /Yes, by the person.*Will be entered.*For Ada/s);
  assert.match(await stage('Done'), /Typed in the textbox, for note.*, for code.*Clicked the button$/s);
  assert.match(await stage('Seen'), /performed.*POST \/gifts 200.*Gift sent/s);
  const told = (await view.part('Told').locator('pre').allTextContents()).map((text) => JSON.parse(text));
  assert.equal(told[0].judgment, 'needs-confirm');
  assert.deepEqual(told.slice(1), [answer]);
  assert.doesNotMatch(await view.part('Details').textContent(), /swordfish/);
  await page.getByText('The card that was shown').click();
  await view.looksRight('fire');

  await view.turnTo('Actions');
  await view.button('Try as agent: Wrap it').click();
  await view.button('Details').click();
  await shows('.details', /Clicked the button "Wrap".*"effectStatus": "performed"/s);
});

test('the focus comes back after Try, text past maxlength is refused, and Escape closes one thing at a time', async (t) => {
  const { page, view, shows, tryButton } = await openShop(t);
  await tryButton('Wrap').press('Enter');
  await shows('.trial', 'performed');
  await tryButton('Wrap').and(page.locator(':focus')).waitFor();

  await tryButton('Write').press('Enter');
  const field = view.root.getByLabel('Input');
  await field.fill('x'.repeat(500));
  await field.press('Enter');
  await shows('.trial', /refused.*takes at most 80 characters/s);
  assert.equal(await page.inputValue('#note'), '');

  const parts = [field, page.locator('.trial'), view.root];
  for (const [at, part] of parts.entries()) {
    for (const further of parts.slice(at)) assert.ok(await further.isVisible());
    await page.keyboard.press('Escape');
    await part.waitFor({ state: 'detached' });
  }
  await page.keyboard.press('Enter');
  await view.root.locator(':focus').waitFor();
});

test('at 400 px it is a sheet along the bottom, and leaves the page its width', async (t) => {
  const { page, view } = await openShop(t);
  await page.setViewportSize({ width: 400, height: 800 });
  const { x, y, width, height } = await view.root.boundingBox();
  assert.deepEqual([x, width, Math.round(y + height)], [0, 400, 800]);
  assert.ok(y > 300);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.body.offsetWidth]), [400, 384]);
});

test("it can be used over the app's modal dialog, and after it", async (t) => {
  const { page, view, shows, tryButton } = await openShop(t);
  await tryButton('Open the terms').click();
  await shows('.trial', /Open the terms performed/);
  await view.turnTo('Actions');
  await page.keyboard.press('Escape');
  await page.locator('.trial').waitFor({ state: 'detached' });
  assert.equal(await page.locator('#terms:modal').count(), 1);
  await tryButton('Agree').click();
  await shows('.trial', /Agree to the terms performed/);
  await page.locator('html > footfall-dock').waitFor({ state: 'attached' });
  await view.turnTo('Timeline');
});

test("it can be typed in over a library's dialog that traps the focus, and leaves that open", async (t) => {
  const { page, view, tryButton } = await openShop(t);
  const contents = `import { createElement as h } from 'react'; import { createRoot } from 'react-dom/client'; import { Dialog } from 'radix-ui';
    createRoot(root).render(h(Dialog.Root, { defaultOpen: true }, h(Dialog.Portal, null, h(Dialog.Overlay),
      h(Dialog.Content, null, h(Dialog.Title, null, 'Trapped'), h(Dialog.Close, null, 'Leave')))));`;
  const resolveDir = fileURLToPath(new URL('.', import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, minify: true, write: false });
  await page.evaluate(outputFiles[0].text);
  await page.getByRole('dialog', { name: 'Trapped' }).waitFor();
  await tryButton('Write').click();
  await page.keyboard.type('Hello');
  assert.equal(await view.root.getByLabel('Input').inputValue(), 'Hello');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Leave' }).click();
  await page.locator('html > footfall-dock').waitFor({ state: 'attached' });
  await view.turnTo('Timeline');
});
