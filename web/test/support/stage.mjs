import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { launchChromium } from './chromium.mjs';
import { html, SCRIPT_TAG } from './pages.mjs';
import { serve } from './server.mjs';

const script = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/**
 * Shares one tab among the tests of the calling file, which is several times quicker than a tab for each.
 * The function that it returns shows a body there, with the helpers of app.js and stage.js.
 * A test fails if an error reaches the page or the sensor.
 * @param {import('./server.mjs').Pages} [pages] What else to serve.
 */
export function useStage(pages = {}) {
  let browser;
  let server;
  let page;
  const errors = [];
  before(async () => {
    const home = html(`${SCRIPT_TAG}<script src="/app.js"></script><script src="/stage.js"></script>`);
    server = await serve(Object.assign(pages, { '/': home, '/app.js': script('app.js'), '/stage.js': script('stage.js') }));
    browser = await launchChromium();
    page = await browser.newPage({ hasTouch: true });
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.origin);
    await page.evaluate('Footfall.ready');
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });

  return async (t, body) => {
    t.after(async () => {
      errors.push(...(await page.evaluate('app.clear()')));
      assert.deepEqual(errors.splice(0), []);
    });
    await page.evaluate((markup) => document.body.setHTMLUnsafe(markup), body);
    return page;
  };
}

/** Checks what an expression gives in the page, once the tasks that a gesture has queued there have run. */
export async function gives(page, expression, expected) {
  assert.deepEqual(await page.evaluate(`app.rest().then(() => ${expression})`), expected);
}

/** Presses the middle of an element with the real mouse, whatever is over it. */
export async function press(page, selector) {
  await page.evaluate('globalThis.Footfall?.catchUp?.()');
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
}

export async function click(page, selector) {
  await press(page, selector);
  await page.mouse.up();
}

/** Types with real keys, and then presses each of `keys`. */
export async function type(page, selector, text, ...keys) {
  await page.locator(selector).focus();
  await page.keyboard.type(text);
  for (const key of keys) await page.keyboard.press(key);
}
