// One tag and a map, with no code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, SCRIPT_TAG, STRICT_CSP, useChromium } from '../support/pages.mjs';
import { serve } from '../support/server.mjs';

const { open, newTab } = useChromium(['--enable-features=WebMCP']);
const TAG = '<script src="/dist/footfall.js" data-map="/map.json"></script>';
const click = (name, more) => ({
  does: name,
  binding: { kind: 'element', locator: { role: 'button', name }, actuation: 'click' },
  ...more,
});
const link = (href) => ({ does: 'Open', binding: { kind: 'url', href } });

const MAP = {
  id: 'site',
  session: { redactedKeys: ['pin'], state: { pin: 'four' } },
  pages: {
    home: {
      route: '/',
      actions: {
        save: click('Save'),
        send: click('Send', { confirm: true }),
        away: link('https://elsewhere.invalid/'),
        script: link('javascript:void(0)'),
        next: { does: 'Go on', goTo: 'next' },
      },
    },
    next: { route: '/next' },
  },
};
const BODY = '<button>Save</button><button>Send</button>';
const tagged = (map = JSON.stringify(MAP), body = BODY) => ({
  '/': { body: html(TAG + body), headers: STRICT_CSP },
  '/next': html(TAG),
  '/map.json': map,
});

const inPage = (page, script, argument) =>
  page.evaluate(`Footfall.ready.then((started) => (${script})(started, ${JSON.stringify(argument)}))`);
const fires = (page) =>
  inPage(page, ({ session }) =>
    session.transitions().flatMap(({ cause, instance, payload }) => {
      return cause.affordanceId ? [[cause.principal, cause.affordanceId, instance, payload].filter(Boolean).join(' ')] : [];
    }),
  );

test('the tag gives what start does, once its tools are registered', async (t) => {
  const { page } = await open(t, tagged());
  const found = await inPage(page, async (started) => ({
    keys: Object.keys(started),
    id: started.graph.id,
    state: started.session.state(),
    registered: (await document.modelContext.getTools()).map(({ name }) => name).sort(),
    served: started.port
      .tools()
      .map(({ name }) => name)
      .sort(),
  }));
  assert.deepEqual(
    [found.keys, found.id, found.state],
    [['graph', 'session', 'watch', 'teaching', 'port', 'stop'], 'site', { pin: 'four' }],
  );
  assert.ok(found.served.includes('site_report_gap'));
  assert.deepEqual(found.registered, found.served);
  await page.getByText('Save').click();
  assert.deepEqual(await fires(page), ['user home.save']);
});

test('approval is enforced by a card, for an input of any length', async (t) => {
  const write = { does: 'Write', confirm: true, binding: { kind: 'element', locator: { role: 'textbox' }, actuation: 'type' } };
  const map = { ...MAP, pages: { home: { route: '/', actions: { send: write } } } };
  const { page } = await open(t, tagged(JSON.stringify(map), '<textarea></textarea>'));
  const send = (confirm) =>
    inPage(page, ({ port }, confirm) => port.call('site_do_action', { action: 'send', input: 'word '.repeat(200), confirm }), confirm);
  assert.equal((await send(true)).reason, 'APPROVAL_REQUIRED');
  await page.getByRole('button', { name: 'Approve' }).click();
  assert.equal((await send(true)).ok, true);
});

test('it navigates only within the site, and the session follows', async (t) => {
  const { page } = await open(t, tagged());
  for (const action of ['away', 'script']) {
    const settle = async ({ session }, id) => String((await session.fire(id, { source: 'agent' }).whenSettled).error);
    assert.match(await inPage(page, settle, `home.${action}`), /not an address of this site/);
  }
  await inPage(page, ({ session }) => void session.fire('home.next', { source: 'agent' }));
  await page.waitForURL('**/next');
  assert.deepEqual(await inPage(page, ({ session }) => [session.node, session.transitions().findLast((r) => r.toNodeClaimed).arrival]), [
    'next',
    'observed',
  ]);
});

test('only one runs at a time, and stopping can erase what was stored', async (t) => {
  const { page } = await open(t, tagged());
  await inPage(page, () => {});
  await page.getByText('Save').click();
  const again = (map) =>
    page.evaluate(
      (map) => Footfall.start({ map }).then(({ session }) => session.transitions().filter((r) => r.cause.affordanceId).length, String),
      map,
    );
  assert.match(await again(MAP), /already been called/);

  await inPage(page, ({ stop }) => stop());
  await page.getByText('Save').click();
  assert.deepEqual(await fires(page), ['user home.save']);
  assert.equal(await page.evaluate(async () => (await document.modelContext.getTools()).length), 0);

  await page.reload();
  assert.deepEqual(await fires(page), ['user home.save']);
  await inPage(page, ({ stop }) => stop({ forget: true }));
  await page.getByText('Save').click();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  assert.equal(await again(MAP), 0);
});

