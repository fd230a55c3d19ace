// A site is shown once, its drafts are accepted as they are, and an agent does the same with other records and values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { todoPages } from '../support/todomvc.mjs';

const { open } = useChromium();

const start = (page, map) =>
  page.evaluate(async (map) => {
    await globalThis.running?.stop({ forget: true });
    globalThis.running = await Footfall.start({ map, approvals: false });
  }, map);

/** Gives the drafts' names by their ids, the notices, and the map with every draft in it. */
const learnt = (page) =>
  page.evaluate(async () => {
    const { teaching } = globalThis.running ?? (await Footfall.ready);
    teaching.stop();
    const drafts = teaching.drafts({ id: 'site' });
    const actions = drafts.filter(({ kind }) => kind === 'action');
    return { actions, notices: teaching.notices(), lessons: teaching.lessons(), map: teaching.accept({ id: 'site' }, drafts) };
  });

const fire = (page, id, payload, instance) =>
  page.evaluate(
    async ([id, payload, instance]) => {
      const fired = running.session.fire(id, { source: 'agent', payload: payload ?? undefined, instance: instance ?? undefined });
      const { effectStatus, error } = (await fired.whenSettled) ?? {};
      return fired.reason ?? error?.reason ?? effectStatus;
    },
    [id, payload, instance],
  );

for (const app of ['vanillajs', 'react']) {
  test(`adding, ticking and deleting a todo in the ${app} build teaches all three`, async (t) => {
    const { page } = await open(t, todoPages(app));
    await page.addScriptTag({ url: '/dist/footfall.js' });
    await start(page, { id: 'site', pages: { home: { route: '/' } } });
    await page.evaluate('running.teaching.start()');
    for (const text of ['private milk', 'private tea']) {
      await page.locator('#new-todo').click();
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    }
    const row = page.locator('#todo-list li').first();
    await row.locator('.toggle').click();
    await row.locator('.destroy').click();
    const { actions, map } = await learnt(page);
    assert.doesNotMatch(JSON.stringify(map), /private/);
    assert.deepEqual(
      actions.map(({ id, risky }) => [id, risky]),
      [
        ['home.whatNeedsToBe', false],
        ['home.rows.select', false],
        ['home.rows.destroy', true],
      ],
    );

    delete map.pages.home.areas.rows.actions.destroy.confirm;
    await start(page, map);
    assert.equal(await fire(page, 'home.whatNeedsToBe', 'bread'), 'performed');
    assert.equal(await fire(page, 'home.rows.select', true, 'bread'), 'performed');
    assert.equal(await fire(page, 'home.rows.destroy', undefined, 'private tea'), 'performed');
    assert.deepEqual(await page.locator('#todo-list .completed label, #todo-list label').allTextContents(), ['bread']);
    assert.notEqual(await fire(page, 'home.whatNeedsToBe', ' '), 'performed');
  });
}

const TAG = '<script src="/dist/footfall.js" data-explore="free"></script>';
const order = (id, who) => `<tr><td><a href="/orders/${id}">${who}</a><td><button onclick="ask(this)">Cancel</button>`;
const SHOP = `<main><p>Just words</p><p id="stock">9 left</p>
  <form><label>Customer <input name="c" required></label><label>Pin <input type="password"></label>
  <label>Count <input type="number" id="«r1»"></label><label><input type="checkbox"> Gift</label>
  <label>Wrap <select><option>Paper<option>Cloth</select></label>
  <label><input type="radio" name="speed" checked> Slow</label><label><input type="radio" name="speed"> Fast</label>
  <button class="css-1x2y3z">Order</button></form><output id="result"></output>
  <table><tbody>${order(17, 'Odile')}${order(18, 'Piet')}${order(19, 'Quill')}</table></main>
  <dialog id="sure">Sure? <button onclick="drop()">Yes</button></dialog>
  <script>
    document.forms[0].onsubmit = async (event) => {
      event.preventDefault();
      await fetch('/write', { method: 'POST' });
      result.textContent = 'Made for ' + event.target.c.value + ', ' + event.target.speed[1].checked;
    };
    let row;
    const ask = (button) => { row = button.closest('tr'); sure.showModal(); };
    const drop = async () => { sure.close(); await fetch(row.querySelector('a').href, { method: 'DELETE' }); row.remove(); };
  </script>`;
const shopPages = (tag) => ({
  '/': html(SHOP + tag),
  '/write': '{}',
  ...Object.fromEntries([17, 18, 19].map((id) => [`/orders/${id}`, html(`<main>An order</main>${tag}`)])),
});

