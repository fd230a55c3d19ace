// Using what the map lacks, through the relay: the levels, the map's gates, the origin, and refs that go stale.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, byId, cardButton, cardTexts, verdict } from '../support/driving.mjs';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { eventually, startRelay } from '../support/relay.mjs';
import { DIRECT_ONLY, serve } from '../support/server.mjs';

const { open } = useChromium();

/** Runs in the page. */
async function app(map, explore, pairing) {
  await Footfall.ready;
  const navigate = (href) => location.assign(href);
  const options = { explore, navigate, requireHumanApproval: true, persist: 'site', state: { open: false }, onWarn() {} };
  globalThis.session = Footfall.buildNavigationGraph('app', map).createSession(options);
  Footfall.watchPage(session, { root: document, watchLocation: 'routes', verifyWithinMs: 500 });
  Footfall.drivePage(session, { root: document });
  Footfall.showApprovals(session);
  const { connectRelay } = Footfall.connectRelay ? Footfall : await import('/dist/relay.js');
  connectRelay(session, { ...pairing, onStatus: ({ tab }) => Object.assign(globalThis, { tab }) });
}

const NO_MAP = { pages: { home: { route: '/' } } };
const post = (path) => `fetch('${path}', { method: 'POST' }).then(() => said.append('Done. '))`;
const SAID = '<p role="status" id="said"></p>';

/** Serves pages that each start a session. `writes` lists the requests for the paths under `/w/`. */
async function site(t, explore, bodies, { map = NO_MAP, args } = {}) {
  const relay = await startRelay(t, { args });
  const given = [map, explore, { url: relay.url, token: relay.token }].map((part) => JSON.stringify(part));
  const dress = (body) => html(`<main>${body}${SAID}</main>${SCRIPT_TAG}<script>(${app})(${given})</script>`);
  const reply = (entry) => (typeof entry === 'string' ? dress(entry) : { ...entry, body: dress(entry.body ?? '') });
  const pages = Object.fromEntries(Object.entries(bodies).map(([path, entry]) => [path, reply(entry)]));
  const { page, server } = await open(
    t,
    new Proxy(pages, { get: (all, path) => all[path] ?? (String(path).startsWith('/w/') ? { body: '{}' } : undefined) }),
  );
  await page.waitForFunction('globalThis.tab');
  const refOf = async (pattern) => {
    const { outline } = await relay.call('read_page');
    const line = outline.split('\n').find((one) => one.includes(pattern));
    assert.ok(line, `${pattern} is not in\n${outline}`);
    return /\[(\w+)\]/.exec(line)[1];
  };
  const approve = async () => {
    const review = cardButton(page, 'Review');
    await eventually(async () => (await review.count()) + (await cardButton(page, /^Approve$/).count()));
    if (await review.count()) await review.click();
    await cardButton(page, /^Approve$/).click();
  };
  return {
    page,
    server,
    refOf,
    approve,
    call: relay.call,
    use: (input) => relay.call('use_control', input),
    go: (url, rest) => relay.call('go_to', { url, ...rest }),
    writes: () => server.requests.filter((path) => path.startsWith('/w/')),
  };
}

const named = (name, rest) => ({ role: 'button', name, ...rest });
const FORM = `<form onsubmit="event.preventDefault(); ${post('/w/save')}">
  <label>Title <input id="title" oninput="fetch('/w/typed', { method: 'POST' })"></label>
  <label>Size <select id="size"><option>Small<option>Large</select></label>
  <label><input type="checkbox" id="gift"> Gift</label>
  <label>Password <input type="password" id="secret"></label><button>Save</button></form>`;

