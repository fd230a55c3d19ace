// What watching adds to a request, in Chromium, with a session hearing each signal. The network is left out: the page's `fetch`
// answers at once with a small JSON body, which the app reads. The figure is the median of rounds with watching less that without.

import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median, report } from './workload.mjs';

/** Runs in the page. Gives each round's added microseconds for a request. */
async function timeRounds(init) {
  const [{ buildNavigationGraph, init: load }, { watchPage }] = await Promise.all([import('/dist/index.js'), import('/dist/sensor.js')]);
  await load();
  const session = buildNavigationGraph('shop', { pages: { cart: { actions: { add: { does: 'Add an item' } } } } }).createSession();
  window.fetch = async () => Response.json({ data: { add: { id: 1 } } });
  async function time() {
    const began = performance.now();
    for (let n = 0; n < 500; n++) await (await fetch('/api', init)).json();
    return (1000 * (performance.now() - began)) / 500;
  }
  const rounds = [];
  while (rounds.length < 9) {
    const plain = await time();
    const watch = watchPage(session, { root: document });
    rounds.push((await time()) - plain);
    watch.stop();
  }
  return rounds.slice(2);
}

const REQUESTS = {
  'a read': {},
  'a write': { method: 'POST', body: '{"sku":1}' },
  'a GraphQL mutation': { method: 'POST', body: JSON.stringify({ query: 'mutation Add($sku: ID!) { add(sku: $sku) { id } }' }) },
};

const server = await serve({ '/': '<!doctype html>' });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.origin);
  for (const [name, init] of Object.entries(REQUESTS))
    report(`watching adds to ${name}`, median(await page.evaluate(timeRounds, init)), 100, 'µs');
} finally {
  await browser.close();
  server.close();
}
