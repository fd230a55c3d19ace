import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { describe, test } from 'node:test';
import axe from 'axe-core';
import { deskPages, VIEWS } from '../support/desk.mjs';
import { useChromium } from '../support/pages.mjs';

const { open } = useChromium();

/** `prepare` runs in the page before the inspector is mounted. */
async function openDesk(t, prepare = () => {}, options = undefined) {
  const { page } = await open(t, deskPages);
  await page.evaluate((options) => desk.open(options), options);
  await page.evaluate(prepare);
  await page.evaluate(() => desk.inspect());
  return {
    page,
    turnTo: (name) => page.getByRole('tab', { name }).click(),
    button: (name) => page.locator('#holder').getByRole('button', { name }),
    part: (name) => page.getByRole('region', { name, exact: true }),
    shows: (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor(),
  };
}

describe('the inspector', () => {
  test('says why an action cannot be done, follows the session, and leaves no trace of looking', async (t) => {
    const { page, turnTo, part, shows } = await openDesk(t);
    const books = () => page.evaluate(() => [session.version, session.gaps(), session.offers(), session.transitions(), session.confirms()]);
    const before = await books();
    assert.match(
      await part('Not right now').innerText(),
      /Archive the selection.*selected must be above 0, and is 0\s+Can be unblocked by “Select the late orders”/s,
    );
    assert.match(await part('Not right now').innerText(), /orders.export\s+Try\s+Nothing is wired/);
    assert.match(await part('On other pages').innerText(), /order.ship\s+Try\s+On order/);
    await page.getByText('Print the labels').hover();
    await page.locator('footfall-outline').waitFor({ state: 'attached' });
    for (const view of VIEWS) await turnTo(view);
    assert.deepEqual(await books(), before);

    await turnTo('Map');
    await shows('[aria-current=page]', /^orders You are here/);
    assert.equal(await page.locator('.picture .link').count(), 6);
    await page.evaluate(() => void session.sync('/lost'));
    await shows('.notice', /at \/lost, which is not on the map/);
    await page.evaluate(() => void session.sync('orders'));
    await turnTo('Actions');
    await page.click('#select');
    await part('Can be done here').getByText('Archive the selection').waitFor();
  });

  test('can be used by keyboard alone, from outlining an action to approving one', async (t) => {
    const { page, button, shows } = await openDesk(t);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await button('Try as agent: Select').waitFor();
    await press('Tab', 'Tab', 'Tab');
    const [frame, control] = [
      await page.locator('footfall-outline [popover] div').boundingBox(),
      await page.locator('#select').boundingBox(),
    ];
    assert.deepEqual([Math.round(control.x - frame.x), Math.round(frame.width - control.width)], [5, 10]);
    await press('Tab', 'Enter');
    await shows('.trial', /Select the late orders performed writes observed verify held/);

    await button('Try as agent: Refund').press('Enter');
    await page.locator('footfall-outline').waitFor({ state: 'detached' });
    await page.keyboard.type('A-7');
    await press('Tab', '5', 'Enter');
    await button('Review').press('Enter');
    await shows('.ask', /Refund an order.*orderA-7amount5/);
    await press('Enter', 'Tab', 'Tab', 'Enter');
    await shows('.trial', /Refund an order performed/);
    assert.deepEqual(await page.evaluate(() => desk.refunds), [{ order: 'A-7', amount: 5 }]);

    await press('Shift+Tab', 'ArrowRight');
    await shows('[role=tab][aria-selected=true]:focus', 'Map');
    await press('ArrowRight', 'ArrowRight');
    await page.getByRole('listbox').waitFor();
    await press('Tab', 'Tab', 'ArrowDown');
    await shows('.details', /Refund an order.*"order": "A-7"/s);
    await press('Escape');
    await page.locator('.details').waitFor({ state: 'detached' });
  });

  test('keeps the focus on an action that moves to another list', async (t) => {
    const { page, button, part } = await openDesk(t);
    await button('Try as agent: Archive').focus();
    await page.evaluate(() => void session.updateState({ selected: 1 }));
    await part('Can be done here').locator('[aria-label$="Archive the selection"]:focus').waitFor();
    await button(/^Archive/).click();
    await page.getByLabel('Input (optional)').fill('{oops');
    await button('Try as agent: Archive').click();
    assert.match(await page.getByRole('alert').innerText(), /not JSON/);
  });

  test('fires a tried action at its yes, though its bar was dismissed or another has been tried', async (t) => {
    const { page, turnTo, button, shows } = await openDesk(t);
    await button('Try as agent: Refund').click();
    for (const order of ['one', 'two']) {
      await page.getByLabel('order', { exact: true }).fill(order);
      await button('Try as agent: Refund').click();
      await shows('.trial', 'It waits for approval');
    }
    await shows('.waiting', '2 requests');
    await button('Dismiss').click();
    await turnTo('Approvals');
    for (const count of [1, 2]) {
      await button('Approve').first().click();
      await page.waitForFunction((count) => desk.refunds.length === count, count);
    }
    await shows('.trial', /Refund an order performed/);
    assert.deepEqual(await page.evaluate(() => desk.refunds), [{ order: 'one' }, { order: 'two' }]);
  });

  test('takes a double click on Try as one, though another action has moved under the pointer', async (t) => {
    const { page, button, shows } = await openDesk(t);
    const { x, y } = await button('Try as agent: Open an order').boundingBox();
    await page.mouse.click(x + 20, y + 10);
    await shows('[aria-label="Can be done here"]', 'Back to the orders');
    await button('Try as agent: Back to the orders').hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.deepEqual(await page.evaluate(() => session.transitions().flatMap(({ cause }) => cause.does ?? [])), ['Open an order']);
  });

  test('keeps the three answers apart, explains state, and ranks and exports gaps', async (t) => {
    const { page, turnTo, button, part, shows } = await openDesk(t, () => desk.work());
    await turnTo('Timeline');
    await shows('[role=option]', 'Select');
    assert.deepEqual(
      (await page.getByRole('option').allTextContents()).slice(0, 4).map((text) => text.replace(/ [\d:.]+$/, '')),
      [
        'Agent Select the late orders performed writes observed verify held',
        'Agent Print the labels unknown no writes observed verify failed',
        'Person Search the orders performed writes observed not verified',
        'App State changed filters',
      ],
    );

    await turnTo('State');
    await button(/^selected/).click();
    await shows('.key pre', /selected <- the agent did "Select the late orders"/);
    await button(/^token/).click();
    await shows('.key', /"token"/);
    assert.doesNotMatch(await part('Keys').innerText(), /hunter2/);

    await turnTo('Gaps');
    assert.match(await part('Backlog').innerText(), /^Backlog\s+5\s+3×\s+Export as CSV.*2×\s+split an order.*Left out: 1 stale cursor/s);
    assert.match(await part('Backlog').innerText(), /1×\s+Print the labels\s+Outcome unknown\. Its check did not pass/);
    assert.match(await part('Security').innerText(), /1×\s+Refund an order.*APPROVAL_REQUIRED/s);
    const [saved] = await Promise.all([page.waitForEvent('download'), button('Export JSON Lines').click()]);
    const lines = (await readFile(await saved.path(), 'utf8')).trimEnd().split('\n');
    assert.equal(saved.suggestedFilename(), 'order-desk-gaps.jsonl');
    const rows = lines.map((line) => JSON.parse(line));
    const failed = rows.find(({ kind }) => kind === 'fire-unknown');
    assert.deepEqual([failed.affordanceId, failed.rejectionReason], ['orders.print', 'VERIFY_FAILED']);
    assert.deepEqual(
      rows.filter((row) => row !== failed),
      await page.evaluate(() => session.gaps()),
    );
  });

  test('takes no answer from a script, and only one from a double click', async (t) => {
    const { page, turnTo, button, shows } = await openDesk(t, () => {
      for (const order of ['one', 'two']) session.confirmAsk('orders.refund', { input: { order } });
    });
    const answers = () => page.evaluate(() => session.confirms().flatMap(({ kind, by, channel }) => (by ? `${kind} in ${channel}` : [])));
    await page.setViewportSize({ width: 400, height: 700 });
    await turnTo('Approvals');
    for (const name of ['Approve', 'Decline']) await button(name).first().dispatchEvent('click');
    assert.deepEqual(await answers(), []);
    await button('Approve').first().dblclick({ delay: 100 });
    await shows('.ask:has(section):last-child', /two/);
    await button('Withdraw').waitFor();
    assert.deepEqual(await answers(), ['approved in page']);
    await button('Withdraw').click();
    await shows('.ask:only-child', /two/);
    assert.deepEqual(await answers(), ['approved in page', 'revoked in page']);
  });

  test('shows markup and unseen characters as text', async (t) => {
    const { page, turnTo, shows } = await openDesk(t, () => {
      const text = '<img src=x>\u202e';
      session.updateState({ query: text });
      session.reportGap({ request: text });
      session.sync(text);
      session.confirmAsk('orders.refund', { input: { order: text } });
    });
    for (const view of ['Map', 'Timeline', 'State', 'Gaps', 'Approvals']) {
      await turnTo(view);
      await shows('.panel', '<img src=x>');
      assert.doesNotMatch(await page.innerText('.inspector'), /\u202e/);
      assert.equal(await page.locator('img').count(), 0);
    }
  });

  test('draws only the rows in view of a long history, and keeps its place as more come', async (t) => {
    const { page, turnTo, shows } = await openDesk(t, () => desk.fill(20_000), { retention: { rows: 20_000 } });
    await turnTo('Timeline');
    await page.getByRole('listbox').press('End');
    await page.keyboard.press('ArrowUp');
    await shows('.details', /"A-[12]"/);
    assert.ok((await page.getByRole('option').count()) < 50);

    await page.getByRole('listbox').hover();
    await page.mouse.wheel(0, -56 * 1000);
    const { y } = await page.locator('#row-1005').boundingBox();
    await page.evaluate(() => desk.fill(100));
    await shows('.tally', /^20,000 records, after 10\d that were dropped/);
    assert.equal((await page.locator('#row-1005').boundingBox()).y, y);
    await page.getByRole('listbox').press('Home');
    await shows('.details', /"A-99"/);
  });

  test('has nothing that axe finds serious, empty or full, narrow or wide, light or dark', async (t) => {
    const { page, turnTo, button } = await openDesk(t);
    await page.evaluate(axe.source);
    const found = [];
    async function scan(view) {
      await page.locator('.panel > *').first().waitFor();
      const { violations } = await page.evaluate(() => axe.run('#holder', { resultTypes: ['violations'], preload: false }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      found.push(...serious.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].html}`));
    }
    await turnTo('Timeline');
    await scan('empty');
    await page.evaluate(() => desk.work());
    const opening = {
      Actions: async () => {
        for (const _ of ['open', 'try']) await button('Try as agent: Search').click();
      },
      Timeline: () => page.getByRole('option').nth(1).click(),
      State: () => button(/^filters/).click(),
    };
    for (const [colorScheme, width] of Object.entries({ light: 320, dark: 1100 })) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      for (const view of VIEWS) {
        await turnTo(view);
        await opening[view]?.();
        await scan(`${view}, ${colorScheme}`);
        assert.equal(await page.locator('.panel').evaluate((panel) => panel.scrollWidth - panel.clientWidth), 0, view);
      }
    }
    assert.deepEqual(found, []);
  });
});