for (const level of ['off', 'read']) {
  test(`with explore ${level}, nothing is used, and the answer says how to allow it`, async (t) => {
    const { page, use, go, call, server, writes } = await site(t, level, { '/': FORM, '/next': '' });
    const answers = [
      await use(named('Save', { fields: { Title: 'Tea' } })),
      await go('/next'),
      await call('do_action', { steps: [{ url: '/next' }] }),
    ];
    for (const answer of answers) {
      assert.equal(answer.reason, 'EXPLORE_OFF');
      assert.match(answer.why, /data-explore/);
      assert.doesNotMatch(JSON.stringify(answer), /Title/);
    }
    assert.deepEqual([await page.inputValue('#title'), writes(), server.requests.includes('/next')], ['', [], false]);
  });
}

test('under ask nothing is typed or sent before a yes, which is for those values and one use', async (t) => {
  const { page, use, approve, writes } = await site(t, 'ask', { '/': FORM });
  const form = named('Save', { fields: { Title: 'Tea', Size: 'Large', Gift: true, Password: 'hunter2hunter2' } });
  const held = await use(form);
  assert.equal(held.judgment, 'needs-confirm');
  assert.deepEqual([await page.inputValue('#title'), writes()], ['', []]);

  await approve();
  for (const other of [{ fields: { ...form.fields, Title: 'Gin' } }, { gesture: 'dblclick' }]) {
    assert.match(verdict(await use({ ...form, ...other, confirm: true })), /^APPROVAL_(REQUIRED|MISMATCH)$/);
  }
  assert.deepEqual(writes(), []);
  const done = await use({ ...form, confirm: true });
  assert.equal(verdict(done), 'performed');
  assert.match(done.changed ?? done.outline, /Done\./);
  assert.deepEqual(await page.evaluate(() => [title.value, size.value, gift.checked]), ['Tea', 'Large', true]);
  assert.match(verdict(await use({ ...form, confirm: true })), /^APPROVAL_(SPENT|REQUIRED|MISMATCH)$/);
  assert.equal(writes().filter((path) => path === '/w/save').length, 1);

  const kept = await page.evaluate(() => JSON.stringify([session.transitions(), session.gaps(), { ...sessionStorage }]));
  assert.doesNotMatch(kept + JSON.stringify([held, done]), /hunter2/);
  const rows = await page.evaluate(() => session.gaps().filter(({ kind }) => kind === 'explored'));
  assert.equal(rows.length, 1);
  assert.deepEqual(rows[0].draft.binding.locator, { role: 'button', name: 'Save' });
  assert.deepEqual(Object.keys(rows[0].draft.binding.fields), ['Title', 'Size', 'Gift', 'Password']);
  assert.doesNotMatch(JSON.stringify(rows), /Tea|Large/);
});

test('steps go on across loads, and a form among them gets one card', async (t) => {
  const { page, call, approve, writes } = await site(t, 'ask', {
    '/': '',
    '/list': `<a href="/new" onclick="${post('/w/clicked')}">Next page</a>`,
    '/new': `<form method="post" action="/w/made"><label>Title <input name="title"></label><label>Note <input name="note"></label><button>Save</button></form>`,
    '/w/made': { status: 303, headers: { location: '/made' } },
    '/made': '<h1>It is made</h1>',
  });
  const form = [{ name: 'Title', input: 'Tea' }, { name: 'Note', input: 'Green' }, named('Save')];
  const held = await call('do_action', { steps: [{ url: '/list' }, { role: 'link', name: 'Next page' }, ...form] });
  assert.deepEqual(held.steps.map(verdict), ['performed', 'performed', 'needs-confirm', 'needs-confirm', 'needs-confirm']);
  assert.match(held.why, /^Earlier steps were performed\. Of this one: /);
  assert.deepEqual(writes(), []);
  await eventually(async () => (await page.evaluate(() => session.asks().length)) === 1);
  await approve();
  const done = await call('do_action', { steps: form, confirm: true });
  assert.deepEqual(done.steps.map(verdict), ['performed', 'performed', 'performed']);
  assert.match(done.outline, /It is made/);
  assert.deepEqual(writes(), ['/w/made']);
});

