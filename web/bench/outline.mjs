// How long read_page takes in Chromium as a page grows.

import { launchChromium } from '../test/support/chromium.mjs';
import { serve } from '../test/support/server.mjs';
import { median, report } from './workload.mjs';

/** Runs in the page. A row is ten elements, of which three are controls. */
async function setUp() {
  await Footfall.ready;
  const session = Footfall.buildNavigationGraph('shop', { pages: { home: {} } }).createSession({ explore: 'read' });
  Footfall.drivePage(session, { root: document });
  const port = Footfall.serveToAgent(session);
  const row = (n) =>
    `<tr class="order"><td><input type="checkbox" aria-label="Select"></td><td><a href="/orders/${n}">Order ${n}</a></td>
     <td><b>Customer ${n % 97}</b> of Leeds</td><td>${n}.50</td><td><button>Delete</button></td></tr>`;
  globalThis.draw = (elements) => {
    const rows = Array.from({ length: elements / 10 }, (_, n) => row(n));
    document.body.innerHTML = `<main><h1>Orders</h1><table>${rows.join('')}</table></main>`;
  };
  globalThis.read = () => {
    const began = performance.now();
    if (!port.call('shop.read_page', {}).outline.includes('Delete')) throw new Error('The outline lacks the rows.');
    return performance.now() - began;
  };
}

function timeReads(elements) {
  draw(elements);
  document.body.getBoundingClientRect(); // Laying the page out is not the reader's work.
  return Array.from({ length: 9 }, read).slice(2);
}

const server = await serve({ '/': '<!doctype html><body><script src="/dist/footfall.js"></script>' });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.origin);
  await page.evaluate(setUp);

  const small = median(await page.evaluate(timeReads, 5000));
  report('read_page on 5,000 elements takes', small, 100, 'ms');
  report('on 50,000 it takes, for each element,', median(await page.evaluate(timeReads, 50_000)) / small / 10, 1.5, 'times that');
} finally {
  await browser.close();
  server.close();
}
