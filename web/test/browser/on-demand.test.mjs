// A tag that leaves the core until an agent comes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { html, STRICT_CSP, useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';
import { dist } from '../support/server.mjs';
import { callTool, shelfPages, star, toolsOf, writesOf } from '../support/shelf.mjs';

const { open, newTab } = useChromium(['--enable-features=WebMCP']);
const tag = (attributes, file = 'footfall-loader.js') => `<script src="/dist/${file}" data-load="on-demand" ${attributes}></script>`;
const downloads = (server) => [...new Set(server.requests.filter((path) => path.startsWith('/dist/')))].map((path) => path.slice(6));
const listed = (page) => eventually(async () => (await toolsOf(page)).some((name) => name.endsWith('report_gap')));
const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
const history = (page) =>
  page.evaluate(async () => (await Footfall.ready).session.transitions().flatMap(({ cause }) => cause.affordanceId ?? []));

const bound = (name, more) => ({
  does: name,
  binding: { kind: 'element', locator: { role: 'button', name }, actuation: 'click' },
  ...more,
});
const NOTES = {
  id: 'my notes',
  pages: {
    home: { route: '/', actions: { pin: bound('Pin'), mute: bound('Mute') } },
    other: { route: '/other', actions: { file: bound('File') } },
  },
};

function notes(head, map = NOTES) {
  const page = (body) => ({ body: html(head + body), headers: STRICT_CSP });
  return {
    '/': page('<button>Pin</button><button>Mute</button><input aria-label="Note"><a href="/other">Other</a>'),
    '/other': page('<button>File</button><a href="/">Home</a>'),
    '/map.json': JSON.stringify(map),
  };
}
const mapped = (more = '', map = NOTES) => notes(tag(`data-map="/map.json" ${more}`), map);

async function follow(page, name, path) {
  await page.getByRole('link', { name }).click();
  await page.waitForURL(`**${path}`);
  await listed(page);
}

test('a visitor gets the loader alone, and the first call loads the core and acts', async (t) => {
  const { page, server } = await open(t, shelfPages(tag('data-explore="free" data-relay')));
  await page.getByRole('button', { name: 'Connect an agent' }).waitFor();
  await page.getByRole('button', { name: 'Star' }).first().click();
  await follow(page, 'Attic', '/attic');
  assert.deepEqual(downloads(server), ['footfall-loader.js']);

  const before = await toolsOf(page);
  const writes = writesOf(page);
  assert.equal(await star(page, 'Ulysses'), 'performed');
  assert.equal(writes.length, 1);
  assert.deepEqual(downloads(server), ['footfall-loader.js', 'footfall-rest.js', 'footfall.wasm']);
  assert.deepEqual(await toolsOf(page), before);
  assert.equal(await page.evaluate(() => typeof Footfall.buildNavigationGraph), 'function');
});

for (const level of ['off', 'ask']) {
  test(`with explore ${level}, the tools have the names that a plain tag gives them`, async (t) => {
    const map = { ...NOTES, session: { explore: level } };
    const names = async (pages) => {
      const { page } = await open(t, pages);
      await listed(page);
      return page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
    };
    assert.deepEqual(
      await names(mapped('', map)),
      await names(notes('<script src="/dist/footfall.js" data-map="/map.json"></script>', map)),
    );
  });
}

test('an id that only the core can turn into names loads it at once', async (t) => {
  const { page } = await open(t, mapped('', { ...NOTES, id: 'заметки' }));
  await listed(page);
  assert.equal((await callTool(page, 'whats_here')).youAreOn, 'home');
});

test("a person's gestures on several pages are recorded in order, and the same one twice", async (t) => {
  const { page } = await open(t, mapped());
  await listed(page);
  await click(page, 'Pin');
  await page.reload();
  await listed(page);
  await click(page, 'Pin');
  await follow(page, 'Other', '/other');
  await click(page, 'File');
  await page.goBack({ waitUntil: 'commit' });
  await click(page, 'Mute');
  assert.equal((await callTool(page, 'whats_here')).youAreOn, 'home');
  assert.deepEqual(await history(page), ['home.pin', 'home.pin', 'other.file', 'home.mute']);
});