test("options win over the map's, and can leave out the cards, the tools and the rest of the page", async (t) => {
  const { page } = await open(t, { '/': html(`<main><button>Send</button></main><button>Save</button>${SCRIPT_TAG}`) });
  await page.evaluate(async (map) => {
    const options = { map, root: document.querySelector('main'), approvals: false, webmcp: false, persist: false, state: { pin: 'five' } };
    globalThis.started = await Footfall.start(options);
    started.port.call('site_do_action', { action: 'send' });
  }, MAP);
  await page.getByText('Save').click();
  const found = await page.evaluate(async () => [
    started.session.state().pin,
    started.session.asks().length,
    started.session.transitions().filter(({ cause }) => cause.affordanceId).length,
    (await document.modelContext.getTools()).length,
    sessionStorage.length,
  ]);
  assert.deepEqual(found, ['five', 1, 0, 0, 0]);
  assert.equal(await page.getByRole('button', { name: 'Approve' }).count(), 0);
});

test('disposing of the session stops all that start began', async (t) => {
  const { page } = await open(t, tagged());
  await inPage(page, ({ port, session }) => {
    port.call('site_do_action', { action: 'send' });
    session.dispose();
  });
  await page.getByText('Save').click();
  assert.equal(await page.evaluate(async () => (await document.modelContext.getTools()).length), 0);
  assert.equal(await page.evaluate((map) => Footfall.start({ map }).then(({ session }) => session.confirms().length), MAP), 1);
});

const LIST = {
  id: 'list',
  pageState: { items: { count: { selector: 'li' } } },
  pages: {
    home: {
      route: '#/',
      actions: {
        add: {
          does: 'Add',
          binding: { kind: 'element', locator: { selector: '#new' }, actuation: 'type', submitKey: 'Enter', capture: true },
        },
        clear: click('Clear', { when: { items: { gt: 0 } } }),
        more: { does: 'More', goTo: 'more', binding: { kind: 'element', locator: { role: 'link', name: 'More' }, actuation: 'click' } },
      },
      areas: { row: { repeats: true, rows: { selector: 'li', key: { text: 'b' } }, actions: { remove: click('Remove') } } },
    },
    more: { route: '#/more', actions: { help: click('Help') } },
  },
};
const LIST_APP = `${TAG}<input id="new"><ul></ul><button id="clear">Clear</button><a href="#/more">More</a><button>Help</button><script>
  const list = document.querySelector('ul');
  document.querySelector('#new').onkeydown = ({ key, target }) => {
    if (key !== 'Enter') return;
    list.insertAdjacentHTML('beforeend', '<li><b>' + target.value + '</b><button onclick="this.parentNode.remove()">Remove</button>');
    target.value = '';
  };
  document.querySelector('#clear').onclick = () => list.replaceChildren();
</script>`;

async function openHeld(t, pattern) {
  const server = await serve({ '/': html(LIST_APP), '/map.json': JSON.stringify(LIST) });
  t.after(server.close);
  const { page } = await newTab(t);
  const held = new Promise((resolve) => page.route(pattern, resolve));
  const mapArrives = pattern.endsWith('wasm') && page.waitForEvent('requestfinished', (request) => request.url().endsWith('map.json'));
  await page.goto(server.origin, { waitUntil: 'domcontentloaded' });
  await mapArrives;
  return { page, route: await held };
}

async function add(page, text) {
  await page.locator('#new').fill(text);
  await page.keyboard.press('Enter');
}

test('gestures made while the core loads are recorded in order, with their rows, text and pages', async (t) => {
  const { page, route } = await openHeld(t, '**/footfall.wasm');
  for (const text of ['milk', 'tea']) await add(page, text);
  await page.getByText('Remove').first().click();
  await page.getByText('Clear').click();
  await page.evaluate(() => document.querySelector('#clear').click());
  await page.getByText('More').click();
  await page.getByText('Help').click();
  await route.continue();
  await inPage(page, () => {});
  await page.getByText('Help').click();
  const expected = ['home.add milk', 'home.add tea', 'home.row.remove milk', 'home.clear', 'home.more', 'more.help', 'more.help'];
  assert.deepEqual(
    await fires(page),
    expected.map((fire) => `user ${fire}`),
  );
});

