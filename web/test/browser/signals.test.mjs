import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useChromium } from '../support/pages.mjs';
import { serveApi } from '../support/signals.mjs';

const { newTab } = useChromium();

async function open(t, body = '', watching = true) {
  const { origin, received } = await serveApi(t, body);
  const { page } = await newTab(t);
  await page.goto(origin);
  if (watching) await page.evaluate('void watch()');
  /** Waits for `count` signals, and takes all that have come, as the values of `fields`. */
  async function take(count, fields) {
    await page.waitForFunction((count) => window.signals?.length >= count, count, { polling: 20 });
    const signals = await page.evaluate(() => signals.splice(0));
    const words = (signal) => fields.split(' ').map((field) => (signal[field] === true ? field : signal[field]));
    return fields ? signals.map((signal) => words(signal).filter(Boolean).join(' ')) : signals;
  }
  return { page, received, take };
}

test('each way of sending a request is told once, with no query, body or path parameter', async (t) => {
  const { page, take } = await open(t, '<iframe srcdoc="x"></iframe><script>const bare = fetch</script>');
  const ways = [
    [`fetch('/a;jsessionid=secret/b?q=secret', { method: 'put', body: 'secret' })`, 'sent PUT /a/b script', 'answered 200 data'],
    [`fetch(new URL('/u?status=404', location)).then((r) => r.text())`, 'sent GET /u script', 'answered 404 data'],
    [`fetch(new Request('/moved', { method: 'POST', body: 'x' })).then((r) => r.text())`, 'sent POST /moved script', 'answered /page 422'],
    [`fetch('/drop', { method: 'POST' }).catch(() => {})`, 'sent POST /drop script', 'answered'],
    [`frames[0].fetch('/f', { method: 'POST' })`, 'sent POST /f script', 'answered 200 data'],
    [`{ const x = new XMLHttpRequest(); x.open('DELETE', '/x?status=409'); x.send() }`, 'sent DELETE /x script', 'answered 409 data'],
    [`bare('/bare').then((r) => r.text())`, 'sent /bare unseen', 'answered 200 data'],
    [`navigator.sendBeacon('/b', 'x')`, 'sent POST /b blind'],
    [`{ const s = new WebSocket('ws://' + location.host + '/live'); s.onopen = () => s.send('x') }`, 'sent /live socket'],
  ];
  for (const [code, ...expected] of ways) {
    await page.evaluate(code);
    assert.deepEqual(await take(expected.length, 'kind method host path via status data'), expected, code);
  }
  await page.waitForTimeout(200);
  assert.deepEqual(await take(0), []);
});

test("a GraphQL operation and an answer's own errors are told", async (t) => {
  const { page, take } = await open(t);
  const errors = [{ message: 'no' }];
  const cases = [
    [{ query: '# mutation\n{ a }' }, { data: { a: 1 } }, 'query', ''],
    [{ query: 'fragment F on A { b } mutation Add($a: A = {b: 1}) { add }' }, { errors, data: { add: null } }, 'mutation Add', 'noData'],
    [{ query: 'mutation A { a } query B { b }', operationName: 'B' }, { errors, data: { b: 1 } }, 'query B', 'someData'],
    [[{ query: '{ a }' }, { query: 'mutation M { a }' }], [{ data: {} }], 'mutation M', ''],
    [{ operationName: 'P', extensions: { persistedQuery: {} } }, { errors }, 'P', 'noData'],
    [{ query: 'query shoes' }, { ok: false }, '', 'ownError'],
    [{ title: 'Saved', query: '{ a }' }, { errors: [] }, '', ''],
  ];
  for (const [request, answer, ...expected] of cases) {
    const address = `/g?json=${encodeURIComponent(JSON.stringify(answer))}`;
    for (const read of ['json', 'text', 'nothing']) {
      const send = async ([address, body, read]) => (await fetch(address, { method: 'POST', body }))[read]?.();
      await page.evaluate(send, [address, JSON.stringify(request), read]);
      assert.deepEqual(await take(2, 'graphql operation errors'), expected, read);
    }
  }
});

