import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { greeterPages } from '../support/greeter.mjs';
import { html, SCRIPT_TAG, STRICT_CSP, useChromium } from '../support/pages.mjs';
import { dist } from '../support/server.mjs';

const { open } = useChromium();

const WASM_PATH = '/dist/footfall.wasm';
const wasm = readFileSync(new URL('footfall.wasm', dist));
const greeter = greeterPages();
const wasmRequests = (server) => server.requests.filter((path) => path.endsWith('.wasm'));

/** Opens a page that has the ES module as `Footfall`, with nothing loaded yet. */
function openModule(t, pages = {}, headers = STRICT_CSP) {
  return open(t, {
    '/': { body: html('<script type="module" src="/main.js"></script>'), headers },
    '/main.js': "import * as Footfall from '/dist/index.js'; globalThis.Footfall = Footfall;",
    ...pages,
  });
}

/** Runs in the page: a round trip through the core, with no await. */
function fireOnce() {
  const session = Footfall.buildNavigationGraph('app', { pages: { home: { actions: { wave: { does: 'Wave' } } } } }).createSession();
  return session.fire('home.wave', { source: 'user' }).transition.id;
}

const assertWorks = async (page) => assert.equal(await page.evaluate(fireOnce), 'home.wave#0');
const init = (page) => page.evaluate(() => Footfall.init());

describe('init', () => {
  test('loads the wasm beside the script once, however often it is called', async (t) => {
    const { page, server } = await openModule(t);
    assert.deepEqual(wasmRequests(server), []);
    await page.evaluate(() => Promise.all([Footfall.init(), Footfall.init()]));
    await page.evaluate(() => Footfall.init({ wasm: '/another.wasm' }));
    assert.deepEqual(wasmRequests(server), [WASM_PATH]);
    await assertWorks(page);
  });

  for (const [source, load] of Object.entries({
    'an address as text': () => Footfall.init({ wasm: '/moved.wasm' }),
    'a URL': () => Footfall.init({ wasm: new URL('/moved.wasm', location.href) }),
    'a Response': async () => Footfall.init({ wasm: await fetch('/moved.wasm') }),
    'an ArrayBuffer': async () => Footfall.init({ wasm: await (await fetch('/moved.wasm')).arrayBuffer() }),
    'a Uint8Array': async () => Footfall.init({ wasm: await (await fetch('/moved.wasm')).bytes() }),
    'a compiled module': async () => Footfall.init({ wasm: await WebAssembly.compileStreaming(fetch('/moved.wasm')) }),
  })) {
    test(`takes the wasm from ${source}`, async (t) => {
      const { page, server } = await openModule(t, { '/moved.wasm': { body: wasm } });
      await page.evaluate(load);
      assert.deepEqual(wasmRequests(server), ['/moved.wasm']);
      await assertWorks(page);
    });
  }

  for (const type of ['application/octet-stream', 'application/wasm; charset=utf-8']) {
    test(`loads a wasm that is served as ${type}`, async (t) => {
      const { page } = await openModule(t, { [WASM_PATH]: { body: wasm, headers: { 'content-type': type } } });
      await init(page);
      await assertWorks(page);
    });
  }

  test('is named in the error from a call that comes before it', async (t) => {
    const { page } = await openModule(t);
    await assert.rejects(page.evaluate(fireOnce), /footfall: .*init\(\)/);
  });

  test('serves the sensor module too, which loads nothing by itself', async (t) => {
    const { page, server } = await openModule(t);
    await page.evaluate(async () => {
      globalThis.sensor = await import('/dist/sensor.js');
    });
    assert.deepEqual(wasmRequests(server), []);
    await init(page);
    const coverage = await page.evaluate(() => {
      const session = Footfall.buildNavigationGraph('app', { pages: { home: { actions: { wave: { does: 'Wave' } } } } }).createSession();
      return sensor.watchPage(session, { root: document }).coverage().edges[0].edge;
    });
    assert.equal(coverage, 'home.wave');
    assert.deepEqual(wasmRequests(server), [WASM_PATH]);
  });
});

