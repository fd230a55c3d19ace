// Teaching a site that has no map, in the tag's inspector.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useChromium } from '../support/pages.mjs';
import { callTool } from '../support/shelf.mjs';
import { gardenPages, teachView } from '../support/teaching.mjs';

const { open } = useChromium(['--enable-features=WebMCP']);
const tag = (attributes) => `<script src="/dist/footfall.js" ${attributes}></script>`;
const actionsIn = (page) => page.evaluate(async () => Object.keys((await Footfall.ready).graph.spec.affordances));

async function openGarden(t, attributes) {
  const { page } = await open(t, gardenPages(tag(attributes)));
  await page.setViewportSize({ width: 1000, height: 900 });
  const view = teachView(page);
  await view.turnTo('Teach');
  return { page, view };
}

test('teaching follows the tab, and what is accepted is exported as a map that works with the tag', async (t) => {
  const { page, view } = await openGarden(t, 'data-inspect');
  await view.press('Start teaching', 'Watching you use the site');
  await page.click('#water');
  await view.button(/^Accept .*water$/).waitFor();
  await page.getByLabel('Plant', { exact: true }).pressSequentially('Quokka grass');
  await page.keyboard.press('Enter');
  await view.button(/^Accept .*sow$/).waitFor();

  await view.press('Point at text', 'Click the text in the page');
  await page.keyboard.press('Escape');
  await view.press('Point at text', 'Click the text in the page');
  await page.click('#weather', { position: { x: 10, y: 8 } });
  await view.says('Watching you use the site');
  await page.getByRole('link', { name: 'Shed' }).click();
  await page.waitForURL('**/shed');
  await view.says('Watching you use the site');
  await page.getByRole('button', { name: 'Sweep', exact: true }).click();
  await view.button(/^Accept .*sweep$/).waitFor();
  await view.looksRight('tag-drafts');
  await view.press('Stop teaching', 'Show it how');
  assert.deepEqual(await actionsIn(page), []);

  await view.press('Accept all', 'Not published yet');
  await view.looksRight('tag-accepted');
  const accepted = await actionsIn(page);
  await page.reload();
  assert.deepEqual(await actionsIn(page), accepted);
  const exported = await view.exported();
  assert.doesNotMatch(exported, /quokka/i);

  const { page: visitor } = await open(t, { ...gardenPages(tag('data-map="/map.json"')), '/map.json': exported });
  assert.deepEqual(await actionsIn(visitor), accepted);
  assert.equal((await callTool(visitor, 'do_action', { action: 'sow', input: { plant: 'Kale' } })).effectStatus, 'performed');
  assert.match(JSON.stringify((await callTool(visitor, 'whats_here')).pageText), /Rain is due/);

  const readings = view.part('Texts that agents read').getByRole('button');
  for (let left = await readings.count(); left > 0; left--) {
    await readings.first().click();
    await readings.nth(left - 1).waitFor({ state: 'detached' });
  }
  assert.match(exported, /weather/);
  assert.doesNotMatch(await view.exported(), /weather/);
});

test("an agent's exploring gives drafts, which only the person can delete, bring back, accept and try", async (t) => {
  const { page, view } = await openGarden(t, 'data-inspect data-explore="free"');
  const use = (name) => callTool(page, 'use_control', { role: 'button', name });
  await use('Water');
  await view.says('from the agent');
  assert.doesNotMatch((await callTool(page, 'read_page')).outline, /Accept|teaching/);
  assert.equal((await use('Accept all')).ok, false);
  await view.button('Accept all').evaluate((button) => button.click());

  await view.press(/^Edit .*water:/);
  await view.press('Delete', 'Deleted the draft');
  await view.button(/^Accept .*water$/).waitFor({ state: 'detached' });
  assert.deepEqual(await actionsIn(page), []);
  await view.press('Undo', 'Undone.');

  await view.press(/^Edit .*water:/);
  await view.root.getByLabel('Name', { exact: true }).fill('soak');
  await view.press('Accept and try');
  await view.root.locator('[data-control$=".soak"][type=submit]:focus').waitFor();
  await page.keyboard.press('Enter');
  await page.getByText('Watered: 2').waitFor();
  await page.evaluate(() =>
    Footfall.ready.then(({ session }) => Promise.all(session.awaitingSettlement().map((id) => session.settlementOf(id)))),
  );

  await view.turnTo('Teach');
  await view.press(/^Edit .*soak:/);
  await view.press('Delete', 'No actions yet');
  assert.equal(await view.button(/^Accept .*water$/).count(), 0, 'a deleted action does not come back as a draft');
});

test('a gesture that gives no draft says why at once', async (t) => {
  const { page, view } = await openGarden(t, 'data-inspect');
  await page
    .locator('main')
    .evaluate((main) =>
      main.insertAdjacentHTML('afterbegin', '<canvas width="80" height="40" style="cursor: pointer"></canvas>'.repeat(2)),
    );
  await view.press('Start teaching', 'Watching you use the site');
  await page.locator('canvas').first().click();
  await view.part('Gave no draft').getByRole('listitem').waitFor();
  await view.looksRight('tag-notice');
  await view.press('Clear the lessons');
  await view.press('Clear for good?', 'Show it how');
  await view.part('Gave no draft').waitFor({ state: 'detached' });
});