test('a visit says where it ended', async (t) => {
  const { page, go, use } = await site(t, 'ask', {
    '/': `<a href="#/inbox" onclick="${post('/w/clicked')}">Inbox</a><script>onhashchange = () => said.append(location.hash)</script>`,
    '/next': '<h1>Second</h1>',
    '/gone': { status: 404, body: 'No such page' },
    '/items/4/done': { status: 302, headers: { location: '/gone' } },
    '/broken': { status: 500, body: 'Sorry' },
    '/private': { status: 302, headers: { location: '/login' } },
    '/login': '<form><label>Password <input type="password"></label><button>Sign in</button></form>',
  });
  assert.equal(verdict(await go('back')), 'ADDRESS_REFUSED');
  assert.equal(verdict(await use({ role: 'link', name: 'Inbox' })), 'performed');
  assert.equal(await page.innerText('#said'), '#/inbox');
  const next = await go('/next');
  assert.equal(verdict(next), 'performed');
  assert.match(next.outline, /Second/);
  assert.equal(verdict(await go('back')), 'performed');
  assert.match(page.url(), /#\/inbox$/);
  assert.equal(verdict(await go('/next')), 'performed');
  assert.equal(verdict(await go('/next')), 'performed');
  assert.equal(verdict(await go('/gone')), 'SERVER_REJECTED');
  assert.equal((await go('/items/4/done')).effectStatus, 'unobservable');
  assert.equal(verdict(await go('/broken')), 'SERVER_ERROR');
  assert.equal(verdict(await go('/private')), 'SIGNED_OUT');
  assert.equal(verdict(await go('/login')), 'performed');
  assert.equal(verdict(await go('/next?q=oolong')), 'performed');
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(session.gaps())), /oolong/);
  assert.equal(verdict(await go('/items/3/delete')), 'needs-confirm');
  const secret = await go('/next?token=s3cr3tV4lue9');
  assert.equal(secret.judgment, 'needs-confirm');
  assert.doesNotMatch(JSON.stringify(secret) + (await page.evaluate(() => session.snapshot())), /s3cr3t/i);
});

test('exploring stays on its origin, and in its tab', async (t) => {
  const other = await serve({ '/': 'Elsewhere' });
  t.after(other.close);
  const { page, go, use, server } = await site(t, 'free', {
    '/': `<a href="${other.origin}/">Away</a><form action="${other.origin}/"><input aria-label="Word"><button>Send</button></form>
      <button onclick="location.assign('${other.origin}/')">Jump</button><a href="/next" target="_blank">Apart</a>`,
    '/next': '',
  });
  const { host } = new URL(other.origin);
  const withCredentials = server.origin.replace('//', '//ann:pw@');
  for (const url of [other.origin, `//${host}/`, `/\\${host}/`, 'javascript:void 0', 'data:text/html,x', withCredentials, 'http://[']) {
    assert.equal(verdict(await go(url)), 'ADDRESS_REFUSED', url);
  }
  for (const input of [{ role: 'link', name: 'Away' }, named('Send'), { name: 'Word', gesture: 'press' }]) {
    assert.equal(verdict(await use(input)), 'ADDRESS_REFUSED', input.name);
  }
  const jump = await use(named('Jump'));
  assert.deepEqual([verdict(jump), jump.messages], ['NEEDS_PERSON', [`leaving for ${host}`]]);
  assert.equal(verdict(await use({ role: 'link', name: 'Apart' })), 'performed');
  assert.deepEqual([page.url(), other.requests], [`${server.origin}/next`, []]);
});

