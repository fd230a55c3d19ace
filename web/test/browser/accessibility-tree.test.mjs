import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { CONTROL_ROLES, compareWithChromium } from '../support/accessibility.mjs';
import { click, gives, useStage } from '../support/stage.mjs';

const show = useStage();
const ELEMENTS = readFileSync(new URL('../support/testdata/elements.html', import.meta.url), 'utf8');

/** Chromium has names of its own, with capitals, for what has no role in ARIA. */
const isRole = (role) => CONTROL_ROLES.includes(role) || (/^[a-z]/.test(role) && role !== 'generic' && role !== 'none');

test("every element of HTML is found by the role and name that it has in Chromium's tree, and has few other roles", async (t) => {
  const compared = await compareWithChromium(await show(t, ELEMENTS), isRole);
  assert.deepEqual(
    compared.filter(({ found }) => !found),
    [],
  );
  assert.ok(new Set(compared.map(({ role }) => role)).size > 50);
  const others = compared.flatMap(({ role, roles }) => roles.filter((other) => other !== role).map((other) => `${role}: ${other}`));
  assert.deepEqual([...new Set(others)].sort(), [
    ...['Date: textbox', 'DateTime: textbox', 'InputTime: textbox', 'button: odd', 'button: presentation', 'combobox: searchbox'],
    ...['combobox: textbox', 'gridcell: cell', 'image: img', 'list: directory', 'rowheader: columnheader'],
  ]);
});

for (const [role, name, markup] of [
  ['textbox', 'Email', '<label class="star" for="it">Email</label><input id="it">'],
  ['textbox', 'Email *', '<label class="star" for="it">Email</label><input id="it">'],
  ['button', 'New order', '<button id="it" class="words">order</button>'],
  ['textbox', 'Secret', '<label>Secret <input id="it" type="password"></label>'],
  ['rowheader', 'Tea', '<table><tr><th id="it">Tea</th><td>4</td></tr></table>'],
  ['DisclosureTriangle', 'More', '<details><summary id="it">More</summary></details>'],
  ['button', 'Go', '<p id="it" role="odd button">Go</p>'],
]) {
  test(`a lookup and a gesture both find the ${role} "${name}"`, async (t) => {
    const page = await show(t, `<style>.star::after { content: " *" } .words::before { content: "New " }</style>${markup}`);
    await page.evaluate(([role, name]) => app.start({ use: app.control(name, { role }) }), [role, name]);
    await gives(page, 'app.probe().then(({ edges }) => edges[0].matches)', 1);
    await click(page, '#it');
    await gives(page, 'app.rows()', ['user home.use']);
  });
}
