// Two ways in which a server's answer to a write is easily misread, on a site with no map.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { html, useChromium } from '../support/pages.mjs';
import { startRelay } from '../support/relay.mjs';
import { dist } from '../support/server.mjs';

const { newTab } = useChromium();

/** Serves `home`, and presses its Save. A write is answered with the page `answer`, or else with a body that never ends. */
async function save(t, home, answer) {
  const relay = await startRelay(t);
  const pairing = JSON.stringify({ url: relay.url, token: relay.token });
  const dress = (body) =>
    html(`${body}<script src="/dist/footfall.js" data-explore="free"></script><script>
      Footfall.ready.then(({ session }) => Footfall.connectRelay(session, { ...${pairing}, onStatus: ({ tab }) => (globalThis.tab = tab) }));
    </script>`);
  const server = createServer(({ method, url }, response) => {
    if (url.startsWith('/dist/')) {
      response.setHeader('content-type', url.endsWith('.wasm') ? 'application/wasm' : 'text/javascript');
      return response.end(readFileSync(new URL(url.slice('/dist/'.length), dist)));
    }
    response.setHeader('content-type', 'text/html');
    if (method === 'GET') return response.end(dress(home));
    return answer ? response.end(dress(answer)) : response.write('<p>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const { page } = await newTab(t);
  await page.goto(`http://127.0.0.1:${server.address().port}`);
  await page.waitForFunction('globalThis.tab');
  const { effectStatus, errorReason } = await relay.call('use_control', { role: 'button', name: 'Save' });
  return [effectStatus, errorReason].filter(Boolean).join(' ');
}

const form = (fields) => `<form method="post"><input type="hidden" name="token" value="1">${fields}<button>Save</button></form>`;
const EDITOR = form('<textarea name="text">A note</textarea>');

test("a page that holds the form's entries, to send them again, is no success", async (t) => {
  const conflict = `<h1>A newer version exists</h1>${form('<input type="hidden" name="text" value="A note">')}`;
  assert.equal(await save(t, EDITOR, conflict), 'unobservable NOT_SEEN');
});

test('a page with some other form is', async (t) => {
  assert.equal(await save(t, EDITOR, `<h1>A note</h1>${form('<input name="comment">')}`), 'performed');
});

test('a write keeps its status though the app reloads before its body has come', async (t) => {
  const reloads = `<button onclick="fetch('/', { method: 'POST' }).then(() => location.reload())">Save</button>`;
  assert.equal(await save(t, reloads), 'performed');
});
