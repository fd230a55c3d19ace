import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { act, button, byId, call, cardButton, cardTexts, operate, verdict } from '../support/driving.mjs';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';

const { open } = useChromium();

const POLICY = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; require-trusted-types-for 'script'";
const BODY = `<main><h1>Mail</h1><input aria-label="Note"><input aria-label="To" id="to" value="Cy"><button id="send">Send</button><button id="star">Star</button><button>Sign</button><p id="log"></p>
  <dialog aria-label="Draft"><button>Approve</button></dialog></main>`;
const logged = { target: { selector: '#log' }, changed: true };
const actions = {
  sign: { does: 'Sign the letter', confirm: true, when: { draft: { eq: true } }, binding: button('Sign') },
  send: { does: 'Send the letter', confirm: true, binding: button('Send', { fields: byId('to') }), verifyPage: logged },
  post: { does: 'Post the letter', confirm: true },
  star: { does: 'Star it', binding: button('Star'), verifyPage: logged },
  press: { does: 'Press Approve', binding: button('Approve') },
  enter: { does: 'Press Enter', binding: { kind: 'keychord', chord: 'Enter' } },
};

async function openMail(t, { css = '', session } = {}) {
  const { page } = await open(t, {
    '/': { body: html(`<link rel="stylesheet" href="/page.css">${BODY}${SCRIPT_TAG}`), headers: { 'content-security-policy': POLICY } },
    '/page.css': { body: css, headers: { 'content-type': 'text/css' } },
  });
  await page.evaluate(() => {
    addEventListener('securitypolicyviolation', (event) => reportError(new Error(event.violatedDirective)));
    for (const id of ['send', 'star']) document.getElementById(id).onclick = () => document.getElementById('log').append(`${id};`);
  });
  await operate(page, { pages: { mail: { actions } } }, { session });
  await page.evaluate(() => void session.registerActions('mail', { handlers: { post() {} } }));
  return page;
}

const ask = (page, input) => call(page, 'do_action', { action: 'send', input });
/** Asks about the action that has a handler, and so takes any input. */
const askToPost = (page, input) => call(page, 'do_action', { action: 'post', input });
const answers = (page) => page.evaluate(() => session.asks().map(({ answer }) => answer ?? 'waiting'));

test('a click on Approve records a yes, and the fire then goes through', async (t) => {
  const page = await openMail(t);
  await ask(page, { to: 'Ada' });
  assert.match((await cardTexts(page))[0], /Send the letter.* Will be entered To Ada/);
  await cardButton(page, 'Approve').click();
  const { kind, principal, channel } = await page.evaluate('session.confirms().at(-1)');
  assert.deepEqual([kind, principal, channel, await cardTexts(page)], ['approved', 'user', 'page', []]);
  assert.equal(verdict(await act(page, 'send', { to: 'Ada' }, { confirm: true })), 'verified');
});

test('keys that were meant for the page answer nothing, and the focus comes back', async (t) => {
  const page = await openMail(t);
  await page.getByLabel('Note').pressSequentially('a');
  await ask(page);
  for (const key of ['b', 'Space', 'Enter', 'Escape', 'Escape']) await page.keyboard.press(key);
  assert.deepEqual(await answers(page), ['waiting']);
  for (const key of ['Tab', 'Tab', 'Enter', 'c']) await page.keyboard.press(key);
  assert.deepEqual([await answers(page), await page.getByLabel('Note').inputValue()], [['declined'], 'ac']);
  assert.equal(verdict(await act(page, 'send', undefined, { confirm: true })), 'APPROVAL_DECLINED');
});

test('neither a script nor the driver can answer, and the page is inert', async (t) => {
  const page = await openMail(t);
  await ask(page);
  await cardButton(page, 'Approve').evaluate((approve) => {
    approve.focus();
    approve.click();
    approve.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, composed: true }));
    document.querySelector('main dialog').remove();
  });
  assert.equal(verdict(await act(page, 'press')), 'ELEMENT_NOT_FOUND');
  assert.equal(verdict(await act(page, 'enter')), 'ELEMENT_NOT_FOUND');
  assert.equal(verdict(await act(page, 'star')), 'ELEMENT_HIDDEN');
  const { x, y } = await page.locator('#star').boundingBox();
  await page.mouse.click(x + 5, y + 5);
  assert.deepEqual([await answers(page), await page.textContent('#log')], [['waiting'], '']);
});