test('typing is not stored, and does not push out what came before', async (t) => {
  const { page } = await open(t, mapped());
  await listed(page);
  await click(page, 'Pin');
  await page.getByLabel('Note').focus();
  await page.evaluate(() => document.activeElement.addEventListener('input', () => (window.typed = (window.typed ?? 0) + 1)));
  await page.keyboard.type('qz'.repeat(550));
  assert.equal(await page.evaluate('typed'), 1100);
  await follow(page, 'Other', '/other');
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /[qz]/i);
  await page.evaluate(() => Footfall.init());
  assert.deepEqual(await history(page), ['home.pin']);
});

test('what waits in storage stays within its bound, and the latest is kept', async (t) => {
  const { page } = await open(t, mapped());
  await listed(page);
  const old = { href: page.url(), gesture: { type: 'click', turn: -1, path: [{ name: 'x'.repeat(1000) }] } };
  await page.evaluate((old) => sessionStorage.setItem('footfall:early', JSON.stringify(Array(400).fill(old))), old);
  await click(page, 'Mute');
  await follow(page, 'Other', '/other');
  const { length } = await page.evaluate(() => sessionStorage.getItem('footfall:early'));
  assert.ok(length > 190_000 && length <= 200_000, String(length));
  await page.evaluate(() => Footfall.init());
  assert.deepEqual(await history(page), ['home.mute']);
});

test('after a call the tab loads the core on each page, also one from the back-forward cache, and another tab does not', async (t) => {
  const { page, server } = await open(t, mapped());
  await listed(page);
  await page.evaluate(() => (window.kept = true));
  await follow(page, 'Other', '/other');
  await callTool(page, 'whats_here');
  await page.goBack({ waitUntil: 'commit' });
  assert.deepEqual(await page.evaluate(async () => [window.kept, (await Footfall.ready).session.node]), [true, 'home']);
  await page.reload();
  assert.equal(await page.evaluate(async () => (await Footfall.ready).session.node), 'home');

  server.requests.length = 0;
  const { page: other } = await newTab(t);
  await other.goto(server.origin);
  await listed(other);
  assert.deepEqual(downloads(server), ['footfall-loader.js']);
});

test('a write through a `fetch` that the app took before the core came is seen', async (t) => {
  const app = `<script>const send = fetch</script><button onclick="send('/write', { method: 'POST' }); this.after('Saved')">Save</button>`;
  const { page } = await open(t, { '/': html(tag('data-explore="free"') + app), '/write': { status: 422 } });
  await listed(page);
  const { effectStatus } = await callTool(page, 'use_control', { name: 'Save' });
  assert.equal(effectStatus, 'refused');
});

test('pairing loads the core, and a paired site loads it in every tab', async (t) => {
  const relay = await startRelay(t);
  const { page, server } = await open(t, mapped(`data-relay="${relay.url}"`));
  await click(page, 'Pin');
  await click(page, 'Connect an agent');
  assert.deepEqual(downloads(server), ['footfall-loader.js']);
  await page.keyboard.insertText(relay.token);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Agent connected' }).waitFor();
  assert.match(JSON.stringify((await relay.call('whats_here')).facts), /home\.pin/);

  const { page: other } = await newTab(t);
  await other.goto(server.origin);
  await other.getByRole('button', { name: 'Agent connected' }).waitFor();
  await other.evaluate(() => Footfall.ready.stop({ forget: true }));
  await page.getByRole('button', { name: 'Connect an agent' }).waitFor();
});

test('the inspector loads the core', async (t) => {
  const { page } = await open(t, mapped('data-inspect'));
  await page.getByRole('tab', { name: 'Actions' }).waitFor();
});

test('signing out before the core has come drops the gestures, and loads nothing', async (t) => {
  const { page, server } = await open(t, mapped());
  await click(page, 'Pin');
  await follow(page, 'Other', '/other');
  await click(page, 'File');
  await page.evaluate(() => Footfall.ready.stop({ forget: true }));
  assert.deepEqual(await toolsOf(page), []);
  await follow(page, 'Home', '/');
  assert.deepEqual(downloads(server), ['footfall-loader.js']);
  await page.evaluate(() => Footfall.init());
  assert.deepEqual(await history(page), []);
});

