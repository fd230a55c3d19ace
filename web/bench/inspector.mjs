// What the inspector costs in Chromium with a short history and with a long one. Each has as many gap rows as records.

import { launchChromium } from '../test/support/chromium.mjs';
import { deskPages } from '../test/support/desk.mjs';
import { serve } from '../test/support/server.mjs';

const SIZES = [200, 20_000];

/** Runs in the page. Each step is timed until what it should show has been drawn and laid out. */
async function measure(rows) {
  await desk.open({ retention: { rows: 2 * rows } });
  desk.fill(rows);
  for (let at = 0; at < rows; at++) session.reportGap({ request: `Wish ${at % 100}` });
  await desk.inspect();
  const root = document.querySelector('footfall-inspector').shadowRoot;
  const find = (selector) => root.querySelector(selector);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));

  async function median(step, isShown, prepare = () => {}) {
    const times = [];
    for (let round = 1; round <= 21; round++) {
      await pause();
      prepare();
      await pause();
      const start = performance.now();
      await new Promise((resolve, reject) => {
        const observer = new MutationObserver(() => isShown(round) && resolve(observer.disconnect()));
        observer.observe(root, { subtree: true, childList: true, characterData: true });
        setTimeout(reject, 10_000, new Error(`Nothing was shown after ${step}`));
        step(round);
      });
      find('.panel').getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[10];
  }

  const turnTo = (tab) => () => find(`#tab-${tab}`).click();
  const times = {};
  times['opening the timeline'] = await median(turnTo('timeline'), () => find('.record'), turnTo('state'));
  const newest = Number(find('.record').id.slice('row-'.length));
  times['showing a new record'] = await median(
    () => desk.fill(1),
    (round) => find(`#row-${newest + round}`),
  );
  const depth = (round) => Math.floor(rows * (round % 2 ? 0.8 : 0.3));
  times['jumping to a far row'] = await median(
    (round) => find('.history').scrollTo(0, depth(round) * find('.record').offsetHeight),
    (round) => find(`[aria-posinset="${depth(round)}"]`),
  );
  times['opening the gaps'] = await median(turnTo('gaps'), () => find('.gap'), turnTo('state'));
  return times;
}

const server = await serve(deskPages);
const browser = await launchChromium();
for (const rows of SIZES) {
  const page = await browser.newPage();
  await page.goto(server.origin);
  for (const [name, ms] of Object.entries(await page.evaluate(measure, rows)))
    console.log(`${`inspector, ${rows} rows: ${name} (median)`.padEnd(60)}${ms.toFixed(1).padStart(7)} ms`);
  await page.close();
}
await browser.close();
server.close();
