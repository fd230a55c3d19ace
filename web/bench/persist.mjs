// What `persist` costs with a long history, in Node with a store in memory and in Chromium with its sessionStorage.

import { execFileSync } from 'node:child_process';
import * as footfall from '../dist/index.js';
import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median, openShop, report, storeIn, timeResume } from './workload.mjs';

const ROWS = 10_000;
const LOADS = 9;

/** Takes turns between a long history and new short ones, so that the machine's other work slows both alike. */
async function timeFires(open, rows) {
  async function time({ fire }, fires) {
    const start = performance.now();
    for (let i = 0; i < fires; i++) await fire();
    return (1000 * (performance.now() - start)) / fires;
  }
  const long = open('long');
  await time(long, rows);
  const times = { short: [], long: [] };
  for (let round = 0; round < 15; round++) {
    const short = open('short');
    await time(short, 100);
    times.short.push(await time(short, 32));
    times.long.push(await time(long, 32));
    short.session.forget();
    short.session.dispose();
  }
  long.session.dispose();
  return times;
}

/** Each load has its elapsed time, and the processor time of its thread, which other work on the machine disturbs less. */
function print(where, fires, loads) {
  const [short, long] = [median(fires.short), median(fires.long)];
  report(`${where}: a fire at 10,000 rows against one at 100`, long / short, 2, 'x', `${long.toFixed(0)} and ${short.toFixed(0)} µs`);
  const [elapsed, busy] = [0, 1].map((at) => median(loads.map((load) => load[at])));
  report(`${where}: resuming 10,000 rows, cold`, elapsed, 100, 'ms', busy ? `${busy.toFixed(0)} ms of processor time` : '');
}

async function inNode() {
  const items = new Map();
  const fires = await timeFires((key) => openShop(footfall, { persist: { key, store: storeIn(items) } }), ROWS);
  const program = `
    import { existsSync, readFileSync } from 'node:fs';
    import * as footfall from '../dist/index.js';
    import { storeIn, timeResume } from './workload.mjs';
    const store = storeIn(new Map(JSON.parse(readFileSync(0, 'utf8'))));
    const times = '/proc/thread-self/schedstat';
    const busy = () => (existsSync(times) ? parseInt(readFileSync(times, 'utf8')) / 1e6 : 0);
    await footfall.init();
    const before = busy();
    console.log(JSON.stringify([timeResume(footfall, { persist: { key: 'long', store } }, ${ROWS}), busy() - before]));`;
  const options = { cwd: new URL('.', import.meta.url), input: JSON.stringify([...items]), encoding: 'utf8' };
  const load = () => JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', program], options));
  print('Node', fires, Array.from({ length: LOADS }, load));
}

async function inChromium() {
  const server = await serve({ '/': '<!doctype html><script src="/dist/footfall.js"></script>' });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const onNewPage = async (expression) => {
      await page.goto(server.origin);
      return page.evaluate(`Footfall.ready.then(() => ${expression})`);
    };
    const fires = await onNewPage(`(${timeFires})((persist) => (${openShop})(Footfall, { persist }), ${ROWS})`);
    const loads = [];
    const tools = await page.context().newCDPSession(page);
    await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () => 1000 * (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    while (loads.length < LOADS) {
      await onNewPage('0');
      const before = await busy();
      loads.push([await page.evaluate(`(${timeResume})(Footfall, { persist: 'long' }, ${ROWS})`), (await busy()) - before]);
    }
    print('Chromium', fires, loads);
  } finally {
    await browser.close();
    server.close();
  }
}

await inNode();
await inChromium();
