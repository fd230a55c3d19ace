// Whether memory levels off in Chromium while an agent reads and uses a page that keeps redrawing.

import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { report } from './workload.mjs';

/** Runs in the page before footfall, to get at its memory. */
function noteMemory() {
  for (const name of ['instantiate', 'instantiateStreaming']) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (...given) => {
      const made = await original(...given);
      globalThis.wasmMemory = (made.instance ?? made).exports.mem;
      return made;
    };
  }
}

/** Runs in the page before footfall. Whenever nothing else is left to do, the clock jumps to the next timer. */
function skipWaits() {
  const timers = new Map();
  let now = Date.now();
  let lastId = 0;
  Date.now = () => now;
  globalThis.clearTimeout = (id) => timers.delete(id);
  globalThis.setTimeout = (task, ms = 0) => {
    timers.set(++lastId, { task, due: now + ms });
    return lastId;
  };
  globalThis.until = async (promise) => {
    let isOver = false;
    promise.finally(() => (isOver = true));
    for (;;) {
      await scheduler.postTask(() => {}, { priority: 'background' });
      if (isOver) return promise;
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timers.delete(id)) continue;
      now = Math.max(now, timer.due);
      timer.task();
    }
  };
}

/** Runs in the page. Each click draws other records. History is kept short, so that it is full before the first measure. */
async function setUp() {
  const { port } = await Footfall.start({ explore: 'free', retention: { rows: 500 } });
  let last = 0;
  const row = () => `<tr><td><a href="/orders/${++last}">Order ${last}</a></td><td><button>Archive</button></td></tr>`;
  const draw = () => {
    document.body.innerHTML = `<main><h1>Orders</h1><table>${row()}${row()}${row()}</table></main>`;
  };
  draw();
  addEventListener('click', draw);
  globalThis.readAndUse = async (times) => {
    for (let n = 0; n < times; n++) {
      const before = last;
      const [, ref] = /\[(\w+)\] button "Archive"/.exec(port.call('site_read_page', {}).outline);
      await until(port.whenSettled(port.call('site_use_control', { ref }).transitionId));
      if (last === before) throw new Error('The button was not clicked.');
    }
  };
}

const server = await serve({ '/': '<!doctype html><body><script src="/dist/footfall.js"></script>' });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.addInitScript(noteMemory);
  await page.addInitScript(skipWaits);
  await page.goto(server.origin);
  await page.evaluate(setUp);
  const devtools = await page.context().newCDPSession(page);
  async function megabytesAfter(times) {
    await page.evaluate((times) => readAndUse(times), times);
    await devtools.send('HeapProfiler.collectGarbage');
    await page.evaluate(() => scheduler.yield());
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + (await page.evaluate(() => wasmMemory.buffer.byteLength))) / 2 ** 20;
  }
  const early = await megabytesAfter(2000);
  report('memory grows from the 2,000th read and use to the 10,000th by', (await megabytesAfter(8000)) - early, 2, 'MB');
} finally {
  await browser.close();
  server.close();
}
