// A small site to teach, and a map for it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { html } from './pages.mjs';

const BODY = `<main><h1>Garden</h1>
  <button id="water" onclick="fetch('/write', { method: 'POST' }); watered.textContent++">Water</button>
  <p>Watered: <span id="watered">0</span></p>
  <form onsubmit="event.preventDefault(); fetch('/write', { method: 'POST' }); planted.append(' ' + this.plant.value)">
    <label>Plant <input name="plant" required></label><label>Bed <input name="bed"></label><button>Sow</button>
  </form>
  <p id="planted">Sown:</p><p id="weather">Rain is due</p><a href="/shed">Shed</a></main>`;

const SHED = `<main><h1>Shed</h1><button onclick="fetch('/write', { method: 'POST' }); swept.textContent++">Sweep</button>
  <p>Swept: <span id="swept">0</span></p></main>`;

export const gardenPages = (head = '') => ({ '/': html(head + BODY), '/shed': html(head + SHED), '/write': '{}' });

const click = (name) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click' });
const field = (name) => ({ role: 'textbox', name });

export const gardenMap = {
  id: 'garden',
  pages: {
    home: {
      route: '/',
      actions: {
        water: { does: 'Water the beds', binding: click('Water'), concurrency: { mode: 'once' } },
        sow: {
          does: 'Sow <img src=x onerror=alert(1)>',
          input: { type: 'object', properties: { plant: { type: 'string' }, bed: { type: 'string' } }, required: ['plant', 'bed'] },
          binding: { ...click('Sow'), fields: { plant: field('Plant'), bed: field('Bed') } },
        },
      },
    },
  },
};

/** The Teach view, in a page with the tag or in the extension's panel. */
export function teachView(page) {
  const root = page.getByRole('region', { name: 'footfall inspector' });
  const button = (name) => root.getByRole('button', { name, exact: typeof name === 'string' });
  const turnTo = (name) => root.getByRole('tab', { name }).click();
  const says = (text) => root.getByText(text).first().waitFor();
  return {
    root,
    button,
    turnTo,
    says,
    part: (name) => root.getByRole('region', { name, exact: true }),
    /** Presses a button by keyboard, waits for the result, and checks that the focus is still in the inspector. */
    async press(name, result) {
      await button(name).press('Enter');
      if (result) await says(result);
      await root.locator(':focus').waitFor();
    },
    async exported(name = 'Export map') {
      const [file] = await Promise.all([page.waitForEvent('download'), button(name).click()]);
      return readFileSync(await file.path(), 'utf8');
    },
    /** Checks contrast, names and width in both colour schemes. With SHOTS set to a folder, it saves pictures there. */
    async looksRight(name) {
      await page.evaluate(axe.source);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await root.evaluate((element) => axe.run(element, { resultTypes: ['violations'] }));
        const faults = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        assert.deepEqual(
          faults.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
          [],
        );
        assert.ok(await root.getByRole('tabpanel').evaluate((view) => view.scrollWidth <= view.clientWidth));
        if (process.env.SHOTS) await root.screenshot({ path: `${process.env.SHOTS}/${name}-${colorScheme}.png` });
      }
    },
  };
}
