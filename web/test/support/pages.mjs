import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { launchChromium } from './chromium.mjs';
import { dist, serve } from './server.mjs';

/** @import { TestContext } from 'node:test' */
/** @import { Browser, BrowserContext, Page } from 'playwright-core' */
/** @import { Pages } from './server.mjs' */

export const SCRIPT_TAG = '<script src="/dist/footfall.js"></script>';
export const STRICT_CSP = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };

const appScript = readFileSync(new URL('app.js', import.meta.url), 'utf8');

/** @param {string} body */
export const html = (body) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Test</title><body>${body}`;

/**
 * Shares one Chromium among the tests of the calling file. Each test gets a tab that is closed after it,
 * and fails if an error reached the page uncaught.
 * The tabs share a profile, which halves the cost of each. A test's server has its own port, and so its own storage.
 * @param {string[]} [args] Further command-line switches.
 */
export function useChromium(args) {
  /** @type {Browser} */
  let browser;
  /** @type {BrowserContext} */
  let context;
  before(async () => {
    assert.ok(existsSync(new URL('footfall.wasm', dist)), 'web/dist is not built. Run `make build` first.');
    browser = await launchChromium(args);
    context = await browser.newContext();
    await context.newPage(); // Keeps the window open between tests.
  });
  after(() => browser?.close());

  /** @param {TestContext} t */
  async function newTab(t) {
    const page = await context.newPage();
    page.setDefaultTimeout(15_000);
    /** @type {string[]} */
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    return { page };
  }

  /**
   * Serves `pages` and opens the one at `/`.
   * @param {TestContext} t
   * @param {Pages} pages
   */
  async function open(t, pages) {
    const server = await serve(pages);
    t.after(server.close);
    const tab = await newTab(t);
    await tab.page.goto(server.origin);
    return { ...tab, server };
  }

  /**
   * Opens `body` under a strict CSP, with footfall loaded by its script tag and the helpers of app.js.
   * @param {TestContext} t
   * @param {string} body
   */
  async function openApp(t, body) {
    const home = { body: html(`${body}${SCRIPT_TAG}<script src="/app.js"></script>`), headers: STRICT_CSP };
    const { page } = await open(t, { '/': home, '/app.js': appScript });
    await page.evaluate('Footfall.ready');
    return page;
  }

  return { newTab, open, openApp };
}

/**
 * Lets time pass in a page that has called `app.pauseTimers()`.
 * @param {Page} page
 * @param {number} ms
 */
export const elapse = (page, ms) => page.evaluate(`app.elapse(${ms})`);
