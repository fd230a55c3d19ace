// Takes the README's picture, docs/inspector.png, from the demo. Build first.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../test/support/chromium.mjs';

const file = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

const server = spawn(process.execPath, [file('../demo/serve.mjs')], { env: { PORT: '0' } });
const [address] = await once(server.stdout, 'data');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  await page.goto(String(/http:\S+/.exec(String(address))));
  await page.getByRole('tab', { name: 'Timeline' }).click();

  /** @param {string} label */
  const setServer = (label) =>
    Promise.all([page.waitForResponse('**/mode/*'), page.frameLocator('#back-office').getByLabel(label).check()]);
  /** @param {string} instance */
  const addAsAgent = (instance) =>
    page.evaluate(async (instance) => {
      const port = (await Footfall.ready)?.port;
      await port?.whenSettled(Object(port.call('shop_do_action', { action: 'add', instance })).transitionId);
    }, instance);

  await page.click('#add-mug');
  await page.getByRole('option').filter({ hasText: 'performed' }).waitFor();
  await setServer('Refuses');
  await addAsAgent('kettle');
  await setServer('Stores, then hangs up');
  await addAsAgent('lamp');
  await setServer('Works');
  await addAsAgent('kettle');
  await page.getByRole('option').filter({ hasText: 'performed' }).nth(1).waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: file('../../docs/inspector.png'), animations: 'disabled' });
} finally {
  await browser.close();
  server.kill();
}