test("signing out erases what another tab's session left for all", async (t) => {
  const { page } = await open(t, mapped());
  await page.evaluate(() => localStorage.setItem('footfall:my notes#permissions', '{}'));
  await page.evaluate(() => Footfall.ready.stop({ forget: true }));
  assert.deepEqual(await page.evaluate(() => [Object.keys(localStorage), Object.keys(sessionStorage)]), [[], []]);
});

test('a map that is to store nothing carries nothing', async (t) => {
  const { page } = await open(t, mapped('', { ...NOTES, session: { persist: false } }));
  await listed(page);
  await click(page, 'Pin');
  await follow(page, 'Other', '/other');
  await callTool(page, 'whats_here');
  assert.deepEqual(await page.evaluate(() => Object.keys(sessionStorage)), []);
});

for (const file of ['footfall-rest.js', 'footfall.wasm']) {
  test(`a call says so when ${file} is missing`, async (t) => {
    const { page } = await open(t, { ...mapped(), [`/dist/${file}`]: { status: 404 } });
    await listed(page);
    const { ok, error } = await callTool(page, 'do_action', { action: 'pin' });
    assert.equal(ok, false);
    assert.match(error, new RegExp(`Serve ${file} beside`));
  });
}

test('a broken map, or a mistyped way to load, is told of at once', async (t) => {
  const { page } = await open(t, { ...mapped(), '/map.json': '{"id": ' });
  assert.match(await page.evaluate(() => Footfall.ready.catch(String)), /map\.json/);
  assert.match(await page.evaluate(() => Footfall.start({ explore: 'ask', load: 'lazy' }).catch(String)), /"lazy".*"on-demand"/);
});

for (const [name, head] of Object.entries({
  'footfall.js': tag('data-map="/map.json"', 'footfall.js'),
  'the package': '<script type="module" src="/main.js"></script>',
})) {
  test(`${name} leaves the wasm until the first call too`, async (t) => {
    const main = "import { start } from '/dist/index.js'; start({ map: '/map.json', load: 'on-demand' });";
    const { page, server } = await open(t, { ...notes(head), '/main.js': main });
    await listed(page);
    await click(page, 'Pin');
    assert.ok(!downloads(server).includes('footfall.wasm'));
    assert.match(JSON.stringify((await callTool(page, 'whats_here')).facts), /home\.pin/);
  });
}

test('a call that is waiting for the core when the person signs out is told that nothing was done', async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const wasm = () => released.then(() => ({ body: readFileSync(new URL('footfall.wasm', dist)) }));
  const { page, server } = await open(t, { ...mapped(), '/dist/footfall.wasm': wasm });
  await listed(page);
  const answer = callTool(page, 'do_action', { action: 'pin' });
  await eventually(() => downloads(server).includes('footfall.wasm'));
  await page.evaluate(() => {
    window.stopped = Footfall.ready.stop({ forget: true });
  });
  release();
  assert.match(JSON.stringify(await answer), /"ok":false.*nothing was done/);
  await page.evaluate('stopped');
  assert.deepEqual(await page.evaluate(() => Object.keys(sessionStorage)), []);
});

test('signing out drops the gestures and the tools even if the core cannot be loaded', async (t) => {
  const { page } = await open(t, { ...mapped(), '/dist/footfall.wasm': { status: 503 } });
  await listed(page);
  await click(page, 'Pin');
  await page.evaluate(() => localStorage.setItem('footfall:my notes#permissions', '{}'));
  assert.match(await page.evaluate(() => Footfall.ready.stop({ forget: true }).catch(String)), /503/);
  assert.deepEqual([await toolsOf(page), await page.evaluate(() => Object.keys(sessionStorage))], [[], []]);
});

test("signing out drops a frame's gestures too", async (t) => {
  const pages = mapped();
  pages['/'].body += '<iframe src="/other"></iframe>';
  const { page } = await open(t, pages);
  await page.frameLocator('iframe').getByRole('button', { name: 'File' }).click();
  await page.evaluate(() => document.querySelector('iframe').remove());
  assert.deepEqual(await page.evaluate(() => Object.keys(sessionStorage)), ['footfall:early:frame']);
  await page.evaluate(() => Footfall.ready.stop({ forget: true }));
  assert.deepEqual(await page.evaluate(() => Object.keys(sessionStorage)), []);
});

