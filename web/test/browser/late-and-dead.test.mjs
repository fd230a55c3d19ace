// The main job, on a page that has only the script tag and its own script: tell a slow control from a dead one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, SCRIPT_TAG, STRICT_CSP, useChromium } from '../support/pages.mjs';

const { open } = useChromium();

/** The page's own script. */
async function main() {
  const byId = (id) => document.getElementById(id);
  byId('late').addEventListener('click', () => setTimeout(() => byId('late-result').append('Done'), 150));

  try {
    await Footfall.ready;
  } catch (error) {
    byId('status').append(error.message);
    return;
  }
  const action = (id, name, verifyWithinMs) => ({
    does: name,
    binding: { kind: 'element', locator: { role: 'button', name }, actuation: 'click' },
    verify: () => byId(`${id}-result`).textContent === 'Done',
    verifyWithinMs,
  });
  const actions = { late: action('late', 'Late', 10_000), dead: action('dead', 'Dead', 200) };
  globalThis.session = Footfall.buildNavigationGraph('app', { pages: { home: { actions } } }).createSession();
  session.registerActions('home', { handlers: { late: () => byId('late').click(), dead: () => byId('dead').click() } });
  Footfall.watchPage(session, { root: document });
  byId('status').append('Ready');
}

async function openPage(t, headers) {
  const controls = '<button id="late">Late</button><button id="dead">Dead</button><p id="late-result"></p><p id="dead-result"></p>';
  const { page } = await open(t, {
    '/': { body: html(`${controls}<p id="status"></p>${SCRIPT_TAG}<script src="/main.js"></script>`), headers },
    '/main.js': `(${main})();`,
  });
  return { page, status: await page.locator('#status:not(:empty)').textContent() };
}

/** Runs in the page: every fire in the history, once at rest. */
async function outcomes() {
  const fires = session.transitions().filter((record) => record.cause.kind === 'fired');
  const settlements = await Promise.all(fires.map((record) => session.settlementOf(record.id)));
  return settlements.map(({ transition: { cause }, effectStatus, verifyHeld }) => [
    cause.principal,
    cause.affordanceId,
    effectStatus,
    verifyHeld,
  ]);
}

for (const [policy, headers] of Object.entries({ 'with no CSP': {}, 'under a strict CSP': STRICT_CSP })) {
  test(`${policy}, a person's click is performed on the late control and refused on the dead one`, async (t) => {
    const { page } = await openPage(t, headers);
    await page.click('#late');
    // A result that came after the next click could be that click's.
    await page.evaluate(outcomes);
    await page.click('#dead');
    assert.deepEqual(await page.evaluate(outcomes), [
      ['user', 'home.late', 'performed', true],
      ['user', 'home.dead', 'refused', false],
    ]);
  });

  test(`${policy}, an agent's fire is performed on the late control and refused on the dead one`, async (t) => {
    const { page } = await openPage(t, headers);
    await page.evaluate(async () => {
      for (const id of ['home.late', 'home.dead']) await session.fire(id, { source: 'agent' }).whenSettled;
    });
    assert.deepEqual(await page.evaluate(outcomes), [
      ['agent', 'home.late', 'performed', true],
      ['agent', 'home.dead', 'refused', false],
    ]);
  });
}

test("under a CSP without 'wasm-unsafe-eval', the error says to add it", async (t) => {
  const { status } = await openPage(t, { 'content-security-policy': "script-src 'self'" });
  assert.match(status, /Add 'wasm-unsafe-eval' to its script-src/);
});