async function useShop(t, map) {
  const { page } = await open(t, shopPages(SCRIPT_TAG));
  delete map.pages.home.areas.rows.actions.cancel.confirm;
  await start(page, map);
  assert.equal(await fire(page, 'home.order', { count: 2 }), 'PAYLOAD_INVALID');
  assert.equal(await fire(page, 'home.order', { customer: 'Ada', count: 2, gift: true, wrap: 'Cloth', speed: 'Fast' }), 'performed');
  assert.equal(await page.locator('#result').textContent(), 'Made for Ada, true');
  assert.equal(await fire(page, 'home.rows.cancel', undefined, 'Quill'), 'performed');
  assert.deepEqual(await page.locator('td a').allTextContents(), ['Odile', 'Piet']);
}

test('a person teaches a form, a dialog of a row, a text and a link to a record, across a page load', async (t) => {
  const { page } = await open(t, shopPages(TAG));
  await page.evaluate(async () => (await Footfall.ready).teaching.start());
  await page.getByText('Just words').click();
  await page.getByLabel('Customer').fill('Wilhelmina');
  await page.getByLabel('Pin').fill('hunter2');
  await page.getByLabel('Gift').click();
  await page.getByLabel('Customer').press('Enter');
  await page.getByText('Made for').waitFor();
  await page.getByText('Cancel').first().click();
  await page.getByText('Yes').click();
  await page.getByText('Odile').waitFor({ state: 'detached' });
  await page.evaluate(async () => (await Footfall.ready).teaching.point());
  await page.getByText('9 left').click();
  await Promise.all([page.waitForURL('**/18'), page.getByText('Piet').click()]);

  const { actions, notices, lessons, map } = await learnt(page);
  assert.doesNotMatch(JSON.stringify(lessons), /hunter2/);
  assert.doesNotMatch(JSON.stringify(map), /Wilhelmina|Odile|Piet|17|18/);
  assert.deepEqual(
    actions.map(({ id, check, risky }) => [id, check, risky]),
    [
      ['home.order', 'The page shows what was entered as "Customer"', false],
      ['home.rows.cancel', 'The list has fewer rows', true],
      ['home.rows.open', 'The page becomes /orders/:id', false],
    ],
  );
  assert.deepEqual(
    notices.map(({ why }) => why),
    ['It is not a control, and nothing came of it.'],
  );
  assert.equal(map.pages.home.actions.order.input.properties.pin.writeOnly, true);
  assert.deepEqual(map.pages.home.shows.stock, { text: { selector: '#stock' } });
  assert.deepEqual(map.pages.home.areas.rows.actions.cancel.request, { method: 'DELETE', path: '/orders/:id' });
  await useShop(t, map);
});

test("an agent's uses are lessons with nobody teaching, and a person's gestures then are not", async (t) => {
  const { page } = await open(t, shopPages(TAG));
  const use = (request) =>
    page.evaluate(async (request) => {
      const { port } = await Footfall.ready;
      const tool = port.tools().find(({ name }) => name.endsWith('use_control'));
      const { transitionId } = await port.call(tool.name, request);
      return (await port.whenSettled(transitionId)).effectStatus;
    }, request);
  assert.equal(await use({ name: 'Order', fields: { Customer: 'Wilhelmina' } }), 'performed');
  assert.equal(await use({ name: 'Cancel', in: 'Odile' }), 'performed');
  assert.equal(await use({ name: 'Yes' }), 'performed');
  await page.getByLabel('Gift').click();

  const { actions, notices, map } = await learnt(page);
  assert.deepEqual(
    actions.map(({ id, by }) => [id, by]),
    [
      ['home.order', 'agent'],
      ['home.rows.cancel', 'agent'],
    ],
  );
  assert.deepEqual(notices, []);
  const gaps = await page.evaluate(async () => (await Footfall.ready).session.gaps());
  assert.deepEqual(gaps.find(({ kind }) => kind === 'explored').draft, map.pages.home.actions.order);
  await useShop(t, map);
});

test("a field that the app sets in answer to an agent's click is no lesson", async (t) => {
  const fill = `colour.value = 'teal'; colour.dispatchEvent(new Event('input', { bubbles: true })); editor.hidden = false`;
  const body = `<button onclick="${fill}">Edit</button><p id="editor" hidden><input id="colour" aria-label="Colour"></p>`;
  const { page } = await open(t, { '/': html(body + TAG) });
  await page.evaluate(async () => {
    const { port } = await Footfall.ready;
    await port.whenSettled(port.call('site_use_control', { name: 'Edit' }).transitionId);
  });
  const { actions } = await learnt(page);
  assert.deepEqual(
    actions.map(({ id }) => id),
    ['home.edit'],
  );
});
