// Takes the README's picture, docs/inspector.png, from the demo. Build first.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../test/support/chromium.mjs';

const file = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

const server = spawn(process.execPath, [file('../demo/serve.mjs')], { env: { PORT: '0' } });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1180, height: 560 } });
  await page.goto(String(/http:\S+/.exec(String(await once(server.stdout, 'data')))));
  /** @type {(does: string, outcome: string) => Promise<void>} */
  const asAgent = async (does, outcome) => {
    await page.getByRole('button', { name: `Try as agent: ${does}` }).click();
    await page.locator('.trial', { hasText: does }).getByText(outcome).first().waitFor();
  };
  await asAgent('Check the delivery date', 'performed');
  await page.click('#add-mug');
  await asAgent('Open the cart', 'performed');
  await page.click('#open-catalogue');
  await asAgent('Add the reading lamp', 'performed');
  await asAgent('Join the newsletter', 'refused');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('option').first().waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: file('../../docs/inspector.png'), animations: 'disabled' });
} finally {
  await browser.close();
  server.kill();
}