test('each ask has a card, and an approved fire goes through while another waits', async (t) => {
  const page = await openMail(t);
  for (const to of ['Ada', 'Bo', 'Ada']) await ask(page, { to });
  assert.equal((await cardTexts(page)).length, 2);
  await cardButton(page, 'Approve').first().dblclick();
  assert.deepEqual(await answers(page), ['approved', 'waiting']);
  assert.equal(verdict(await act(page, 'send', { to: 'Ada' }, { confirm: true })), 'verified');
  await cardButton(page, 'Decline').click();
  assert.deepEqual(await answers(page), ['approved', 'declined']);
});

test('a card waits for the fire that is being driven', async (t) => {
  const page = await openMail(t);
  await page.evaluate(() => {
    document.getElementById('star').onpointerdown = () => session.confirmAsk('mail.send');
  });
  assert.equal(verdict(await act(page, 'star')), 'verified');
  assert.equal((await cardTexts(page)).length, 1);
});

test("it stays above the app's modal dialog, whichever opens first, and leaves it open", async (t) => {
  const page = await openMail(t);
  const showDraft = () => page.evaluate(() => document.querySelector('main dialog').showModal());
  await askToPost(page, 1);
  await showDraft();
  await cardButton(page, 'Decline').click();
  await askToPost(page, 2);
  for (const key of ['Escape', 'Escape', 'Tab', 'Space']) await page.keyboard.press(key);
  assert.deepEqual(await answers(page), ['declined', 'approved']);
  assert.equal(await page.evaluate(() => document.activeElement.matches('main dialog:modal button')), true);
});

test('it comes back if the app removes or closes it, and goes for good at stop', async (t) => {
  const page = await openMail(t);
  await ask(page);
  for (const script of ['.remove()', '.shadowRoot.firstChild.close()']) {
    await page.evaluate(`document.querySelector('footfall-approvals')${script}`);
    await cardButton(page, 'Approve').waitFor();
  }
  await page.evaluate('cards.stop(), cards.stop()');
  await askToPost(page, 2);
  await page.click('#star');
  assert.deepEqual([await cardTexts(page), await page.textContent('#log')], [[], 'star;']);
  await page.evaluate('void Footfall.showApprovals(session, { by: "Ada" })');
  await cardButton(page, 'Approve').last().click();
  assert.deepEqual([await answers(page), await page.evaluate('session.confirms().at(-1).by')], [['waiting', 'approved'], 'Ada']);
});

test('markup is shown as text, and characters that reorder text are spelled out', async (t) => {
  const page = await openMail(t);
  await askToPost(page, { '<b>to</b>': ['<img src=x>', 'gpj\u202e.exe'], urgent: true, copy: '' });
  assert.ok((await cardTexts(page))[0].includes('<b>to</b> <img src=x> gpj\\u{202e}.exe urgent yes copy empty'));
  assert.equal(await page.locator('footfall-approvals').locator('b,img').count(), 0);
});

test("the page's styles do not change it", async (t) => {
  const looks = [];
  const css = `html { font: 4px serif; color: red; letter-spacing: 9px; direction: rtl; pointer-events: none }
    html > :not(body), dialog, button { display: none !important; visibility: hidden !important; text-transform: uppercase !important }`;
  for (const page of [await openMail(t), await openMail(t, { css })]) {
    await ask(page, { to: 'Ada' });
    looks.push([await cardButton(page, 'Approve').boundingBox(), await cardButton(page, 'Approve').innerText()]);
    await cardButton(page, 'Approve').click();
  }
  assert.deepEqual(looks[1], looks[0]);
});

test('axe finds no fault in light or dark, and a long input fits a narrow window', async (t) => {
  const page = await openMail(t);
  await page.setViewportSize({ width: 320, height: 480 });
  await askToPost(page, { to: ['Ada', 'Bo'], text: 'x'.repeat(200), more: { lines: 'line\n'.repeat(30) } });
  await askToPost(page, 'Hello');
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  await page.locator('footfall-approvals').evaluate((host) => document.body.append(host)); // axe measures contrast only in the body.
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => axe.run('footfall-approvals', { preload: false }));
    assert.deepEqual(violations, []);
    assert.ok(passes.some(({ id }) => id === 'color-contrast'));
  }
  assert.equal(await page.locator('footfall-approvals dialog').evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth), true);
});

