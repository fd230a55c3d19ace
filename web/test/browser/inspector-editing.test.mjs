// Changing a map in the tag's inspector.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';
import { callTool, toolsOf } from '../support/shelf.mjs';
import { gardenMap, gardenPages, teachView } from '../support/teaching.mjs';

const { open } = useChromium(['--enable-features=WebMCP']);
const tag = (attributes) => `<script src="/dist/footfall.js" ${attributes}></script>`;
const actionsIn = (page) => page.evaluate(async () => Object.keys((await Footfall.ready).graph.spec.affordances));
const act = async (page, action, input) => {
  const { effectStatus, reason } = await callTool(page, 'do_action', { action, input });
  return reason ?? effectStatus;
};

async function openGarden(t, map = gardenMap, attributes = 'data-map="/map.json" data-inspect') {
  const { page } = await open(t, { ...gardenPages(tag(attributes)), '/map.json': JSON.stringify(map) });
  await page.setViewportSize({ width: 1000, height: 900 });
  const view = teachView(page);
  await view.turnTo('Teach');
  async function publish(next) {
    await page.route('**/map.json', (route) => route.fulfill({ json: next }));
    await page.reload();
  }
  return { page, view, publish };
}

async function rename(view, id, name) {
  await view.press(new RegExp(`^Edit ${id}`));
  await view.root.getByLabel('Name', { exact: true }).fill(name);
  await view.root.getByLabel('Name', { exact: true }).press('Enter');
  await view.says(`Saved ${name}.`);
}

for (const persist of [undefined, false]) {
  test(`an edit takes effect with no reload, and history, receipts and tools stay (persist: ${persist})`, async (t) => {
    const { page, view } = await openGarden(t, { ...gardenMap, session: { persist } });
    const tools = await toolsOf(page);
    await page.evaluate(async () => {
      window.port = (await Footfall.ready).port;
    });
    assert.equal(await act(page, 'water'), 'performed');

    await view.press(/^Edit home.sow/);
    await view.root.getByLabel('bed must be given').uncheck();
    await view.root.getByLabel('Name', { exact: true }).fill('plant');
    await view.press('Save', 'Saved plant.');
    assert.deepEqual(await toolsOf(page), tools);
    assert.equal(await act(page, 'plant', { plant: 'Kale' }), 'performed');
    assert.equal(await act(page, 'water'), 'DUPLICATE_EXECUTION');
    assert.match(await page.evaluate(() => JSON.stringify(port.call('garden_whats_here'))), /home\.plant/);

    await page.click('#water');
    const fired = await page.evaluate(async () =>
      (await Footfall.ready).session.transitions().flatMap(({ cause }) => cause.affordanceId ?? []),
    );
    assert.deepEqual(fired, ['home.water', 'home.plant', 'home.water']);
    assert.equal(await page.locator('#watered').textContent(), '2');
  });
}

test('editing, trying, deleting and undoing work by keyboard, and no script can do them', async (t) => {
  const { page, view } = await openGarden(t);
  await view.says('Sow <img src=x onerror=alert(1)>');
  await view.press(/^Edit home.water/);
  await page.keyboard.press('Escape');
  await view.root.locator('[aria-expanded=false]:focus').waitFor();

  await view.press(/^Edit home.water/);
  await view.button('Delete').evaluate((button) => button.click());
  await view.root.getByRole('form').evaluate((form) => form.requestSubmit());
  await view.root.getByLabel('Name', { exact: true }).fill('sow');
  await view.press('Save', 'Another action there is called "sow"');
  assert.deepEqual(await actionsIn(page), ['home.water', 'home.sow']);
  await view.looksRight('tag-form');

  await view.press('Delete', 'Deleted home.water.');
  await view.root.locator('[aria-label^="Edit home.sow"]:focus').waitFor();
  assert.deepEqual(await actionsIn(page), ['home.sow']);
  await view.press('Undo', 'Undone.');
  assert.deepEqual(await actionsIn(page), ['home.water', 'home.sow']);
  await view.root.getByText('not published').first().waitFor({ state: 'detached' });

  await view.press('Try home.sow');
  await view.root.locator('input:focus').waitFor();
  for (const key of ['K', 'Tab', '2', 'Enter']) await page.keyboard.press(key);
  await page.getByText('Sown: K').waitFor();
});

