// Tools on Chromium's own document.modelContext.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { html, useChromium } from '../support/pages.mjs';

const TOOLS = ['test_did_it_work', 'test_do_action', 'test_journey', 'test_report_gap', 'test_whats_here', 'test_why'];

/** Publishes an app. Its fold has no time limit, so a call returns only if something ends the wait. */
function publish(session) {
  app.start({ add: { does: 'Add' }, pay: { does: 'Pay', confirm: true }, leave: { does: 'Leave' } }, { session });
  app.ran = [];
  const handlers = {
    add: (input) => new Promise((resolve) => setTimeout(resolve, 0, { got: input })),
    pay: () => void app.ran.push('pay'),
    leave: () => new Promise(() => location.assign('/next')),
  };
  app.session.registerActions('home', { handlers });
  app.withdraw = Footfall.publishWebMCP(app.session, { settleWithinMs: Infinity });
}

describe('with WebMCP', () => {
  const { open, openApp } = useChromium(['--enable-features=WebMCP']);
  const tools = (page) => page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());
  const call = (page, name, input = {}) =>
    page.evaluate(
      async ([name, input]) => {
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
        return JSON.parse(await document.modelContext.executeTool(tool, input));
      },
      [`test_${name}`, input],
    );

  async function published(t, session = {}) {
    const page = await openApp(t, '');
    await page.evaluate(publish, session);
    assert.deepEqual(await tools(page), TOOLS);
    return page;
  }

  test('the module registers the tools, and marks those that only read', async (t) => {
    const { page } = await open(t, { '/': html('') });
    const readOnly = await page.evaluate(async () => {
      const [{ buildNavigationGraph, init }, { publishWebMCP }] = await Promise.all([import('/dist/index.js'), import('/dist/webmcp.js')]);
      await init();
      publishWebMCP(buildNavigationGraph('test', { pages: { home: {} } }).createSession());
      return (await document.modelContext.getTools()).filter((tool) => tool.annotations.readOnlyHint).map(({ name }) => name);
    });
    assert.deepEqual(await tools(page), TOOLS);
    assert.deepEqual(readOnly.sort(), ['test_did_it_work', 'test_whats_here', 'test_why']);
  });

  test('a call is answered with its settlement, and remembered as the last fire', async (t) => {
    const page = await published(t);
    const { ok, effectStatus, data, transitionId } = await call(page, 'do_action', { action: 'add', input: 'Emma', source: 'user' });
    assert.deepEqual({ ok, effectStatus, data }, { ok: true, effectStatus: 'performed', data: { got: 'Emma' } });
    assert.deepEqual(await page.evaluate(() => app.rows()), ['agent home.add']);
    assert.equal((await call(page, 'whats_here')).lastFire, transitionId);
  });

  test('a high-effect action is refused until the app has decided about approval', async (t) => {
    const page = await published(t);
    const { reason, why } = await call(page, 'do_action', { action: 'pay', confirm: true });
    assert.equal(reason, 'APPROVAL_NOT_CONFIGURED');
    assert.match(why, /requireHumanApproval/);
    assert.deepEqual(await page.evaluate(() => app.ran), []);
  });

  test("under enforced approval it runs after the person's yes", async (t) => {
    const page = await published(t, { requireHumanApproval: true });
    const { reason, askId } = await call(page, 'do_action', { action: 'pay', confirm: true });
    assert.equal(reason, 'APPROVAL_REQUIRED');
    await page.evaluate((askId) => app.session.approveAsk(askId, { by: 'Ada' }), askId);
    assert.equal((await call(page, 'do_action', { action: 'pay', confirm: true })).effectStatus, 'performed');
    assert.deepEqual(await page.evaluate(() => app.ran), ['pay']);
  });

  test('an endless schema is cut, and a result that is not JSON reaches the agent as an error that names the cause', async (t) => {
    const page = await published(t);
    await page.evaluate(() => {
      const input = { type: 'object', properties: {} };
      input.properties.next = input;
      app.session.registerAction('home', 'loop', { does: 'Loop', input });
    });
    assert.match((await call(page, 'whats_here', { find: 'loop' })).cut.actions, /too long/);
    await page.evaluate(() => void app.session.registerAction('home', 'big', { does: 'Big', input: { type: 'number', const: 1n } }));
    const { ok, error } = await call(page, 'whats_here', { find: 'big' });
    assert.equal(ok, false);
    assert.match(error, /BigInt/);
  });

  test('withdrawing removes the tools, even at once or twice, and they can be published again', async (t) => {
    const page = await published(t);
    await page.evaluate(() => {
      app.withdraw();
      app.withdraw();
      Footfall.publishWebMCP(app.session)();
    });
    assert.deepEqual(await tools(page), []);
    await page.evaluate(() => void Footfall.publishWebMCP(app.session));
    assert.deepEqual([await tools(page), await page.evaluate(() => app.warnings)], [TOOLS, []]);
  });

  test('publishing a graph twice warns, and withdrawing the second leaves the first', async (t) => {
    const page = await published(t);
    await page.evaluate(() => {
      app.second = Footfall.publishWebMCP(app.session);
    });
    await page.waitForFunction(() => app.warnings.length > 0);
    const warnings = await page.evaluate(() => app.second() ?? app.warnings);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /"test".*withdraw/);
    assert.deepEqual(await tools(page), TOOLS);
  });

  test('a navigation ends the wait at beforeunload, and leaves the fire open', async (t) => {
    const page = await published(t);
    // No document follows a 204, so the answer is in no race with the next page.
    await page.route('**/next', (route) => route.fulfill({ status: 204 }));
    const { effectStatus, transitionId } = await call(page, 'do_action', { action: 'leave' });
    assert.equal(effectStatus, 'pending');
    assert.equal((await call(page, 'did_it_work', { transitionId })).judgment, 'still-pending');
  });
});

describe('without WebMCP', () => {
  const { openApp } = useChromium();

  test('publishing and withdrawing do nothing', async (t) => {
    const page = await openApp(t, '');
    await page.evaluate(publish, {});
    assert.deepEqual(await page.evaluate(() => ['modelContext' in document, app.withdraw(), app.warnings]), [false, undefined, []]);
  });
});
