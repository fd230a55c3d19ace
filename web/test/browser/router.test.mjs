import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { html, useChromium } from '../support/pages.mjs';
import { serve } from '../support/server.mjs';

const example = new URL('../../examples/router/', import.meta.url);
const { newTab } = useChromium(['--enable-features=WebMCP']);

const { outputFiles } = await esbuild.build({
  entryPoints: [fileURLToPath(new URL('main.jsx', example))],
  bundle: true,
  format: 'esm',
  jsx: 'automatic',
  tsconfigRaw: {},
  write: false,
});

async function openShop(t, path) {
  const shell = html('<div id="app"></div>');
  const server = await serve({ '/': shell, '/cart': shell, '/dist/main.js': outputFiles[0].text });
  t.after(server.close);
  const { page } = await newTab(t);
  await page.goto(server.origin + path);
  await page.evaluate(async () => {
    window.session = (await (await import('/dist/main.js')).agent).session;
  });
  const fire = (id, payload) =>
    page.evaluate(
      async ([id, payload]) => {
        const fired = session.fire(id, { source: 'agent', payload });
        return fired.ok ? (await fired.whenSettled).effectStatus : fired.reason;
      },
      [id, payload],
    );
  return { page, fire };
}

test('the whole of the wiring takes under 30 lines', () => {
  const wiring = readFileSync(new URL('agent.js', example), 'utf8');
  assert.ok(wiring.split('\n').length < 30);
});

test('an agent shops through the store and the router', async (t) => {
  const { page, fire } = await openShop(t, '/');
  assert.equal(await fire('cart.pay'), 'NOT_ON_NODE');
  assert.equal(await fire('products.add', { item: 'Lamp' }), 'performed');
  assert.equal(await fire('go-to-cart'), 'performed');
  await page.getByRole('status').getByText('Lamp').waitFor();
  const moves = await page.evaluate(() => session.transitions().filter(({ fromNode, toNode = fromNode }) => toNode !== fromNode));
  assert.deepEqual(
    moves.map(({ toNode, arrival }) => [toNode, arrival]),
    [['cart', 'observed']],
  );
  assert.equal(await fire('cart.pay'), 'performed');
  await page.getByRole('status').getByText('Empty').waitFor();
  assert.equal(await fire('cart.pay'), 'GUARD_FAILED');
});

test("the session follows a person's links, clicks and back button", async (t) => {
  const { page } = await openShop(t, '/cart');
  assert.equal(await page.evaluate(() => session.node), 'cart');
  await page.getByRole('link', { name: 'Products' }).click();
  await page.getByRole('button', { name: 'Add Kettle' }).click();
  assert.deepEqual(await page.evaluate(() => [session.node, session.state()]), ['products', { count: 1 }]);
  await page.goBack();
  await page.getByRole('status').getByText('Kettle').waitFor();
  const offered = await page.evaluate(() => session.available().edges.map(({ affordanceId }) => affordanceId));
  assert.deepEqual(offered.sort(), ['cart.pay', 'go-to-products']);
});