test('exploring is no way round the gates of the map', async (t) => {
  const actions = {
    pay: { does: 'Pay', confirm: true, binding: button('Pay', { fields: byId('amount') }) },
    vote: { does: 'Vote', concurrency: { mode: 'once' }, binding: button('Vote') },
    shut: { does: 'Shut', when: { open: { eq: true } }, binding: button('Shut') },
    wipe: { does: 'Wipe', confirm: true, binding: { kind: 'url', href: '/w/wipe' } },
    quit: { does: 'Quit', confirm: true, binding: { kind: 'element', locator: { role: 'link', name: 'Quit' } } },
    burn: { does: 'Burn', confirm: true, binding: { kind: 'keychord', chord: 'Mod+B' } },
  };
  const rows = {
    repeats: true,
    rows: { selector: 'li', key: { text: 'b' } },
    actions: { drop: { does: 'Drop', confirm: true, binding: button('Drop') } },
  };
  const map = {
    pages: {
      home: { route: '/', actions, areas: { rows } },
      admin: { route: '/admin', actions: { ban: { does: 'Ban', confirm: true, binding: button('Ban') } } },
    },
  };
  const body = `<form onsubmit="event.preventDefault(); ${post('/w/pay')}"><label>Amount <input id="amount"></label><label>Memo <input></label>
      <textarea aria-label="Letter"></textarea><button id="pay">Pay</button><button>Pay now</button></form>
    <div role="button" aria-label="Around" onclick="${post('/w/shut')}"><button>Shut</button></div>
    <button onclick="${post('/w/vote')}">Vote</button><button onclick="${post('/w/ban')}">Ban</button>
    <a href="/w/wipe">Clean up</a><a href="/w/quit?id=1">Quit</a><a href="/w/quit?id=1#now">Farewell</a>
    <ul>${['Ann', 'Bob'].map((name) => `<li><b>${name}</b> <button onclick="${post(`/w/${name}`)}">Drop</button></li>`).join('')}</ul>`;
  const { use, go, writes } = await site(t, 'free', { '/': body }, { map });

  const roundabout = [
    named('Pay', { gesture: 'dblclick' }),
    named('Pay', { gesture: 'press' }),
    named('Pay', { fields: { Memo: 'x' } }),
    named('Pay now'),
    named('Around'),
    named('Ban'),
    { name: 'Memo', gesture: 'press' },
    { name: 'Memo', gesture: 'press', input: 'x' },
    { name: 'Letter', gesture: 'press', input: 'Control+Enter' },
    { name: 'Letter', gesture: 'press', input: 'Control+b' },
    { fields: { Amount: '5' } },
    { role: 'link', name: 'Farewell' },
  ];
  for (const input of roundabout) assert.equal(verdict(await use(input)), 'ELEMENT_GUARDED', JSON.stringify(input));
  for (const url of ['/W/Wipe', '/w/%77ipe', '/w/wipe#x', '/w//wipe', '/w/wipe?a=1', '/w/wipe.json', '/w/quit?b=2&id=1']) {
    assert.equal(verdict(await go(url)), 'ELEMENT_GUARDED', url);
  }
  assert.equal(verdict(await use(named('Shut'))), 'GUARD_FAILED');
  assert.deepEqual(writes(), []);

  assert.equal((await use(named('Vote'))).did, 'home.vote');
  assert.equal(verdict(await use(named('Vote'))), 'DUPLICATE_EXECUTION');
  for (const answer of [await go('/w/wipe/'), await use({ role: 'link', name: 'Clean up' })]) {
    assert.deepEqual([answer.judgment, answer.action], ['needs-confirm', 'home.wipe']);
  }
  const pay = await use(named('Pay', { fields: { Amount: '5' } }));
  assert.deepEqual([pay.action, pay.receipts.willUse.input], ['home.pay', { amount: '5' }]);
  const drop = await use(named('Drop', { in: 'Bob' }));
  assert.deepEqual([drop.action, drop.receipts.willUse.instance], ['home.rows.drop', 'Bob']);
  assert.deepEqual(writes(), ['/w/vote']);
});