test('a session that requires no approval gets no card, which could not be answered', async (t) => {
  const page = await openMail(t, { session: { requireHumanApproval: false } });
  assert.equal(verdict(await ask(page)), 'needs-confirm');
  assert.deepEqual(await cardTexts(page), []);
});

test('a yes stays in view over a usable page until it is withdrawn, used or expired', async (t) => {
  const page = await openMail(t, { css: '#star, #send { position: fixed; left: 30px; bottom: 30px } #send { left: 130px }' });
  const withdraw = cardButton(page, 'Withdraw');
  const approve = async () => {
    await ask(page);
    await cardButton(page, 'Approve').click();
    await withdraw.waitFor();
  };
  await approve();
  await page.getByLabel('Note').click();
  await page.evaluate(() => document.querySelector('main dialog').showModal());
  await withdraw.click();
  await page.evaluate(() => document.querySelector('main dialog').close());
  assert.equal(verdict(await call(page, 'did_it_work', { transitionId: 'ask#1' })), 'approval-withdrawn');
  await approve();
  assert.equal(verdict(await act(page, 'send', undefined, { confirm: true })), 'verified');
  assert.equal(await withdraw.count(), 0);

  const brief = await openMail(t, { session: { requireHumanApproval: { expiresAfterMs: 1500 } } });
  await ask(brief);
  await cardButton(brief, 'Approve').click();
  await brief.locator('footfall-approvals').waitFor({ state: 'detached' });
});

test('the second half of a double click reaches nothing beneath the card', async (t) => {
  const page = await openMail(t, { css: '#star { position: fixed; inset: 0; width: 100%; height: 100% }' });
  await page.evaluate(() => {
    for (const type of ['pointerdown', 'mouseup', 'dblclick'])
      document.getElementById('star').addEventListener(type, () => document.getElementById('log').append(type));
  });
  await ask(page);
  await cardButton(page, 'Approve').dblclick({ delay: 30 });
  await cardButton(page, 'Withdraw').dblclick({ delay: 30 });
  assert.equal(await page.textContent('#log'), '');
  await page.click('#star');
  assert.match(await page.textContent('#log'), /star;/);
});

test('a card goes when its condition stops holding, and the agent is told why', async (t) => {
  const page = await openMail(t, { session: { state: { draft: true } } });
  const { askId } = await call(page, 'do_action', { action: 'sign' });
  await ask(page);
  await page.evaluate(() => session.updateState({ draft: false }));
  assert.equal((await cardTexts(page)).length, 1);
  const { reason, why } = await call(page, 'did_it_work', { transitionId: askId });
  assert.equal(reason, 'ASK_DROPPED');
  assert.match(why, /before the person answered, because its condition no longer holds/);
  assert.equal(await page.evaluate((id) => session.approveAsk(id, { by: 'Ada' }).reason, askId), 'ASK_DROPPED');
});

test('a card goes when its row does, or its page is left', async (t) => {
  const rows = ['7', '8'].map((id) => `<tr data-id="${id}"><td>Letter ${id}<td><button>Burn</button>`).join('');
  const { page } = await open(t, { '/': html(`<table>${rows}</table>${SCRIPT_TAG}`) });
  const burn = { does: 'Burn it', confirm: true, binding: button('Burn') };
  const list = { repeats: true, rows: { selector: 'tr', key: { attribute: 'data-id' } }, actions: { burn } };
  await operate(page, { pages: { mail: { route: '/', areas: { list } }, help: { route: '/help' } } });
  for (const instance of ['7', '8']) await call(page, 'do_action', { action: 'burn', instance });
  await page.evaluate(() => document.querySelector('tr').remove());
  await cardButton(page, 'Approve').nth(1).waitFor({ state: 'detached', timeout: 5000 });
  assert.match((await cardTexts(page)).join(), /8/);
  await page.evaluate(() => history.pushState(null, '', '/help'));
  await page.locator('footfall-approvals').waitFor({ state: 'detached', timeout: 5000 });
  const notes = await page.evaluate(() => session.confirms().flatMap(({ kind, note }) => (kind === 'lapsed' ? [note] : [])));
  assert.deepEqual(notes, ['its row is gone', 'its page was left']);
});
