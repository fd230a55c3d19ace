import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { examplesOf } from '../test/support/installed.mjs';
import { html, STRICT_CSP } from '../test/support/pages.mjs';
import { serve } from '../test/support/server.mjs';
import { consumer } from './support.mjs';

const QUIET = [
  'toolkit.telemetry.enabled',
  'datareporting.policy.dataSubmissionEnabled',
  'app.update.enabled',
  'app.normandy.enabled',
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
];

function findFirefox({ FIREFOX, PATH = '' } = process.env) {
  const found =
    FIREFOX ?? ['firefox-esr', 'firefox'].flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, 'This needs Firefox. Install it (on Debian, `apt-get install firefox-esr`), or set FIREFOX to its path.');
  return found;
}

/** Starts a Firefox whose own requests all go to a proxy that serves nothing. */
async function launchFirefox(t) {
  const proxy = await serve({});
  t.after(proxy.close);
  const port = Number(new URL(proxy.origin).port);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    timeout: 120_000,
    extraPrefsFirefox: {
      ...Object.fromEntries(QUIET.map((name) => [name, false])),
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
    },
  });
  t.after(() => browser.close());
  return browser;
}

test("the script tag drives, verifies and records the manual's first site in Firefox", async (t) => {
  const dist = join(consumer(), 'node_modules/footfall/web/dist');
  const body = '<script src="/footfall.js" data-map="/map.json"></script><button>Subscribe</button><p role="status"></p>';
  const server = await serve({
    '/': { body: html(body), headers: STRICT_CSP },
    '/map.json': examplesOf('docs/start-tag.md').find(({ file }) => file === 'map.json').body,
    '/footfall.js': { body: readFileSync(join(dist, 'footfall.js')) },
    '/footfall.wasm': { body: readFileSync(join(dist, 'footfall.wasm')) },
  });
  t.after(server.close);
  const page = await (await launchFirefox(t)).newPage();
  await page.goto(server.origin);
  const fire = () =>
    page.evaluate(async () => {
      const { session } = await Footfall.ready;
      return (await session.fire('home.subscribe', { source: 'agent' }).whenSettled).effectStatus;
    });

  assert.equal(await fire(), 'refused');
  await page.$eval('button', (button) => button.addEventListener('click', () => document.querySelector('p').append('Thank you')));
  assert.equal(await fire(), 'performed');

  await page.click('button');
  await page.reload();
  const actors = await page.evaluate(async () => {
    const { session } = await Footfall.ready;
    return session.transitions().flatMap(({ cause }) => (cause.kind === 'fired' ? [cause.principal] : []));
  });
  assert.deepEqual(actors, ['agent', 'agent', 'user']);
});