/** Runs in the page, and gives all that an app can tell of its requests. */
async function exercise() {
  const seen = [fetch.name, fetch.length];
  const post = { method: 'POST', body: 'x' };
  const fault = (error) => `${error.name}: ${error.message}`;
  const response = await fetch('/a', post);
  seen.push(response.bodyUsed, response.url, await response.json());
  seen.push(await fetch('/drop').catch(fault), await fetch('http://').catch(fault), await fetch('/a', { body: 'x' }).catch(fault));

  const unhandled = new Promise((resolve) =>
    addEventListener('unhandledrejection', (event) => resolve(event.preventDefault() ?? event.reason), { once: true }),
  );
  const script = Object.assign(document.createElement('script'), { text: 'fetch("/drop")' });
  document.body.append(script);
  seen.push(fault(await unhandled));

  const early = new AbortController();
  const waiting = fetch('/never', { signal: early.signal }).catch(fault);
  early.abort();
  const late = new AbortController();
  const reader = (await fetch('/stream', { ...post, signal: late.signal })).body.getReader();
  seen.push(await waiting, new TextDecoder().decode((await reader.read()).value));
  late.abort();
  seen.push(await reader.read().catch(fault));
  const unread = new AbortController();
  const begun = await fetch('/stream', { ...post, signal: unread.signal });
  unread.abort();
  seen.push(await begun.text().catch(fault));

  await fetch('/keep', { ...post, keepalive: true });
  await fetch(new Request('/blob', { method: 'PUT', body: new Blob(['y'.repeat(5000)]) }));
  const xhr = new XMLHttpRequest();
  for (const type of ['readystatechange', 'load']) xhr.addEventListener(type, () => seen.push(type + xhr.readyState));
  xhr.upload.onload = ({ loaded }) => seen.push(loaded);
  xhr.open('POST', '/upload');
  xhr.send('z'.repeat(100));
  await new Promise((resolve) => xhr.addEventListener('loadend', resolve));
  try {
    xhr.send();
  } catch (error) {
    seen.push(xhr.responseText, fault(error));
  }
  return seen;
}

test('watching changes no result, error, stream, abort or upload', async (t) => {
  const { page, received, take } = await open(t, '', false);
  const run = async () => [await page.evaluate(exercise), received.splice(0).filter(({ method }) => method !== 'GET')];
  const plain = await run();
  await page.evaluate('void watch()');
  assert.deepEqual(await run(), plain);
  assert.ok((await take(10, 'path')).includes('/upload'));
});

test('an app may wrap fetch before and after, and sessions share hooks that go with the last', async (t) => {
  const { page, take } = await open(t, '', false);
  const calls = await page.evaluate(async () => {
    const calls = [];
    const wrapAs = (name, inner = fetch) => {
      window.fetch = (...args) => calls.push(name) && inner(...args);
    };
    const { send } = XMLHttpRequest.prototype;
    wrapAs('before');
    const stops = [watch(), watch()];
    wrapAs('after');
    stops[0]();
    await fetch('/one');
    stops[1]();
    await fetch('/two');
    return [...calls, send === XMLHttpRequest.prototype.send];
  });
  assert.deepEqual(calls, ['after', 'before', 'after', 'before', true]);
  assert.deepEqual((await take(1, 'path')).filter(Boolean), ['/one']);
});

test("signals are kept for the first session, and footfall's own fetch is not among them", async (t) => {
  const { page, take } = await open(t, '', false);
  await page.evaluate(async () => {
    const { init, signalsOf } = await import('/dist/internals.js');
    signalsOf(window).keep();
    await init();
    await (await fetch('/early')).text();
    watch();
  });
  assert.deepEqual(await take(2, 'kind path'), ['sent /early', 'answered']);
});

test('the tag hooks as soon as it runs', async (t) => {
  const { page } = await open(
    t,
    '<script>const bare = fetch</script><script src="/dist/footfall.js"></script><script>const hooked = fetch !== bare</script>',
    false,
  );
  assert.equal(await page.evaluate('hooked'), true);
});

test('an answer is ordered before what the app makes of it, and a stream is not waited for', async (t) => {
  const { page, take } = await open(
    t,
    `<button onclick="fetch('/stream', { method: 'POST' }).then(() => fetch('/never')).catch(() => {})">Go</button>`,
  );
  await page.click('button');
  const [acted, sent, next, answered] = await take(4, '');
  assert.deepEqual([acted.kind, sent.inGesture, next.inGesture, answered.id, answered.status], ['acted', true, false, sent.id, 200]);
  assert.ok(acted.tick < sent.tick && sent.tick < answered.tick && answered.tick < next.tick);
});

const LOADS = `<a id="link" href="/never">x</a><a id="off" href="/never" onclick="return false">x</a><a id="hash" href="#a">x</a>
  <form id="form" method="post" action="/never"></form><form id="real" method="post" action="/moved"></form>`;
const LOAD = 'kind method path submit revisit declined';

test('a load is told once, before the next read, and its end too', async (t) => {
  const { page, take } = await open(t, LOADS);
  const ways = [
    ['link.click()', 'loading GET /never'],
    ['form.requestSubmit()', 'loading POST /never submit'],
    ['form.submit()', 'loading POST /never submit'],
    ['location.assign("/never")', 'loading GET /never'],
  ];
  for (const [code, expected] of ways) {
    assert.deepEqual(await page.evaluate(`${code}; setTimeout(stop, 200); [read().departure > 0, signals.length]`), [true, 1], code);
    assert.deepEqual(await take(2, LOAD), [expected, 'stayed'], code);
    assert.equal(await page.evaluate('read().departure'), 0);
  }
  await page.evaluate('link.click(); setTimeout(() => form.requestSubmit(), 100); setTimeout(stop, 400)');
  assert.deepEqual(await take(3, 'kind method'), ['loading GET', 'loading POST', 'stayed']);
});

