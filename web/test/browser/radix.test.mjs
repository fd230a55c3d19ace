import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { bundle } from '../../examples/radix/bundle.mjs';
import { act, call, cardButton, cardTexts, newRows, verdict } from '../support/driving.mjs';
import { useChromium } from '../support/pages.mjs';

const { open, newTab } = useChromium();

const folder = new URL('../../examples/radix/', import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), 'utf8');
const pages = {
  '/': read('index.html'),
  '/desk.js': (await build(bundle)).outputFiles[0].text,
  '/desk.css': { body: read('desk.css'), headers: { 'content-type': 'text/css' } },
  '/operate.js': read('operate.js'),
  '/map.json': read('map.json'),
};

async function openDesk(t) {
  const { page } = await open(t, pages);
  await page.waitForFunction('globalThis.port && document.querySelector("tr")');
  return page;
}

/** Does an action as an agent, with a click on Approve if it needs one. */
async function actApproved(page, action, input, instance) {
  const result = await act(page, action, input, { instance });
  if (result.judgment !== 'needs-confirm') return result;
  await cardButton(page, 'Approve').click();
  return act(page, action, input, { instance, confirm: true });
}

const named = (page, role, name) => page.getByRole(role, { name, exact: true });
const click = (role, name) => (page) => named(page, role, name).click();
const menuOf = (page, id) => page.locator('tr', { hasText: id }).getByRole('button');

const choose = (list, option) => async (page) => {
  await named(page, 'combobox', list).click();
  await named(page, 'option', option).click();
};
const fromMenu = (id, item) => async (page) => {
  await menuOf(page, id).click();
  await named(page, 'menuitem', item).click();
};
async function fillIn(page) {
  await page.getByLabel('Subject').pressSequentially('Lost key');
  await choose('Priority', 'High')(page);
  await named(page, 'radio', 'Billing').click();
  await page.getByText('Private').click();
  await named(page, 'button', 'Create').click();
}

const TICKET = { subject: 'Lost key', priority: 'High', team: 'Billing', private: true };

// Each step is an action with its instance and input, and how a person does it.
const STEPS = [
  ['resolve', 'T-2', undefined, fromMenu('T-2', 'Resolve')],
  ['delete', 'T-1', undefined, fromMenu('T-1', 'Delete')],
  ['dismiss', undefined, undefined, click('button', 'Dismiss')],
  ['new', undefined, undefined, click('button', 'New ticket')],
  ['cancel', undefined, undefined, click('button', 'Cancel')],
  ['new', undefined, undefined, click('button', 'New ticket')],
  ['create', undefined, TICKET, fillIn],
  ['show-settings', undefined, undefined, click('tab', 'Settings')],
  ['digest', undefined, true, click('switch', 'Daily digest')],
  ['digest', undefined, false, (page) => page.getByText('Daily digest').click()],
  ['show-tickets', undefined, undefined, click('tab', 'Tickets')],
  ['filter', undefined, 'High', choose('Show priority', 'High')],
];
const IN_THE_END = {
  'desk.toast': { notice: 'Created T-4' },
  'desk.tickets.list': {
    'T-2': { subject: 'Charged twice', filed: 'High, Billing', status: 'Resolved' },
    'T-4': { subject: 'Lost key', filed: 'High, Billing, private', status: 'Open' },
  },
};

const row = (who, action, instance, input) =>
  [who, action, instance && `[${instance}]`, JSON.stringify(input), 'verified'].filter(Boolean).join(' ');

test('an agent performs each action from the map alone, verified', async (t) => {
  const page = await openDesk(t);
  for (const [action, instance, input] of STEPS) {
    const result = await actApproved(page, action, input, instance);
    assert.deepEqual(await newRows(page), [row('agent', action, instance, input)], JSON.stringify(result));
  }
  assert.deepEqual((await call(page, 'whats_here')).pageText, IN_THE_END);
});

test("a person's use of each with the mouse is one row, with the right instance", async (t) => {
  const page = await openDesk(t);
  for (const [action, instance, input, byHand] of STEPS) {
    await byHand(page);
    assert.deepEqual(await newRows(page), [row('user', action, instance, input)]);
  }
  assert.deepEqual((await call(page, 'whats_here')).pageText, IN_THE_END);
  assert.deepEqual(await page.evaluate('session.gaps()'), []);
});

