import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { deskPages } from '../support/desk.mjs';
import { useChromium } from '../support/pages.mjs';

const { open } = useChromium();

const common = {
  timestamp: 0,
  outcome: 'committed',
  fromNode: 'cart',
  attribution: { principal: 'agent', basis: 'caller-asserted', certainty: 'observed' },
};
const fired = { kind: 'fired', affordanceId: 'cart.pay', principal: 'agent', does: 'Place the order' };
const records = [
  {
    ...common,
    number: 0,
    id: 'cart.pay#0',
    cause: fired,
    effectStatus: 'unobservable',
    correctedFrom: 'performed',
    error: { reason: 'SERVER_ERROR', explanation: 'The server failed. It may have taken effect: look before trying again.' },
    seen: {
      requests: [
        { method: 'POST', path: '/api/orders', status: 502 },
        { method: 'POST', host: 'pay.example', path: '/charge' },
      ],
      messages: ['<b>Try later</b>'],
      address: '/cart',
    },
  },
  {
    ...common,
    number: 1,
    id: 'stimulus:correction#1',
    cause: { kind: 'stimulus', stimulus: 'correction', principal: 'system' },
    corrects: { transitionId: 'cart.pay#0', affordanceId: 'cart.pay', does: fired.does, was: 'performed', effectStatus: 'unobservable' },
  },
];

test('the timeline shows a correction, and the evidence as text', async (t) => {
  const entry = fileURLToPath(new URL('../../src/ui/inspector/mount.tsx', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'views' });
  const { page } = await open(t, deskPages);
  await page.evaluate(`${outputFiles[0].text}; globalThis.views = views; undefined`);
  await page.evaluate((records) => {
    const overview = { graphId: 'shop', page: 'cart', first: 0, next: records.length, gaps: 0, gapsEver: 0, waiting: 0, enforced: false };
    const ask = async ({ ask, id }) => ({ overview, history: records, record: records.find((record) => record.id === id) })[ask] ?? [];
    views.mountInspector(document.getElementById('holder'), { ask, subscribe: () => () => {}, outline() {} });
  }, records);
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('option', { name: /Correction Place the order Now unknown, was performed/ }).waitFor();
  await page.getByRole('option', { name: /Agent Place the order unknown/ }).click();
  const details = await page.getByRole('region', { name: 'Details' }).innerText();
  assert.match(details, /POST \/api\/orders\s+502\s+POST pay.example\/charge\s+no answer\s+The page said <b>Try later<\/b>/);
  assert.match(details, /It was performed until late evidence came/);
});