describe('a failed load', () => {
  /** The real wasm, but for the mark that ties it to its script. */
  function fromAnotherBuild() {
    const marks = readFileSync(new URL('footfall.js', dist), 'utf8').match(/(?<=["'`])[0-9a-f]{16}(?=["'`])/g) ?? [];
    const mark = marks.find((text) => text !== '0123456789abcdef' && wasm.includes(text));
    assert.ok(mark, 'the script and the wasm share no build mark');
    return Buffer.from(wasm.toString('latin1').replaceAll(mark, 'f'.repeat(mark.length)), 'latin1');
  }

  for (const [fault, reply, cause] of [
    ['the file is missing', () => ({ status: 404 }), /footfall\.wasm was not found/],
    ['an HTML page comes in its place', () => ({ body: html('Home'), headers: { 'content-type': 'text/html' } }), /not a.* WebAssembly/],
    ['the wasm is from another build', () => ({ body: fromAnotherBuild() }), /version mismatch/],
    ['the wasm is some other Go program', () => greeter['/greeter.wasm'], /version mismatch/],
  ]) {
    test(`names the cause when ${fault}, and can be retried`, async (t) => {
      const { page, server } = await openModule(t, { [WASM_PATH]: reply() });
      await assert.rejects(init(page), cause);
      await assert.rejects(page.evaluate(fireOnce), /init\(\)/);

      delete server.pages[WASM_PATH];
      await init(page);
      await assertWorks(page);
    });
  }

  test('names the keyword to add when the CSP forbids WebAssembly', async (t) => {
    const { page } = await openModule(t, {}, { 'content-security-policy': "script-src 'self'" });
    await assert.rejects(init(page), /Content-Security-Policy.*Add 'wasm-unsafe-eval'/);
  });

  test('names connect-src when the CSP forbids the fetch', async (t) => {
    const { page } = await openModule(t, {}, { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'; connect-src 'none'" });
    await assert.rejects(init(page), /Content-Security-Policy.*connect-src/);
  });
});

describe('the script tag', () => {
  test('gives the exports of the main, sensor, WebMCP and relay modules, a loader of the inspector and a promise', async (t) => {
    const { page } = await open(t, { '/': html(SCRIPT_TAG) });
    const { global, modules, isPromise } = await page.evaluate(async () => ({
      global: Object.keys(Footfall),
      modules: (await Promise.all(['index', 'sensor', 'webmcp', 'relay'].map((name) => import(`/dist/${name}.js`)))).flatMap(Object.keys),
      isPromise: Footfall.ready instanceof Promise,
    }));
    assert.ok(modules.includes('buildNavigationGraph') && modules.includes('watchPage'));
    assert.deepEqual(global.sort(), [...modules, 'ready', 'loadInspector'].sort());
    assert.ok(isPromise);
  });

  test('loads the wasm by itself, once, with no eval and no inline script', async (t) => {
    const { page, server } = await open(t, {
      '/': { body: html(`<script src="/violations.js"></script>${SCRIPT_TAG}`), headers: STRICT_CSP },
      '/violations.js': "var violations = []; addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));",
    });
    await page.evaluate(() => Footfall.ready);
    await assertWorks(page);
    await init(page);
    assert.deepEqual(wasmRequests(server), [WASM_PATH]);
    assert.deepEqual(await page.evaluate(() => violations), []);
  });

  test('looks for the wasm beside itself, wherever it is served', async (t) => {
    const { page, server } = await open(t, {
      '/': html('<script src="/vendor/v1/bundle.js?cache=7" defer></script>'),
      '/vendor/v1/bundle.js': { body: readFileSync(new URL('footfall.js', dist)) },
      '/vendor/v1/footfall.wasm': { body: wasm },
    });
    await page.evaluate(() => Footfall.ready);
    assert.deepEqual(wasmRequests(server), ['/vendor/v1/footfall.wasm']);
  });

  test('rejects ready when the load fails, and init can then be pointed elsewhere', async (t) => {
    const { page } = await open(t, {
      '/': html(`${SCRIPT_TAG}<script>var failure = Footfall.ready.catch((error) => error.message)</script>`),
      [WASM_PATH]: { status: 404 },
      '/moved.wasm': { body: wasm },
    });
    assert.match(await page.evaluate(() => failure), /not found/);
    await page.evaluate(() => Footfall.init({ wasm: '/moved.wasm' }));
    await assertWorks(page);
  });
});

describe('sharing the page', () => {
  test('Footfall is the only global that appears', async (t) => {
    const { page } = await open(t, { '/': html(`<script>const before = new Set(Reflect.ownKeys(window))</script>${SCRIPT_TAG}`) });
    await page.evaluate(() => Footfall.ready);
    await assertWorks(page);
    const added = await page.evaluate(() => Reflect.ownKeys(window).flatMap((key) => (before.has(key) ? [] : String(key))));
    assert.deepEqual(added, ['Footfall']);
    assert.deepEqual(await page.evaluate(() => [typeof Go, typeof fs, typeof process, typeof path]), Array(4).fill('undefined'));
  });

  test('elements whose ids are fs, process, path or footfall break nothing and keep their names', async (t) => {
    const ids = ['fs', 'process', 'path', 'footfall'];
    const { page } = await open(t, { '/': html(ids.map((id) => `<div id="${id}"></div>`).join('') + SCRIPT_TAG) });
    await page.evaluate(() => Footfall.ready);
    await assertWorks(page);
    assert.deepEqual(await page.evaluate((names) => names.map((name) => window[name].id), ids), ids);
  });

  for (const order of ['before', 'after']) {
    test(`another Go module that starts ${order} footfall runs beside it`, async (t) => {
      const { page } = await open(t, { '/': html('<script src="/wasm_exec.js"></script>'), ...greeter });
      const startGreeter = () =>
        page.evaluate(async () => {
          const go = new Go();
          go.run((await WebAssembly.instantiateStreaming(fetch('/greeter.wasm'), go.importObject)).instance);
        });
      const stock = await page.evaluateHandle(() => ({ Go, fs, process }));

      if (order === 'before') await startGreeter();
      await page.addScriptTag({ url: '/dist/footfall.js' });
      await page.evaluate(() => Footfall.ready);
      if (order === 'after') await startGreeter();

      await assertWorks(page);
      assert.equal(await page.evaluate(() => greet('footfall')), 'hello, footfall');
      assert.deepEqual(await stock.evaluate((theirs) => Object.keys(theirs).filter((name) => window[name] !== theirs[name])), []);
    });
  }
});