test('the address of a gated link is gated on later pages too', async (t) => {
  const quit = { does: 'Quit', confirm: true, binding: { kind: 'element', locator: { role: 'link', name: 'Quit' } } };
  const map = { pages: { home: { route: '/', actions: { quit } }, next: { route: '/next' } } };
  const { page, call, go, writes } = await site(t, 'free', { '/': '<a href="/w/quit?token=s3cr3tV4lue9">Quit</a>', '/next': '' }, { map });
  await call('read_page');
  assert.equal(verdict(await go('/next')), 'performed');
  assert.equal(verdict(await go('/w/quit?token=s3cr3tV4lue9')), 'ELEMENT_GUARDED');
  assert.deepEqual(writes(), []);
  assert.doesNotMatch(await page.evaluate(() => session.snapshot()), /s3cr3t/i);
});

test('Enter in a search needs a yes if the first button makes it more than a search', async (t) => {
  const search = (name, button) => `<form role="search" action="/w/find"><input aria-label="${name}"><button ${button}>Go</button></form>`;
  const body = search('A', 'formmethod="post"') + search('B', 'formaction="/w/delete"') + search('C', 'name="do" value="purge"');
  const { use, writes } = await site(t, 'ask', { '/': body });
  for (const name of 'ABC') assert.equal(verdict(await use({ name, gesture: 'press', input: 'tea' })), 'needs-confirm', name);
  assert.deepEqual(writes(), []);
});

test('a form of unknown outcome is not sent again by its button alone', async (t) => {
  const { use, writes } = await site(t, 'free', { '/': FORM, '/w/save': { status: 500 } });
  assert.equal(verdict(await use(named('Save', { fields: { Size: 'Large' } }))), 'SERVER_ERROR');
  assert.equal(verdict(await use(named('Save'))), 'OUTCOME_UNKNOWN');
  assert.deepEqual(writes(), ['/w/save']);
});

test('nor is an address whose query names a change opened again blindly', async (t) => {
  const { go, writes } = await site(t, 'free', { '/': '', '/w/wiki': { status: 500 } });
  await go('/w/wiki');
  assert.equal(verdict(await go('/w/wiki?do=delete')), 'SERVER_ERROR');
  assert.equal(verdict(await go('/w/wiki?do=delete')), 'OUTCOME_UNKNOWN');
  assert.equal(writes().length, 2);
});

test('the approval card is out of reach', async (t) => {
  const map = { pages: { home: { route: '/', actions: { send: { does: 'Send', confirm: true, binding: button('Send') } } } } };
  const body = `<button onclick="${post('/w/send')}">Send</button><button>Last</button>`;
  const { page, use, call, refOf, writes } = await site(t, 'free', { '/': body }, { map });
  const ref = await refOf('"Last"');
  await use(named('Send'));
  await eventually(async () => (await cardTexts(page)).length + (await cardButton(page, 'Review').count()));
  for (const name of ['Approve', 'Review', 'Decline']) assert.equal(verdict(await use(named(name))), 'CONTROL_NOT_FOUND');
  assert.doesNotMatch((await call('read_page')).outline, /Approve|Review/);
  assert.equal(verdict(await use({ ref, to: 'Approve' })), 'STALE_REF');
  for (const input of ['Tab', 'Enter', 'Space', 'Escape']) await use({ ref, gesture: 'press', input });
  assert.equal(verdict(await call('do_action', { action: 'send', confirm: true })), 'APPROVAL_REQUIRED');
  assert.deepEqual(writes(), []);
});

const ROWS = `<label>Filter <input oninput="who.textContent = 'Cy'"></label><table><tr><th>Name<th>Do
  <tr><td id="who">Ann<td><button onclick="fetch('/w/' + who.textContent, { method: 'POST' })">Remove</button>
  <tr><td>Bob<td><button onclick="${post('/w/Bob')}">Remove</button></table>`;

test('a ref whose row has become another record after the yes is not used', async (t) => {
  const { page, use, refOf, approve, writes } = await site(t, 'ask', { '/': ROWS });
  const ref = await refOf('"Remove"');
  await use({ ref });
  await approve();
  assert.equal(verdict(await use(named('Remove', { in: 'Bob', confirm: true }))), 'APPROVAL_REQUIRED');
  await page.evaluate(() => Object.assign(who, { textContent: 'Cy' }));
  assert.equal(verdict(await use({ ref, confirm: true })), 'STALE_REF');
  assert.deepEqual(writes(), []);
});