test('a navigation that stays in the document is no load', async (t) => {
  const { page, take } = await open(t, LOADS);
  await page.evaluate(
    `off.click(); hash.click(); history.pushState(0, '', '/b'); navigation.onnavigate = (e) => e.intercept(); link.click()`,
  );
  await page.waitForFunction(() => location.pathname === '/never');
  await page.evaluate('form.requestSubmit()');
  await page.waitForTimeout(200);
  assert.equal(await page.evaluate('read().departure'), 0);
  assert.deepEqual(await take(0, LOAD), []);
});

test('a person who chooses to stay has declined', async (t) => {
  const { page, take } = await open(t, `${LOADS}<script>onbeforeunload = (event) => event.preventDefault()</script>`);
  page.once('dialog', (dialog) => dialog.dismiss());
  await page.click('#link', { noWaitAfter: true });
  assert.deepEqual(await take(3, LOAD), ['acted', 'loading GET /never', 'stayed declined']);
});

test('each document says how it came to be, and a reload or a move through history is a revisit', async (t) => {
  const { page, take } = await open(t, LOADS);
  await page.evaluate(() => void Object.assign(new BroadcastChannel('evict'), { onmessage() {} }));
  const ids = new Set();
  async function go(code) {
    await Promise.all([page.waitForEvent('load'), page.evaluate(code)]);
    const { id, status, redirected, revisit, path } = await page.evaluate('watch(); read().document');
    ids.add(id);
    const [loading] = await take(1, LOAD);
    return [loading, status, redirected, revisit, path];
  }
  assert.deepEqual(await go('real.requestSubmit()'), ['loading POST /moved submit', 422, true, false, '/page']);
  assert.deepEqual(await go('location.reload()'), ['loading GET /page revisit', 422, false, true, '/page']);
  // A message for the first document puts it out of the back-forward cache, so that it is loaded again.
  await page.evaluate(() => new BroadcastChannel('evict').postMessage(''));
  await page.waitForTimeout(200);
  assert.deepEqual(await go('history.back(); sessionStorage.departure = read().departure'), [
    'loading GET / revisit',
    200,
    false,
    true,
    '/',
  ]);
  assert.deepEqual([ids.size, await page.evaluate('sessionStorage.departure')], [3, '1']);
});

test('dialogs, tabs, downloads and forms that target a frame are told', async (t) => {
  const { page, take } = await open(
    t,
    `<a id="tab" href="/t" target="_blank">x</a><a id="file" href="/f.csv" download>x</a>
    <iframe name="side"></iframe><form id="form" method="post" action="/page" target="side"></form>`,
  );
  page.on('dialog', (dialog) => (dialog.type() === 'prompt' ? dialog.accept('secret') : dialog.dismiss()));
  page.on('popup', (popup) => popup.close());
  const ways = [
    ['confirm("Sure?")', 'dialogOpened confirm Sure?', 'dialogClosed confirm Sure? declined'],
    ['prompt("Name")', 'dialogOpened prompt Name', 'dialogClosed prompt Name'],
    ['tab.click()', 'tabOpened /t'],
    ['void open("/w?q=1")', 'tabOpened /w'],
    ['file.click()', 'downloading /f.csv'],
    ['Object.assign(document.createElement("a"), { href: "data:,1", download: "a.txt" }).click()', 'downloading a.txt'],
    ['form.requestSubmit()', 'sent /page', 'answered 422'],
  ];
  for (const [code, ...expected] of ways) {
    await page.evaluate(code);
    assert.deepEqual(await take(expected.length, 'kind dialog text path status declined'), expected, code);
  }
});

test("a timer that comes due during a gesture sends no request of the gesture's", async (t) => {
  const { page, take } = await open(t, '<button>Order</button>', false);
  await page.evaluate(() => {
    const send = (path) => void fetch(path, { method: 'POST' });
    // This comes before footfall's own listener, so the timer is due before the gesture has begun.
    const makeTimerDue = () => {
      setTimeout(() => send('/poll'));
      for (const until = performance.now() + 20; performance.now() < until; );
    };
    addEventListener('keydown', makeTimerDue, true);
    document.onkeydown = () => Promise.resolve().then(() => send('/order'));
    watch();
  });
  await page.keyboard.down('a');
  const sent = (await take(5, 'kind path inGesture')).filter((signal) => signal.startsWith('sent'));
  assert.deepEqual(sent, ['sent /order inGesture', 'sent /poll']);
});
