// How long after a page shows its result a driven fire has its outcome, in Chromium against a loopback server.

import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median, report } from './workload.mjs';

/** Runs in the page. Gives each round's milliseconds from the page's own message to the settlement. */
async function timeRounds([path, verifyPage]) {
  const [{ buildNavigationGraph, init }, { drivePage }] = await Promise.all([import('/dist/index.js'), import('/dist/sensor.js')]);
  await init();
  document.body.innerHTML = '<button>Save</button><p role="status"></p>';
  const binding = { kind: 'element', locator: { role: 'button', name: 'Save' }, actuation: 'click' };
  const session = buildNavigationGraph('notes', {
    pages: { home: { actions: { save: { does: 'Save', binding, verifyPage } } } },
  }).createSession();
  drivePage(session, { root: document });
  const rounds = [];
  let shownAt = 0;
  document.querySelector('button').onclick = async () => {
    const { ok } = await fetch(path, { method: 'POST' });
    document.querySelector('p').textContent = `${ok ? 'Saved' : 'Not allowed'} ${rounds.length}`;
    shownAt = performance.now();
  };
  while (rounds.length < 11) {
    const { effectStatus } = await session.fire('home.save', { source: 'agent' }).whenSettled;
    if (effectStatus === 'unobservable') throw new Error(`The fire for ${path} had no outcome.`);
    rounds.push(performance.now() - shownAt);
  }
  session.dispose();
  return rounds.slice(2);
}

const FIRES = {
  'an accepted write': ['/accept'],
  'one with a check': ['/accept', { target: { role: 'status' }, text: 'Saved' }],
  'a refused write': ['/refuse'],
};

const server = await serve({ '/': '<!doctype html>', '/accept': 'ok', '/refuse': { status: 422, body: 'no' } });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.origin);
  for (const [name, fire] of Object.entries(FIRES))
    report(`the answer to ${name} follows the page's by`, median(await page.evaluate(timeRounds, fire)), 100, 'ms');
} finally {
  await browser.close();
  server.close();
}
