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
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  globalThis.timed = new Promise((resolve) => {
    globalThis.loaded = async () => {
      await Footfall.ready;
      const ready = performance.now() - began;
      setTimeout(() => resolve({ ready, longest: Math.max(0, ...tasks.map((task) => task.duration)) }), 100);
    };
  });
}

const cached = (name) => ({ body: readFileSync(new URL(name, dist)), headers: { 'cache-control': 'max-age=3600' } });
const server = await serve({
  '/': `<!doctype html><script>(${watch})()</script><script async src="/footfall.js" onload="loaded()"></script>`,
  '/footfall.js': cached('footfall.js'),
  '/footfall.wasm': cached('footfall.wasm'),
});
// Without a profile on disk, the cache does not take a file as large as the wasm.
const profile = mkdtempSync(join(tmpdir(), 'footfall-startup-'));
const browser = await launchWithProfile(profile);
try {
  const loads = [];
  while (loads.length <= LOADS) {
    const page = await browser.newPage();
    await sleep(1000); // A new tab keeps the browser busy for a while.
    await page.goto(server.origin);
    loads.push(await page.evaluate('timed'));
    await page.close();
  }
  const fetched = server.requests.filter((path) => path === '/footfall.wasm').length;
  if (fetched !== 1) throw new Error(`the wasm was fetched ${fetched} times, so it was not cached`);
  const [first, ...later] = loads;
  const times = later.map((load) => load.ready);
  report('From cached files to ready', median(times), 100, 'ms', `${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)} ms`);
  report(`Loads with a task over 50 ms, of ${LOADS}`, later.filter((load) => load.longest).length, 0, 'loads');
  const blocked = first.longest ? `a task of ${first.longest.toFixed(0)} ms` : 'no task over 50 ms';
  console.log(`The first load, from loopback: ${first.ready.toFixed(0)} ms, with ${blocked}`);
} finally {
  await browser.close();
  server.close();
  rmSync(profile, { recursive: true });
}
