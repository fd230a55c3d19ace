// A list of steps on real pages, where loads come between them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, useChromium } from '../support/pages.mjs';

const { open } = useChromium(['--enable-features=WebMCP']);

const click = (role, name) => ({ kind: 'element', locator: { role, name }, actuation: 'click' });
const MAP = {
  id: 'site',
  pages: {
    home: { route: '/', actions: { open: { does: 'Open the list', binding: click('link', 'List'), goTo: 'list' } } },
    list: {
      route: '/list',
      actions: { add: { does: 'Add', binding: click('button', 'Add'), verifyPage: { target: { role: 'status' }, text: 'Added' } } },
    },
  },
};
const TAG = `<script src="/dist/footfall.js"></script><script>window.started = Footfall.ready.then(() => Footfall.start(${JSON.stringify({ map: MAP })}))</script>`;
const PAGES = {
  '/': html(`${TAG}<a href="/list">List</a>`),
  '/list': html(`${TAG}<button onclick="said.append('Added')">Add</button><p role="status" id="said"></p>`),
};

const call = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      await started;
      const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    [`site_${name}`, input],
  );

test('over WebMCP a load ends the steps, and the next answer leads with what came of them', async (t) => {
  const { page } = await open(t, PAGES);
  assert.equal((await call(page, 'whats_here')).youAreOn, 'home');
  // A fast load may take the answer with it.
  await call(page, 'do_action', { steps: [{ action: 'open' }, { action: 'add' }] }).catch(() => {});
  await page.waitForURL('**/list');
  const { earlier, youAreOn } = await call(page, 'whats_here');
  assert.equal(youAreOn, 'list');
  assert.deepEqual(
    earlier.map(({ did, effectStatus, stepsNotSent }) => ({ did, effectStatus, stepsNotSent })),
    [{ did: 'home.open', effectStatus: 'performed', stepsNotSent: 1 }],
  );
  assert.equal(await page.innerText('#said'), '');

  const { effectStatus, steps, actions } = await call(page, 'do_action', { steps: [{ action: 'add' }] });
  assert.deepEqual([effectStatus, steps.length, actions], ['performed', 1, undefined]);
  assert.equal(await page.innerText('#said'), 'Added');
});