test("a person's version outlasts a reload, gives way to a changed map of the site's, and ends once it is published", async (t) => {
  const { page, view, publish } = await openGarden(t);
  await rename(view, 'home.water', 'soak');
  await page.reload();
  await view.says('Not published yet');
  assert.deepEqual(await actionsIn(page), ['home.soak', 'home.sow']);
  const mine = await view.exported();

  const theirs = structuredClone(gardenMap);
  delete theirs.pages.home.actions.sow;
  await publish(theirs);
  await view.says("The site's map has changed");
  assert.deepEqual(await actionsIn(page), ['home.water']);
  await view.press(/^Edit home.water/);
  await view.press('Delete', 'Your earlier version of the map would be lost');
  await view.looksRight('tag-outdated');
  assert.equal(await view.exported('Export my version'), mine);
  await view.press('Use my version', 'Not published yet');
  assert.deepEqual(await actionsIn(page), ['home.soak', 'home.sow']);

  await publish(JSON.parse(mine));
  await view.says('home.soak');
  assert.equal(await view.root.getByText('published').count(), 0);

  await rename(view, 'home.soak', 'drench');
  await view.press('Discard my version');
  await view.press('Discard for good?', 'Your version is discarded.');
  assert.deepEqual(await actionsIn(page), ['home.soak', 'home.sow']);
});

test('a paired agent keeps its tab through an edit', async (t) => {
  const { page, view } = await openGarden(t, gardenMap, 'data-map="/map.json" data-inspect data-relay');
  const { url, token, call } = await startRelay(t);
  await page.evaluate((pairing) => localStorage.setItem('footfall:pairing', JSON.stringify(pairing)), { url, token });
  await page.reload();
  await eventually(async () => (await call('list_tabs')).tabs.length);
  const { transitionId } = await call('do_action', { action: 'water' });
  await rename(view, 'home.sow', 'plant');
  await eventually(async () => (await call('list_tabs')).tabs.length);
  assert.equal((await call('did_it_work', { transitionId })).effectStatus, 'performed');
  assert.equal((await call('do_action', { action: 'plant', input: { plant: 'Kale', bed: 'North' } })).effectStatus, 'performed');
});

test('without the inspector, only the published map runs', async (t) => {
  const { page, view } = await openGarden(t);
  await rename(view, 'home.water', 'soak');
  await page.route('**/plain', (route) => route.fulfill({ contentType: 'text/html', body: tag('data-map="/map.json"') }));
  await page.goto(new URL('/plain', page.url()).href);
  assert.deepEqual(await actionsIn(page), ['home.water', 'home.sow']);
});

test('a run of history is saved as a routine, which can be deleted', async (t) => {
  const { page, view } = await openGarden(t);
  await act(page, 'sow', { plant: 'Kale', bed: 'North' });
  await act(page, 'water');
  await view.press('New routine');
  await page.keyboard.type('tend');
  await view.root.getByLabel('What it does').fill('Sow and water');
  for (const name of [/^Sow/, /^Water/]) await view.root.getByRole('checkbox', { name }).press('Space');
  await view.looksRight('tag-routine');
  await view.press('Save routine', 'home.sow, then home.water');
  const { routines } = JSON.parse(await view.exported());
  assert.deepEqual(routines.tend.parameters, ['plant', 'bed']);
  assert.doesNotMatch(JSON.stringify(routines), /Kale|North/);

  await view.press(/^Edit tend/);
  await view.press('Delete', 'Deleted the routine tend.');
  assert.equal(JSON.parse(await view.exported()).routines?.tend, undefined);
});

test('one click repairs an action whose button was renamed', async (t) => {
  const { page, view } = await openGarden(t);
  await page.locator('#water').evaluate((button) => button.append(' now'));
  assert.equal(await act(page, 'water'), 'refused');
  await view.turnTo('Gaps');
  await view.button(/^Repair home.water: .*Water now/).waitFor();
  await view.looksRight('tag-repair');
  await view.press(/^Repair home.water: .*Water now/, 'home.water now uses');
  await view
    .button(/^Repair/)
    .first()
    .waitFor({ state: 'detached' });
  assert.equal(await act(page, 'water'), 'performed');
});
