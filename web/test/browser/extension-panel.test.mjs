// Scans each of the panel's own views with axe-core. With SHOTS set to a folder, it also leaves a picture of each there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { bankMap, bankPages } from '../support/bank.mjs';
import { switchOn, useExtension } from '../support/extension.mjs';

const { openSite, pair, request } = useExtension();

const LOOKS = [
  { colorScheme: 'light', width: 360 },
  { colorScheme: 'dark', width: 900 },
];

test('no view of the panel, empty or full, has a serious accessibility fault or scrolls sideways', async (t) => {
  const { page, origin, ask, reaches, openPanel } = await openSite(t, bankPages());
  const panel = await openPanel();
  await panel.evaluate(axe.source);
  const faults = [];
  const press = (name) => panel.getByRole('button', { name }).click();
  let shots = 0;

  async function inspect(tab, text) {
    await panel.getByRole('tab', { name: tab }).click();
    await panel.getByRole('tabpanel').getByText(text).first().waitFor();
    shots++;
    for (const { colorScheme, width } of LOOKS) {
      await panel.emulateMedia({ colorScheme });
      await panel.setViewportSize({ width, height: 640 });
      const { violations } = await panel.evaluate(() => axe.run({ resultTypes: ['violations'] }));
      const found = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical').map(({ id }) => id);
      if (await panel.getByRole('tabpanel').evaluate((view) => view.scrollWidth > view.clientWidth)) found.push('too wide');
      faults.push(...found.map((fault) => `${tab}, "${text}", ${colorScheme}: ${fault}`));
      if (process.env.SHOTS) await panel.screenshot({ path: `${process.env.SHOTS}/panel-${colorScheme}-${shots + 10}-${tab}.png` });
    }
  }

  await inspect('Site', 'cannot see this tab');
  await inspect('Teach', 'Switch this site on first');
  await inspect('Agent', 'Pairing token');
  await panel.getByRole('tab', { name: 'Site' }).click();
  await switchOn(panel, origin);
  await inspect('Site', 'asks you before anything else');
  await inspect('Teach', 'Show it how');
  await press('Start teaching');
  await inspect('Teach', 'Watching you use the site');
  await page.getByRole('button', { name: 'Claim' }).click();
  await inspect('Teach', 'Claim');
  await press('Stop teaching');
  await press('Accept all');
  await inspect('Teach', 'Export map');

  await request('importMap', { origin, text: JSON.stringify(bankMap), name: 'bank.json' });
  await reaches('serving');
  await inspect('Site', '5 actions on 2 pages');
  await pair(t, panel);
  await inspect('Agent', 'Connected');
  await ask({ ask: 'try', id: 'account.pay', input: { amount: '30' } });
  await inspect('Approvals', 'Send money');
  await ask({ ask: 'try', id: 'account.payees.star', instance: 'Bo' });
  await inspect('Actions', 'Star a payee');
  await panel.getByText('Open the statement').first().hover();
  await page.locator('footfall-outline').waitFor({ state: 'attached' });
  if (process.env.SHOTS) for (const tab of ['Map', 'Timeline', 'State', 'Gaps']) await inspect(tab, /./);
  assert.deepEqual(faults, []);
});