test('a click and Back are carried from documents that were left before the core came', async (t) => {
  // A listener for `unload` keeps a document out of the back-forward cache, where Playwright cannot follow it.
  const body = html(`${TAG}${BODY}<a href="/next">Next</a><script>onunload = () => {}</script>`);
  const server = await serve({ '/': body, '/next': body, '/map.json': JSON.stringify(MAP) });
  t.after(server.close);
  const { page } = await newTab(t);
  let isHeld = true;
  await page.route('**/footfall.wasm', (route) => isHeld || route.continue());
  const held = () => page.waitForRequest('**/footfall.wasm');
  await Promise.all([held(), page.goto(server.origin)]);
  await page.getByText('Save').click();
  await Promise.all([held(), page.click('a')]);
  await page.waitForLoadState();
  isHeld = false;
  await page.goBack();
  const records = await inPage(page, ({ session }) => session.transitions());
  const moves = records.filter(({ fromNode, toNode }) => fromNode !== toNode).map(({ cause, toNode }) => `${cause.principal} to ${toNode}`);
  assert.deepEqual(moves, ['system to next', 'user to home']);
  assert.deepEqual(await fires(page), ['user home.save']);
});

test('gestures made before the map has come are recorded too', async (t) => {
  const { page, route } = await openHeld(t, '**/map.json');
  await add(page, 'milk');
  await page.getByText('Clear').click();
  await route.continue();
  assert.deepEqual(await fires(page), ['user home.add milk', 'user home.clear']);
});

const pretty = JSON.stringify(MAP, null, 2);

test('a map with a byte-order mark and CRLF reads like a clean one', async (t) => {
  const { page } = await open(t, tagged(`\uFEFF${pretty.replaceAll('\n', '\r\n')}`));
  assert.equal(await inPage(page, ({ session }) => session.available().edges.length), 5);
});

for (const [name, reply, cause] of [
  ['is missing', { status: 404 }, /map\.json was not found \(HTTP 404\)/],
  ['is an error page', { body: html('Please sign in'), headers: { 'content-type': 'text/html' } }, /map\.json .*HTML, not JSON/],
  ['has a trailing comma', pretty.replace('"pin"', '"pin",'), /trailing comma.*line 5/],
  ['was saved as UTF-16', { body: Buffer.from(`\uFEFF${pretty}`, 'utf16le') }, /Save the file with the encoding UTF-8/],
  ['names a page that it lacks', pretty.replace('"goTo": "next"', '"goTo": "nxt"'), /pages\.home\.actions\.next\.goTo/],
]) {
  test(`a map that ${name} is an error that says so`, async (t) => {
    const { page } = await open(t, tagged(reply));
    assert.match(await page.evaluate(() => Footfall.ready.catch(String)), cause);
    assert.equal(await page.evaluate((map) => Footfall.start({ map }).then(({ graph }) => graph.id), MAP), 'site');
  });
}

test('a mistyped key is a warning with its path', async (t) => {
  const { page } = await open(t, { '/': html(SCRIPT_TAG), '/map.json': pretty.replace('"confirm"', '"confrim"') });
  const warning = await page.evaluate(() => new Promise((onWarn) => Footfall.start({ map: '/map.json', onWarn })));
  assert.match(warning, /"confrim".*Did you mean "confirm".*pages\.home\.actions\.send\.confrim/);
});

test("a map's patterns are the browser's, in Unicode mode, and one that it cannot read closes its action", async (t) => {
  const action = (pattern) => ({ does: 'Say', input: { type: 'string', pattern } });
  const map = { id: 'words', pages: { home: { route: '/', actions: { say: action('^(?!x)\\p{L}$'), slip: action('(') } } } };
  const { page } = await open(t, { '/': html(SCRIPT_TAG) });
  const reasons = await page.evaluate(async (map) => {
    const { session } = await Footfall.start({ map, onWarn() {} });
    const fire = (name, payload) => session.fire(`home.${name}`, { source: 'agent', payload }).reason;
    return [fire('say', '𝒜'), fire('say', 'x'), fire('slip', 'a')];
  }, map);
  assert.deepEqual(reasons, ['NOT_MATERIALIZED', 'PAYLOAD_INVALID', 'MAP_FAULT']);
});