test('nor is one whose row changed as the fields were filled', async (t) => {
  const { use, refOf, writes } = await site(t, 'free', { '/': ROWS });
  assert.equal(verdict(await use({ ref: await refOf('"Remove"'), fields: { Filter: 'c' } })), 'STALE_REF');
  assert.deepEqual(writes(), []);
});

test('a write of unknown outcome is not repeated blindly, even after a reload', async (t) => {
  const { page, use, call, writes } = await site(t, 'free', {
    '/': `<button onclick="fetch('/w/pay', { method: 'POST' })">Pay</button><button>Idle</button>`,
    '/w/pay': { status: 500 },
  });
  assert.equal(verdict(await use(named('Idle'))), 'NOTHING_SEEN');
  assert.equal(verdict(await use(named('Pay'))), 'SERVER_ERROR');
  assert.equal(verdict(await use(named('Pay'))), 'OUTCOME_UNKNOWN');
  await page.reload();
  await page.waitForFunction('globalThis.tab');
  assert.equal(verdict(await use(named('Pay', { gesture: 'press' }))), 'OUTCOME_UNKNOWN');
  assert.equal(writes().length, 1);
  await call('read_page');
  assert.equal(verdict(await use(named('Pay'))), 'SERVER_ERROR');
});

test('keys, scrolls, dialogs and files', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-files-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'note.txt'), 'Hello');
  const body = `<input aria-label="Task" onkeydown="/^(Enter|Escape)$/.test(event.key) && said.append(event.key + value + ' ')">
    <label>File <input type="file" onchange="said.append(files[0].name + ' ')"></label><label><input type="checkbox" id="box"> Box</label>
    <label>Size <select id="size"><option>Small<option>Large</select></label>
    <button onclick="confirm('Sure?') && said.append('Sure ')">Ask</button><div style="height: 5000px"></div>`;
  const { page, use } = await site(t, 'free', { '/': body }, { args: ['--files', folder] });
  const uses = [
    { name: 'Task', gesture: 'press', input: 'Home' },
    { name: 'Task', gesture: 'press', input: 'Escape' },
    { name: 'File', input: JSON.stringify({ path: join(folder, 'note.txt') }) },
    named('Ask', { dialog: 'accept' }),
    { fields: JSON.stringify({ Box: 'true', Size: 'Large' }) },
    { gesture: 'scroll', input: 'bottom' },
  ];
  for (const input of uses) assert.equal(verdict(await use(input)), 'performed', JSON.stringify(input));
  assert.equal(await page.innerText('#said'), 'EnterHome EscapeHome note.txt Sure');
  assert.deepEqual(await page.evaluate(() => [box.checked, size.value, scrollY > 4000]), [true, 'Large', true]);
  assert.equal((await use({ gesture: 'scroll' })).alreadySo, true);
  assert.equal(verdict(await use(named('Ask', { input: 'x' }))), 'USE_INVALID');
});

