// Times a module of workloads in Chromium:  node web/bench/chromium.mjs WORKLOADS_FILE
// It exports `workloads`: by name, functions that take the API, set a scene and return the operation to time.

import { readFileSync } from 'node:fs';
import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median } from './workload.mjs';

/** Runs in the page. Gives each round's microseconds for an operation, and for the yardstick. */
async function timeRounds(name) {
  const { workloads } = await import('/workloads.js');
  async function time(operation, count) {
    await new Promise((next) => setTimeout(next));
    const began = performance.now();
    for (let n = 0; n < count; n++) {
      const result = operation(n);
      if (result) await result;
    }
    await undefined;
    return (1000 * (performance.now() - began)) / count;
  }
  const round = () => time(workloads[name](Footfall), 500);
  const sample = { id: 'p0.save#1', cause: { kind: 'fired', principal: 'agent' }, keys: ['k0', 'k1'], at: 1 };
  for (const warm = performance.now() + 1000; performance.now() < warm; ) await round();
  const rounds = [];
  while (rounds.length < 7) rounds.push({ yardstick: await time(() => void structuredClone(sample), 5000), operation: await round() });
  return rounds;
}

// Only an isolated page gets a clock that is fine enough.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const server = await serve({
  '/': { body: '<!doctype html><script src="/dist/footfall.js"></script>', headers },
  '/workloads.js': readFileSync(process.argv[2], 'utf8'),
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.origin);
  const names = await page.evaluate(() => Footfall.ready.then(async () => Object.keys((await import('/workloads.js')).workloads)));
  for (const name of names) {
    const rounds = await page.evaluate(timeRounds, name);
    const figure = (of) => median(rounds.map(of)).toFixed(1).padStart(8);
    console.log(`Chromium: ${name.padEnd(44)}${figure((r) => r.operation)} µs${figure((r) => r.operation / r.yardstick)} yardsticks`);
  }
} finally {
  await browser.close();
  server.close();
}
