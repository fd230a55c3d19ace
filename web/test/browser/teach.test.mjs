// A person uses a site, and the map that is drafted from that works for an agent.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { core, Scope } from '../../dist/internals.js';
import { html, useChromium } from '../support/pages.mjs';
import { todoPages } from '../support/todomvc.mjs';

const { open } = useChromium();
const bridge = Scope.open(core());
let observer;

before(async () => {
  const entry = fileURLToPath(new URL('../../src/dom/teach/observe.ts', import.meta.url));
  observer = (await build({ entryPoints: [entry], bundle: true, globalName: 'Teach', write: false })).outputFiles[0].text;
});

/** Plays the person, one step at a time, and keeps every proposal as it stands. */
async function teach(page, steps) {
  const lessons = [];
  await page.exposeFunction('emit', (lesson) => lessons.push(JSON.parse(lesson)));
  const observe = `${observer}; globalThis.observing = Teach.observeLessons(document, new Set(), (lesson) => emit(JSON.stringify(lesson)))`;
  await page.evaluate(observe);
  for (const step of steps) {
    const document = await page.evaluate(() => performance.timeOrigin);
    await step();
    if (document !== (await page.evaluate(() => performance.timeOrigin))) await page.evaluate(observe);
  }
  await page.evaluate('observing.stop(), emit("{}")');
  const proposals = bridge.call('proposeActions', lessons);
  const reviews = proposals.map((proposal) => ({ ...proposal, risky: false, verify: true }));
  return { lessons, proposals, map: bridge.call('mapFromLessons', lessons, reviews, { id: 'site' }) };
}

async function agentOn(page, map) {
  await page.addScriptTag({ url: '/dist/footfall.js' });
  await page.evaluate(async (map) => Object.assign(globalThis, await Footfall.start({ map, persist: false })) && undefined, map);
  return (name, payload) =>
    page.evaluate(
      async ([name, payload]) => {
        const { affordanceId, instances } = session.available().edges.find((edge) => edge.affordanceId.endsWith(`.${name}`));
        const fired = session.fire(affordanceId, { source: 'agent', payload: payload ?? undefined, instance: instances?.at(-1) });
        const { effectStatus, verifyHeld, error } = (await fired.whenSettled) ?? {};
        return fired.reason ?? error?.reason ?? `${effectStatus} ${verifyHeld}`;
      },
      [name, payload],
    );
}

for (const app of ['vanillajs', 'react']) {
  test(`adding, ticking and deleting a todo in the ${app} build teaches all three`, async (t) => {
    const { page } = await open(t, todoPages(app));
    const add = (text) => async () => {
      await page.locator('#new-todo').click();
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    };
    const row = page.locator('#todo-list li').first();
    const remove = () => row.hover().then(() => row.locator('.destroy').click());
    const { lessons, proposals, map } = await teach(page, [
      add('private milk'),
      add('private tea'),
      () => row.locator('.toggle').click(),
      remove,
    ]);
    assert.doesNotMatch(JSON.stringify([lessons, map]), /private/);
    assert.deepEqual(
      proposals.map(({ name, risky }) => [name, risky]),
      [
        ['whatNeedsToBe', false],
        ['toggle', false],
        ['destroy', true],
      ],
    );

    const fire = await agentOn(page, map);
    for (const [name, payload] of [['whatNeedsToBe', 'bread'], ['toggle'], ['toggle'], ['destroy']]) {
      assert.equal(await fire(name, payload), 'performed true', name);
    }
    assert.equal(await fire('whatNeedsToBe', ' '), 'VERIFY_FAILED');
    assert.deepEqual(await page.locator('#todo-list label').allTextContents(), ['private tea']);
  });
}

const FORM = `<nav><ul><li><a href="/orders/17">Latest order</a></ul></nav><p>Just words</p>
  <form><label>Customer <input name="c" required></label><label>Pin <input type="password"></label>
  <label>Count <input type="number" id="«r1»"></label><label><input type="checkbox"> Gift</label>
  <label><input type="radio" name="speed" checked> Slow</label><label><input type="radio" name="speed"> Fast</label>
  <button class="css-1x2y3z">Send order</button></form><output id="result"></output>
  <script>document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    result.textContent = 'Sent to ' + event.target.c.value + ', ' + event.target.speed[1].checked;
  };</script>`;

test('a form is one action, and a link leads to a page of records', async (t) => {
  const { page, server } = await open(t, { '/': html(FORM), '/orders/17': html('<button>Print</button>') });
  const { lessons, proposals, map } = await teach(page, [
    () => page.getByText('Just words').click(),
    () => page.getByLabel('Customer').fill('Wilhelmina'),
    () => page.getByLabel('Pin').fill('hunter2'),
    () => page.getByLabel('Gift').click(),
    () => page.getByLabel('Customer').press('Enter'),
    () => Promise.all([page.waitForURL('**/17'), page.getByText('Latest order').click()]),
    () => page.getByText('Print').click(),
  ]);
  assert.doesNotMatch(JSON.stringify([lessons, map]), /Wilhelmina|hunter2/i);
  assert.deepEqual(
    proposals.map(({ name, page, check }) => [name, page, check]),
    [
      ['sendOrder', '/', 'What was typed shows in #result'],
      ['latestOrder', '/', 'The address becomes /orders/:id'],
      ['print', '/orders/:id', undefined],
    ],
  );
  assert.equal(map.pages.home.actions.latestOrder.goTo, 'ordersItem');

  await page.goto(server.origin);
  const fire = await agentOn(page, map);
  assert.equal(await fire('sendOrder', { count: 2 }), 'PAYLOAD_INVALID');
  assert.equal(await fire('sendOrder', { customer: 'Ada', pin: '1234', count: 2, gift: true, speed: 'Fast' }), 'performed true');
  assert.equal(await page.locator('#result').textContent(), 'Sent to Ada, true');
});