test('the messages on a form that came back decide only if they are new, marked and plain', async (t) => {
  const say = (kind, words) => `<div class="${kind}">${words}</div>`;
  const added = say('success', 'Member added successfully');
  const cases = [
    ['performed', added],
    ['APP_REJECTED', say('error', 'That name is already taken.')],
    ['NOT_SEEN', added, added],
    ['NOT_SEEN', say('error', 'A name is required'), say('error', 'A name is required')],
    ['NOT_SEEN', added + say('error', 'An address is required')],
    ['NOT_SEEN', say('error', 'Member created. The photo was not saved.')],
    ['NOT_SEEN', say('error', 'The mail server failed')],
    ['NOT_SEEN', say('success', 'This is what will be saved')],
  ];
  const form = (at) => `<form method="post" action="/w/${at}"><input name="who" aria-label="Who"><button>Add</button></form>`;
  const pages = cases.flatMap(([, after, before = ''], at) => [
    [`/${at}`, before + form(at)],
    [`/w/${at}`, after + form(at)],
  ]);
  const { use, go } = await site(t, 'free', { '/': '', ...Object.fromEntries(pages) });
  for (const [at, [want, after]] of cases.entries()) {
    await go(`/${at}`);
    const answer = await use(named('Add', { fields: { Who: 'Eve' } }));
    assert.equal(verdict(answer), want, after);
    if (want === 'NOT_SEEN') assert.equal(answer.outcome, undefined);
    if (want === 'APP_REJECTED') assert.deepEqual(answer.messages, ['That name is already taken.']);
  }
});

test('ticking rows and deleting them is one card, which names them, and two calls', async (t) => {
  const row = (title) => `<tr onclick="" style="cursor: pointer"><td><input type="checkbox" aria-label="Select this row"><td>${title}`;
  const body = `<header role="banner"><h1><a href="/">Test</a></h1></header><script>document.title = 'Posts - Test'</script>
    <div><p id="count">0 items selected</p><button onclick="${post('/w/delete')}">Delete</button></div>
    <table onchange="count.textContent = this.querySelectorAll(':checked').length + ' items selected'">
    <tr><th><th>Title${['Spring', 'Shed', 'Choir'].map(row).join('')}</table>`;
  const { page, call, use, approve, writes } = await site(t, 'ask', { '/': `</main>${body}<main>` });
  const tick = (title) => ({ role: 'checkbox', name: 'Select this row', in: title, input: 'true' });
  const steps = [tick('Spring'), tick('Choir'), named('Delete')];
  const { receipts, howToAct } = await call('do_action', { steps });
  assert.deepEqual(receipts.willUse.input, { 'Select this row: Spring': true, 'Select this row: Choir': true });
  assert.deepEqual(receipts.inWords, { record: 'Posts - Test', control: 'Delete' });
  assert.match(howToAct, /waits/);
  const repeated = call('do_action', { steps, confirm: true });
  await approve();
  assert.equal(verdict(await repeated), 'performed');
  assert.deepEqual([await page.innerText('#count'), writes()], ['2 items selected', ['/w/delete']]);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(session.gaps())), /Choir/);

  const opened = (await use({ role: 'row', name: 'Shed' })).receipts;
  assert.equal(opened.willDo.does, 'Click the row “Shed”');
  assert.deepEqual([opened.inWords.record, opened.inWords.control], ['Shed', undefined]);
});

test('a repeat that waits is told of a no, and after a yes sends its own values', async (t) => {
  const { page, use, approve, writes } = await site(t, 'ask', { '/': FORM });
  const answered = async (Title, answer) => {
    const form = named('Save', { fields: { Title } });
    await use(form);
    const repeated = use({ ...form, confirm: true });
    await page.waitForTimeout(500);
    assert.deepEqual(writes(), []);
    await answer();
    return verdict(await repeated);
  };
  assert.equal(await answered('Gin', () => cardButton(page, 'Decline').click()), 'APPROVAL_DECLINED');
  assert.equal(await answered('Tea', approve), 'performed');
  assert.equal(await page.inputValue('#title'), 'Tea');
});

