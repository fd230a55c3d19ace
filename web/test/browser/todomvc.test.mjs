import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useChromium } from '../support/pages.mjs';
import { todoMap, todoPages } from '../support/todomvc.mjs';

const { open } = useChromium();

async function openTodos(t, build) {
  const { page } = await open(t, todoPages(build));
  await page.locator('#new-todo').waitFor();
  await page.addScriptTag({ url: '/dist/footfall.js' });
  await page.evaluate(async (map) => {
    await Footfall.ready;
    globalThis.session = Footfall.buildNavigationGraph(map.id, map).createSession();
    Footfall.watchPage(session, { root: document, onReport: (report) => report.kind === 'sensor-error' && reportError(report.error) });
    Footfall.drivePage(session, { root: document });
  }, todoMap);
  return page;
}

/** Waits for the fires since the last call to settle, and describes each. */
const newFires = (page) =>
  page.evaluate(async () => {
    const fires = session.transitions().filter(({ cause }) => cause.kind === 'fired');
    const fresh = fires.slice(globalThis.described ?? 0);
    globalThis.described = fires.length;
    const describe = async ({ id, cause, instance, payload }) => {
      const { effectStatus, verifyHeld, error } = await session.settlementOf(id);
      const words = [cause.principal, cause.affordanceId.split('.').pop(), instance && `[${instance}]`, JSON.stringify(payload)];
      return [...words, effectStatus, verifyHeld === true ? 'verified' : error?.reason].filter(Boolean).join(' ');
    };
    return Promise.all(fresh.map(describe));
  });

const listed = (page) =>
  page.$$eval('#todo-list li', (rows) =>
    rows.map((row) => row.querySelector('label').textContent + (row.matches('.completed') ? '!' : '')),
  );

const row = (page, title) => page.locator('#todo-list li', { hasText: title });

async function write(page, field, text, key) {
  await field.press('ControlOrMeta+a');
  await page.keyboard.type(text);
  await page.keyboard.press(key);
}

const add = (title) => (page) => write(page, page.locator('#new-todo'), title, 'Enter');
const toggle = (title) => (page) => row(page, title).locator('.toggle').click();
const follow = (name) => (page) => page.getByRole('link', { name, exact: true }).click();
const edit = (title, to, key) => async (page) => {
  await row(page, title).locator('label').dblclick();
  await write(page, page.locator('.editing .edit'), to, key);
};
const remove = (title) => async (page) => {
  await row(page, title).hover();
  await row(page, title).locator('.destroy').click();
};

// Each step is an action with its instance and payload, how a person does it, and the list afterwards. "!" marks what is done.
const STEPS = [
  ['add', undefined, 'Milk', add('Milk'), ['Milk']],
  ['add', undefined, 'Eggs', add('Eggs'), ['Milk', 'Eggs']],
  ['add', undefined, 'Tea "$instance"', add('Tea "$instance"'), ['Milk', 'Eggs', 'Tea "$instance"']],
  ['list.toggle', 'Eggs', true, toggle('Eggs'), ['Milk', 'Eggs!', 'Tea "$instance"']],
  ['list.toggle', 'Eggs', false, toggle('Eggs'), ['Milk', 'Eggs', 'Tea "$instance"']],
  ['list.edit', 'Tea "$instance"', 'Rice', edit('Tea', 'Rice', 'Enter'), ['Milk', 'Eggs', 'Rice']],
  ['list.edit', 'Milk', 'Oats', edit('Milk', 'Oats', 'Tab'), ['Oats', 'Eggs', 'Rice']],
  ['list.delete', 'Eggs', undefined, remove('Eggs'), ['Oats', 'Rice']],
  ['toggle-all', undefined, undefined, (page) => page.click('#toggle-all'), ['Oats!', 'Rice!']],
  ['list.toggle', 'Rice', false, toggle('Rice'), ['Oats!', 'Rice']],
  ['show-active', undefined, undefined, follow('Active'), ['Rice']],
  ['show-completed', undefined, undefined, follow('Completed'), ['Oats!']],
  ['show-all', undefined, undefined, follow('All'), ['Oats!', 'Rice']],
  ['clear-completed', undefined, undefined, (page) => page.click('#clear-completed'), ['Rice']],
];

const expected = (principal, action, instance, payload) =>
  [principal, action.split('.').pop(), instance && `[${instance}]`, JSON.stringify(payload), 'performed verified']
    .filter(Boolean)
    .join(' ');

const fire = (page, action, instance, payload) =>
  page.evaluate(([id, options]) => session.fire(id, options).reason, [`todos.${action}`, { source: 'agent', instance, payload }]);

for (const build of ['vanillajs', 'react']) {
  describe(`the ${build} build of TodoMVC`, () => {
    test("each of a person's actions is recorded once, and verified", async (t) => {
      const page = await openTodos(t, build);
      for (const [action, instance, payload, byHand, list] of STEPS) {
        await byHand(page);
        assert.deepEqual(await newFires(page), [expected('user', action, instance, payload)]);
        assert.deepEqual(await listed(page), list);
      }
      assert.deepEqual(await page.evaluate('session.gaps()'), []);
    });

    test('an edit that is given up with Escape is not recorded', async (t) => {
      const page = await openTodos(t, build);
      await add('Milk')(page);
      await newFires(page);
      await edit('Milk', 'Oats', 'Escape')(page);
      await page.click('#new-todo');
      assert.deepEqual([await newFires(page), await listed(page)], [[], ['Milk']]);
    });

    test("an agent performs each action, verified, and none is taken for a person's", async (t) => {
      const page = await openTodos(t, build);
      for (const [action, instance, payload, , list] of STEPS) {
        assert.equal(await fire(page, action, instance, payload), undefined);
        assert.deepEqual(await newFires(page), [expected('agent', action, instance, payload)]);
        assert.deepEqual(await listed(page), list);
      }
      assert.deepEqual(await newFires(page), []);
    });

    test('adding a blank todo is refused', async (t) => {
      const page = await openTodos(t, build);
      await fire(page, 'add', undefined, '  ');
      assert.deepEqual(await newFires(page), ['agent add "  " refused VERIFY_FAILED']);
      assert.deepEqual(await listed(page), []);
    });
  });
}
