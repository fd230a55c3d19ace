// Our own time for one driven action on a page of 10,000 rows, in Chromium. It is the time that the sampling profiler finds in
// our script and wasm, from the call to a moment after the outcome. That has any style and layout work which we make the browser do.

import { writeFileSync } from 'node:fs';
import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median, report } from './workload.mjs';

const ROWS = 10_000;

/** Runs in the page, and gives it `star(row)`. */
async function setUp([count, key, marksBody]) {
  const [{ buildNavigationGraph, init }, sensor] = await Promise.all([import('/dist/index.js'), import('/dist/sensor.js')]);
  await init();
  const row = (_, at) => `<tr data-id="Order ${at}"><td>Order ${at}<td class="state">Open<td><button>Star</button>`;
  document.body.innerHTML = `<table>${Array.from({ length: count }, row).join('')}</table>`;
  document.body.onclick = ({ target }) => {
    target.closest('tr').querySelector('.state').textContent = 'Starred';
    if (marksBody) document.body.classList.toggle('changed');
    document.body.getBoundingClientRect(); // The layout of its own change is the app's.
  };
  const star = {
    does: 'Star an order',
    binding: { kind: 'element', locator: { role: 'button', name: 'Star' }, actuation: 'click' },
    verifyPage: { target: { selector: '.state' }, inRow: true, textIs: 'Starred' },
  };
  const orders = { repeats: true, rows: { selector: 'tr', key }, actions: { star } };
  const session = buildNavigationGraph('desk', { pages: { home: { areas: { orders } } } }).createSession();
  sensor.watchPage(session, { root: document });
  sensor.drivePage(session, { root: document });
  globalThis.star = async (at) => {
    const { verifyHeld } = await session.fire('home.orders.star', { source: 'agent', instance: `Order ${at}` }).whenSettled;
    if (!verifyHeld) throw new Error(`Order ${at} was not starred.`);
    await new Promise((resolve) => setTimeout(resolve, 300));
  };
}

/** A sample is ours if the innermost script on its stack is. */
function ownMs({ nodes, samples, timeDeltas }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const ours = new Set();
  const mark = ({ id, callFrame, children = [] }, inOurs) => {
    const isOurs = callFrame.url ? /\/dist\/|^wasm:/.test(callFrame.url) : inOurs && callFrame.lineNumber < 0;
    if (isOurs) ours.add(id);
    for (const child of children) mark(byId.get(child), isOurs);
  };
  mark(nodes[0], false);
  return samples.reduce((sum, id, at) => sum + (ours.has(id) ? timeDeltas[at] / 1000 : 0), 0);
}

const PAGES = {
  'keyed by an attribute': [{ attribute: 'data-id' }, false],
  'keyed by text': [{ text: 'td' }, false],
  'that changes a class of the body': [{ attribute: 'data-id' }, true],
};

const server = await serve({ '/': '<!doctype html>' });
const browser = await launchChromium();
try {
  for (const [name, options] of Object.entries(PAGES)) {
    const page = await browser.newPage();
    await page.goto(server.origin);
    await page.evaluate(setUp, [ROWS, ...options]);
    const profiler = await page.context().newCDPSession(page);
    await profiler.send('Profiler.enable');
    const rounds = [];
    for (const at of [17, 9000, 4321, 250, 7777, 6000]) {
      await page.waitForTimeout(1100); // An agent's actions are too far apart for anything that is kept for only a moment.
      await profiler.send('Profiler.start');
      await page.evaluate((at) => star(at), at);
      const { profile } = await profiler.send('Profiler.stop');
      if (process.env.PROFILE) writeFileSync(`${process.env.PROFILE}-${name.replaceAll(' ', '-')}.cpuprofile`, JSON.stringify(profile));
      rounds.push(ownMs(profile));
    }
    report(`an action on 10,000 rows, ${name}`, median(rounds.slice(1)), 100, 'ms');
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