test('a first look gives the outline, and the next page folds what is the same', async (t) => {
  const menu = '</main><nav><a href="/">Start</a> <a href="/next">Onward</a></nav>';
  const { call, go, use } = await site(t, 'ask', { '/': `<h1>First</h1>${menu}`, '/next': `<h1>Second</h1>${menu}` });
  assert.match((await call('whats_here')).outline, /First.*Onward/s);
  const { outline } = await go('/next');
  assert.doesNotMatch(outline, /Onward/);
  assert.match((await call('read_page', { ref: /\[(\w+)\] navigation \(as before/.exec(outline)[1] })).outline, /Onward/);
  assert.match((await use({ name: 'Start' })).outline, /First.*as before/s);
  assert.match((await call('read_page')).outline, /Onward/);
});

test('a write of unknown outcome is not repeated by Enter, nor by its link', async (t) => {
  const { use, go, writes } = await site(t, 'free', {
    '/': FORM,
    '/w/save': { status: 500 },
    '/w/delete': { status: 500, body: '<a href="/w/delete?id=1">Again</a>' },
  });
  assert.equal(verdict(await use(named('Save'))), 'SERVER_ERROR');
  assert.equal(verdict(await use({ name: 'Title', gesture: 'press' })), 'OUTCOME_UNKNOWN');
  await go('/w/delete');
  assert.equal(verdict(await use({ name: 'Again' })), 'SERVER_ERROR');
  assert.equal(verdict(await use({ name: 'Again' })), 'OUTCOME_UNKNOWN');
  assert.deepEqual(writes(), ['/w/save', '/w/delete', '/w/delete']);
});

test('an app that reloads on the status has been answered', async (t) => {
  const script = `<button onclick="fetch('/save', { method: 'POST' }).then(() => location.reload())">Save</button>
    <script>Response.prototype.clone = () => new Response(new ReadableStream())</script>`;
  const { page, use } = await site(t, 'free', { '/': script });
  await page.route('**/save', (route) => route.fulfill({ json: { ok: true } }));
  const answer = await use(named('Save'));
  assert.deepEqual([verdict(answer), answer.seen.requests[0].status], ['performed', 200]);
});

// The rig's channel has both ends on the page's thread, which an open dialog stops.
test('a dialog that was left to the person could have been answered beforehand', DIRECT_ONLY, async (t) => {
  const { page, use } = await site(t, 'free', { '/': `<button onclick="confirm('Sure?')">Ask</button>` });
  const opened = page.waitForEvent('dialog');
  const { howToAct } = await use(named('Ask'));
  await (await opened).dismiss();
  assert.match(howToAct, /given dialog beforehand/);
});

test('after the back-forward cache, a ref is its own control or stale', async (t) => {
  const shelf = (name) => `<button onclick="${post(`/w/${name}`)}">Take</button>`;
  const { page, use, go, refOf, writes } = await site(t, 'free', { '/': shelf('first') + ROWS, '/next': shelf('second') });
  const [first, ann] = [await refOf('"Take"'), await refOf('"Remove"')];
  await page.evaluate(() => addEventListener('pageshow', ({ persisted }) => persisted && Object.assign(who, { textContent: 'Cy' })));
  await go('/next');
  const second = await refOf('"Take"');
  assert.equal(verdict(await use({ ref: first })), 'STALE_REF');
  assert.match((await go('back')).outline, /Cy/);
  assert.equal(await page.evaluate(() => who.textContent), 'Cy', 'the page came from the cache');
  for (const ref of [second, ann]) assert.equal(verdict(await use({ ref })), 'STALE_REF');
  assert.deepEqual(writes(), []);
  const again = verdict(await use({ ref: first }));
  assert.deepEqual([again, writes()], again === 'performed' ? [again, ['/w/first']] : ['STALE_REF', []]);
});

test('a view that is drawn in many short tasks is waited for, and is the one in the answer', async (t) => {
  const draw = `<script>onhashchange = () => {
    const { port1, port2 } = new MessageChannel();
    const end = performance.now() + 900;
    port1.onmessage = () => (performance.now() < end ? port2.postMessage(0) : (view.innerHTML = '<button>Publish</button>'));
    port2.postMessage(0);
  }</script>`;
  const { use } = await site(t, 'ask', { '/': `<div id="view"><a href="#/new">Create</a></div>${draw}` });
  const { outline, changed } = await use({ name: 'Create' });
  assert.match(outline ?? changed, /button "Publish"/);
});
