// How long a page waits for `ready` when the browser has both files in its cache, and how long it is kept from its input.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithProfile } from '../test/support/chromium.mjs';
import { dist, serve } from '../test/support/server.mjs';
import { median, report } from './workload.mjs';

const LOADS = 11;

/** Runs in the page, before the tag. The browser reports each task of more than 50 ms. */
function watch() {
  const began = performance.now();
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
  globalThis.timed = new Promise((resolve) => {
    globalThis.loaded = async () => {
      await Footfall.ready;
      const ready = performance.now() - began;
      setTimeout(() => resolve({ ready, tasks }), 100);
    };
  });
}

const pageWith = (attributes) =>
  `<!doctype html><script>(${watch})()</script><script async src="/footfall.js" ${attributes} onload="loaded()"></script>`;
const cached = (name) => ({ body: readFileSync(new URL(name, dist)), headers: { 'cache-control': 'max-age=3600' } });
const server = await serve({
  '/core': pageWith(''),
  '/': pageWith('data-map="/map.json"'),
  '/map.json': cached('../examples/orders/static/map.json'),
  '/footfall.js': cached('footfall.js'),
  '/footfall.wasm': cached('footfall.wasm'),
});
// Without a profile on disk, the cache does not take a file as large as the wasm.
const profile = mkdtempSync(join(tmpdir(), 'footfall-startup-'));
const browser = await launchWithProfile(profile);

/** Only the core's own start has a budget. With a map, `ready` also waits for a session, the sensor and the tools. */
async function measure(what, path, budget) {
  const loads = { 'a new tab': [], 'the next page of a tab': [] };
  for (let tab = 0; tab <= LOADS; tab++) {
    const page = await browser.newPage();
    for (const timings of Object.values(loads)) {
      await sleep(1000); // A new tab keeps the browser busy for a while.
      await page.goto(`${server.origin}${path}?${server.requests.length}`);
      const timing = await page.evaluate('timed');
      if (tab > 0) timings.push(timing); // The first tab fills the cache.
    }
    await page.close();
  }
  for (const [where, timings] of Object.entries(loads)) {
    const times = timings.map(({ ready }) => Math.round(ready));
    const [title, range] = [`${what}, from cached files to ready in ${where}`, `${Math.min(...times)} to ${Math.max(...times)} ms`];
    if (budget) report(title, median(times), budget, 'ms', range);
    else console.log(`${title}: ${median(times)} ms, ${range}`);
    report(`Tasks over 50 ms in those ${LOADS} loads`, timings.flatMap(({ tasks }) => tasks).length, 0, 'tasks');
  }
}

try {
  await measure('The core', '/core', 100);
  await measure('With a map', '/');
  const fetched = server.requests.filter((path) => path === '/footfall.wasm').length;
  if (fetched !== 1) throw new Error(`the wasm was fetched ${fetched} times, so it was not cached`);
} finally {
  await browser.close();
  server.close();
  rmSync(profile, { recursive: true });
}