test("a person's use of each with the keyboard is one row", async (t) => {
  const page = await openDesk(t);
  const focused = (role, name) => named(page, role, name).and(page.locator(':focus')).waitFor();
  const press = async (key, expected) => {
    await page.keyboard.press(key);
    assert.deepEqual(await newRows(page), expected ? [expected] : []);
  };
  await menuOf(page, 'T-3').press('Enter');
  await focused('menuitem', 'Resolve');
  await press('Enter', row('user', 'resolve', 'T-3'));
  await page.getByRole('menu').waitFor({ state: 'detached' });
  await named(page, 'combobox', 'Show priority').press('Space');
  await focused('option', 'Any');
  await press('ArrowDown');
  await focused('option', 'Low');
  await press('Enter', row('user', 'filter', undefined, 'Low'));
  await focused('combobox', 'Show priority');
  await named(page, 'button', 'New ticket').focus();
  await press('Enter', row('user', 'new'));
  await page.keyboard.type('Hi');
  await press('Enter', row('user', 'create', undefined, { subject: 'Hi', priority: 'Low', team: 'Support', private: false }));
  await focused('button', 'New ticket');
  await named(page, 'tab', 'Tickets').press('ArrowRight');
  await focused('tab', 'Settings');
  assert.deepEqual(await newRows(page), [row('user', 'show-settings')]);
  await named(page, 'switch', 'Daily digest').focus();
  await press('Space', row('user', 'digest', undefined, true));
  await press('Enter', row('user', 'digest', undefined, false));
});

test('a refusal leaves no menu or list open, and the dialog as it was', async (t) => {
  const page = await openDesk(t);
  await actApproved(page, 'resolve', undefined, 'T-1');
  assert.equal(verdict(await actApproved(page, 'resolve', undefined, 'T-1')), 'ELEMENT_DISABLED');
  assert.equal(verdict(await act(page, 'new')), 'verified');
  const wrong = await actApproved(page, 'create', { subject: 'Charged twice', priority: 'Urgent' });
  assert.deepEqual([verdict(wrong), wrong.fields, wrong.messages], ['ELEMENT_NOT_FOUND', ['priority'], ['Low', 'High']]);
  const twice = await actApproved(page, 'create', { subject: 'Charged twice' });
  assert.deepEqual([verdict(twice), twice.messages], ['APP_REJECTED', ['There is already a ticket called "Charged twice".']]);
  assert.equal(verdict(await actApproved(page, 'create', { subject: 'Charged thrice' })), 'verified');
});

test('the card is answered by mouse and by keyboard over the dialog, which stays open', async (t) => {
  const page = await openDesk(t);
  const ask = (subject) => call(page, 'do_action', { action: 'create', input: { subject } });
  await act(page, 'new');
  await ask('One');
  assert.match(
    (await cardTexts(page))[0],
    /New ticket Will be entered Subject One Already in the form Priority Low Team Support Private no Presses/,
  );
  await cardButton(page, 'Approve').evaluate((approve) => approve.click());
  await page.mouse.click(5, 5);
  await cardButton(page, 'Decline').click();
  await ask('Two');
  await cardButton(page, 'Approve').click();
  await ask('Three');
  for (const key of ['Escape', 'Tab', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => session.asks().map(({ answer }) => answer)), ['declined', 'approved', 'approved']);
  assert.equal(await page.getByRole('dialog').getAttribute('data-state'), 'open');
  assert.equal(await page.evaluate(() => document.activeElement.name), 'subject');
  assert.equal(verdict(await act(page, 'create', { subject: 'Three' }, { confirm: true })), 'verified');
});

test("the example's own server shows it", async (t) => {
  const server = spawn(process.execPath, [fileURLToPath(new URL('serve.mjs', folder))], { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, 'data');
  const { page } = await newTab(t);
  await page.goto(/http\S+/.exec(line)[0]);
  await page.waitForFunction('globalThis.port && document.querySelector("tr")');
  assert.equal(verdict(await act(page, 'show-settings')), 'verified');
});
