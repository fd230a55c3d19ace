import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { TIGHT_CSP } from '../support/desk.mjs';
import { html, useChromium } from '../support/pages.mjs';

const { open } = useChromium();

const click = (selector) => ({ kind: 'element', locator: { selector }, actuation: 'click' });
const map = {
  id: 'notes',
  pages: {
    home: {
      actions: { expand: { does: 'Expand', confirm: true, binding: click('summary'), verifyPage: { target: { selector: '[open]' } } } },
      areas: {
        notes: {
          repeats: true,
          rows: { selector: 'li', key: { attribute: 'id' } },
          actions: { pin: { does: 'Pin a note', binding: click('input') } },
        },
      },
    },
  },
};

/** The summary is wholly under the inspector's panel. */
const site = (attributes, more) => ({
  '/': {
    body: html(`<link rel="stylesheet" href="/site.css"><script src="/dist/footfall.js" data-map="/map.json" ${attributes}></script>
      <details><summary>More</summary></details><ul><li id="a"><input type="checkbox"><li id="b"><input type="checkbox"></ul>`),
    headers: TIGHT_CSP,
  },
  '/site.css': { body: 'details { position: fixed; top: 200px; right: 100px }', headers: { 'content-type': 'text/css' } },
  '/map.json': JSON.stringify(map),
  ...more,
});

const ready = (page) => page.evaluate(async () => void Object.assign(window, await Footfall.ready));
const fetched = (server) => server.requests.filter((path) => path.startsWith('/dist/')).sort();

describe('loading the inspector', () => {
  test('the tag fetches none of it unless asked', async (t) => {
    const { page, server } = await open(t, site(''));
    await ready(page);
    assert.deepEqual(fetched(server), ['/dist/footfall.js', '/dist/footfall.wasm']);
  });

  test("data-inspect shows the tag's own session, and keeps an agent from nothing that it covers", async (t) => {
    const { page, server } = await open(t, site('data-inspect'));
    await ready(page);
    assert.deepEqual(fetched(server), ['/dist/footfall-inspector.js', '/dist/footfall.js', '/dist/footfall.wasm']);
    await page.getByRole('button', { name: 'Try as agent: Expand' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Approve' }).click();
    await page.locator('.trial').getByText('verify held').waitFor();

    const frames = page.locator('footfall-outline [popover] div');
    await page.getByText('Pin a note').hover();
    await frames.nth(1).waitFor();
    await page.getByRole('button', { name: 'Try as agent: Pin' }).click();
    await page.getByLabel('Row').selectOption('b');
    await page.locator('footfall-outline [popover] div:only-child').waitFor();
    await page.getByRole('button', { name: 'Try as agent: Pin' }).click();
    await page.locator('#b :checked').waitFor();
    const fires = await page.evaluate(() => session.transitions().flatMap(({ cause }) => (cause.does ? cause.principal : [])));
    assert.deepEqual(fires, ['agent', 'agent']);

    await page.getByRole('tab', { name: 'Gaps' }).click();
    await page.getByRole('button', { name: 'Hide the inspector' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Open the inspector' }).click();
    await page.getByRole('tab', { name: 'Gaps', selected: true }).waitFor();
    await page.evaluate(async () => (await Footfall.ready).stop());
    assert.equal(await page.locator('[data-footfall-ui]').count(), 0);
  });

  test('the app is served even if the file is missing, and the console says so', async (t) => {
    const { page } = await open(t, site('data-inspect', { '/dist/footfall-inspector.js': { status: 404 } }));
    const complaint = page.waitForEvent('console', (message) => /Serve footfall-inspector\.js beside/.test(message.text()));
    await page.reload();
    await complaint;
    assert.equal(await page.evaluate(async () => (await Footfall.ready).session.node), 'home');
  });

  test('as a module it names a mistake, and ends with its session', async (t) => {
    const { page } = await open(t, { '/': html('') });
    const messages = await page.evaluate(async () => {
      const [{ init, buildNavigationGraph }, { inspect }] = await Promise.all([import('/dist/index.js'), import('/dist/inspector.js')]);
      await init();
      window.session = buildNavigationGraph('app', { pages: { home: {} } }).createSession();
      window.inspector = inspect(session);
      return [[{}], [session, { container: null }]].map((args) => {
        try {
          return inspect(...args);
        } catch (error) {
          return error.message;
        }
      });
    });
    assert.match(messages[0], /needs a session/);
    assert.match(messages[1], /"container".*must be an element/);
    await page.getByText('No actions yet').waitFor();
    await page.evaluate(() => {
      session.updateState({ late: true });
      session.dispose();
      inspector.stop();
    });
    assert.equal(await page.locator('[data-footfall-ui]').count(), 0);
  });
});