test('a start after a failed load takes over the tools and the control', async (t) => {
  const { page, server } = await open(t, { ...mapped('data-relay'), '/dist/footfall.wasm': { status: 503 } });
  await listed(page);
  assert.equal((await callTool(page, 'whats_here')).ok, false);
  delete server.pages['/dist/footfall.wasm'];
  await page.evaluate(async () => void (await Footfall.start({ map: '/map.json', relay: true })));
  assert.equal((await callTool(page, 'whats_here')).youAreOn, 'home');
  assert.equal(await page.getByRole('button', { name: 'Connect an agent' }).count(), 1);
});

test('a password that the page echoes as it is typed is not stored, even in part', async (t) => {
  const head = tag('data-explore');
  const field = '<fieldset><legend id="echo"></legend><input type="password" oninput="echo.textContent = value"></fieldset>';
  const { page } = await open(t, { '/': html(`${head}${field}<a href="/other">Other</a>`), '/other': html(head) });
  await listed(page);
  await page.locator('input').pressSequentially('Hunter2Hunter2');
  await follow(page, 'Other', '/other');
  assert.doesNotMatch(await page.evaluate(() => sessionStorage.getItem('footfall:early')), /Hunter/);
});

for (const where of ['this page', 'an earlier page']) {
  test(`an agent cannot repeat a once action that the person took on ${where}`, async (t) => {
    const home = { route: '/', actions: { pin: bound('Pin', { concurrency: { mode: 'once' } }) } };
    const { page } = await open(t, mapped('', { id: 'notes', pages: { home } }));
    await listed(page);
    await click(page, 'Pin');
    if (where !== 'this page') await page.reload();
    await listed(page);
    assert.match((await callTool(page, 'do_action', { action: 'pin' })).reason, /PRIOR_FIRE_PENDING|DUPLICATE_EXECUTION/);
  });
}

function till(more, write) {
  const order = bound('Order', { verifyPage: { target: { role: 'status' }, text: 'Thank you' }, ...more });
  const send = "fetch('/write', { method: 'POST' }).then(({ ok }) => (said.textContent = ok ? 'Thank you' : said.textContent))";
  return {
    '/': html(`${tag('data-map="/map.json"')}<button onclick="${send}">Order</button><p role="status" id="said"></p>`),
    '/map.json': JSON.stringify({ id: 'till', pages: { home: { route: '/', actions: { order } } } }),
    '/write': write,
  };
}

const outcomes = (page) =>
  page.evaluate(async () => {
    const { session } = await Footfall.ready;
    const fires = session.transitions().filter(({ cause }) => cause.affordanceId);
    return Promise.all(fires.map(async ({ id }) => (await session.settlementOf(id)).effectStatus));
  });

for (const [statuses, expected] of [
  [[200], ['performed']],
  [
    [422, 200],
    ['unobservable', 'unobservable'],
  ],
  [
    [200, 422],
    ['unobservable', 'unobservable'],
  ],
]) {
  test(`a person's orders that the server answered ${statuses} are ${expected}`, async (t) => {
    const left = [...statuses];
    const { page } = await open(
      t,
      till({}, () => ({ status: left.shift() })),
    );
    await listed(page);
    for (const _ of statuses) await Promise.all([page.waitForResponse('**/write'), click(page, 'Order')]);
    await callTool(page, 'whats_here');
    assert.deepEqual(await outcomes(page), expected);
  });
}

test("a person's write that is still out keeps an agent from sending it again", async (t) => {
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  const { page, server } = await open(
    t,
    till({ concurrency: { mode: 'single-flight' }, verifyWithinMs: 50 }, () => held),
  );
  await listed(page);
  await click(page, 'Order');
  await callTool(page, 'whats_here');
  await page.waitForTimeout(1000); // Far past the check's own wait.
  assert.equal((await callTool(page, 'do_action', { action: 'order' })).reason, 'PRIOR_FIRE_PENDING');
  answer({});
  await outcomes(page);
  assert.equal(server.requests.filter((path) => path === '/write').length, 1);
});
