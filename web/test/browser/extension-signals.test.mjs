import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bankMap, bankPages } from '../support/bank.mjs';
import { useExtension } from '../support/extension.mjs';
import { eventually } from '../support/relay.mjs';

const { asExtension, openSite, request } = useExtension();

/** Opens the bank, and gives the means to read what its content script reports to the worker. */
async function openHeard(t) {
  await asExtension(() => {
    const reports = []; // That a document has gone is not always heard, so it is left out.
    globalThis.reports = reports;
    chrome.runtime.onConnect.addListener((port) =>
      port.onMessage.addListener(({ report }) => report && report.signal?.kind !== 'gone' && reports.push(report)),
    );
  });
  const site = await openSite(t, { ...bankPages(), '/api': '{}' }, bankMap);
  const reports = (count) =>
    eventually(
      () => asExtension(() => globalThis.reports),
      ({ length }) => length >= count,
    );
  return { ...site, reports };
}

test("it sees the page's own requests, until the site is switched off", async (t) => {
  const { page, origin, reports, reaches } = await openHeard(t);
  const post = () => page.evaluate(() => fetch('/api?token=secret', { method: 'POST' }).then((response) => response.text()));
  const told = async (count) => (await reports(count)).map(({ signal }) => [signal.kind, signal.path ?? signal.status].join(' '));
  await post();
  assert.deepEqual(await told(2), ['sent /api', 'answered 200']);
  await page.evaluate('location.reload()');
  await page.waitForEvent('load');
  await reaches('serving');
  await post();
  assert.deepEqual((await told(5)).slice(2), ['loading /', 'sent /api', 'answered 200']);

  await page.evaluate(() => {
    window.hooked = fetch;
    window.facts = 0;
    addEventListener('footfall:fact', () => window.facts++);
  });
  await request('switchSite', { origin, on: false });
  await page.waitForFunction(() => fetch !== window.hooked);
  await post();
  assert.equal(await page.evaluate(() => window.hooked('/api').then(() => window.facts)), 0);
});

test('a page that forges facts gets through only a request, with our own order and time', async (t) => {
  const { page, reports, fires } = await openHeard(t);
  await page.evaluate(() => {
    const forged = [
      ...['acted', 'loading', 'stayed', 'approve'].map((kind) => ({ kind })),
      { type: 'gesture', member: 1, gesture: {} },
      { kind: 'answered', id: 99, status: 200 },
      { kind: 'sent', path: 'x'.repeat(100_000) },
      null,
      { kind: 'sent', type: 'gesture', path: '/p', method: {}, tick: -5, at: 1, inGesture: true, approved: true },
    ];
    for (const detail of ['{', {}, ...forged.map((fact) => JSON.stringify(fact))])
      dispatchEvent(new CustomEvent('footfall:fact', { detail }));
  });
  const [{ type, signal }, ...others] = await reports(1);
  const { id, tick, at, idleMs, ageMs, ...rest } = signal;
  assert.deepEqual([type, rest, others], ['signal', { kind: 'sent', path: '/p', inGesture: false }, []]);
  assert.ok(tick > 0 && id === tick && at > 1);
  assert.deepEqual(await fires(), []);
});
