// What the sensor costs a large page in Chromium: 10,000 elements, of which 250 are the controls of actions.

import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median } from './workload.mjs';

const ACTIONS = 250;
const CLICKS = 300;
/** While the button is down other work takes over the processor's caches, so a held click costs more than an instant one. */
const HELD_MS = [0, 10];

const cell = (at) => `<div><span>Item ${at}</span><b>${at}</b><button id="b${at}"><span>Use ${at}</span></button></div>`;
const body = `<main>${Array.from({ length: 2000 }, (_, at) => cell(at)).join('')}</main>`;

/** Runs in the page. Every listener that the sensor adds, and every task that it queues, is timed. */
async function watch([count, by]) {
  await Footfall.ready;
  globalThis.spent = 0;
  const timed =
    (listener) =>
    (...args) => {
      const start = performance.now();
      listener(...args);
      globalThis.spent += performance.now() - start;
    };
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    addEventListener.call(this, type, timed(listener), options);
  };
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    set(listener) {
      set.call(this, timed(listener));
    },
  });
  const locator = (at) => (by === 'name' ? { role: 'button', name: `Use ${at}` } : { selector: `main #b${at}` });
  const action = (at) => [`a${at}`, { does: `Use ${at}`, binding: { kind: 'element', locator: locator(at), actuation: 'click' } }];
  const actions = Object.fromEntries(Array.from({ length: count }, (_, at) => action(at)));
  const row = { repeats: true, actions: { use: { does: 'Use a row' } } };
  globalThis.session = Footfall.buildNavigationGraph('big', { pages: { home: { actions, areas: { row } } } }).createSession();
  globalThis.watch = Footfall.watchPage(session, { root: document });
}

/** Runs in the page. */
function attach(count) {
  const elements = [...document.querySelectorAll('main span')].slice(0, count);
  const start = performance.now();
  const handles = elements.map((element, at) => watch.attach({ edge: 'home.row.use', element, instance: String(at) }));
  const took = performance.now() - start;
  for (const handle of handles) handle.detach();
  return took;
}

// Isolation gives the page a finer clock.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const server = await serve({ '/': { body: `<!doctype html><body>${body}<script src="/dist/footfall.js"></script>`, headers } });
const browser = await launchChromium();
const print = (what, figure) => console.log(`${what.padEnd(46)} ${figure}`);

for (const by of ['name', 'selector']) {
  const page = await browser.newPage();
  await page.goto(server.origin);
  await page.evaluate(watch, [ACTIONS, by]);
  const { x, y } = await page.evaluate('b5.getBoundingClientRect().toJSON()');
  for (const delay of HELD_MS) {
    const costs = [];
    for (let i = 0; i < CLICKS; i++) {
      await page.mouse.click(x + 8, y + 8, { delay });
      costs.push(await page.evaluate('new Promise((done) => setTimeout(() => done([spent, (spent = 0)][0]), 5))'));
    }
    print(`a click held ${delay} ms, by ${by} (median)`, `${median(costs).toFixed(2)} ms`);
  }
  if ((await page.evaluate('session.transitions().length')) !== CLICKS * HELD_MS.length)
    throw new Error('The clicks were not all recorded.');

  if (by === 'name') {
    print('attaching 3000 controls, the first time', `${(await page.evaluate(attach, 3000)).toFixed(1)} ms`);
    for (const count of [1000, 2000, 4000]) {
      const times = [];
      for (let i = 0; i < 5; i++) times.push(await page.evaluate(attach, count));
      print(`attaching ${count} controls (median of 5)`, `${median(times).toFixed(1)} ms`);
    }
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable');
    const scriptMs = async () =>
      (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
    await page.waitForTimeout(500);
    const before = await scriptMs();
    await page.waitForTimeout(3000);
    print('script run in three idle seconds', `${((await scriptMs()) - before).toFixed(2)} ms`);
  }
  await page.close();
}
await browser.close();
server.close();
