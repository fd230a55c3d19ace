import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html } from '../support/pages.mjs';
import { click, gives, type, useStage } from '../support/stage.mjs';

const CONTROLS = `<label>Name <input></label><button onclick="this.nextSibling.append('Hello ' + this.previousSibling.control.value)">Send</button><p></p>`;
const show = useStage({ '/inner': html(CONTROLS), '/empty': html('') });

const shadow = (inside) => `<div><template shadowrootmode="open">${inside}</template></div>`;

/** Runs in the page. */
function start() {
  app.run({
    name: app.bound({ role: 'textbox', name: 'Name' }, 'type', { binding: { capture: true } }),
    go: app.bound({ role: 'button', name: 'Send' }, 'click', { verifyPage: { target: { selector: 'p' }, changed: true } }),
  });
}

/** A person and then an agent use the controls, which are in `inside`. */
async function bothCanUse(page, inside = page) {
  await inside.locator('input').focus();
  await page.keyboard.type('Ada');
  await inside.locator('button').click();
  await gives(page, 'app.settled(1).then(({ verifyHeld }) => verifyHeld)', true);
  await gives(page, "app.act('name', 'Bob').then(() => app.act('go'))", 'verified');
  await gives(page, 'app.rows()', ['user home.name', 'user home.go', 'agent home.name', 'agent home.go']);
  await gives(page, 'app.payloads()[0]', 'Ada');
  assert.equal(await inside.locator('p').textContent(), 'Hello AdaHello Bob');
}

/** Runs in the page. */
async function addFrame([source, written]) {
  const frame = document.querySelector('iframe') ?? document.createElement('iframe');
  const loaded = new Promise((done) => frame.addEventListener('load', done));
  if (source) frame.src = source;
  if (!frame.isConnected) document.body.append(frame);
  await loaded;
  if (!written) return;
  frame.contentDocument.write(written);
  frame.contentDocument.close();
  await app.rest();
}

test('controls in a shadow root inside another are sensed, driven and checked', async (t) => {
  const page = await show(t, shadow(shadow(CONTROLS)));
  await page.evaluate(start);
  await bothCanUse(page);
});

test('so are those in a shadow root that is attached later', async (t) => {
  const page = await show(t, '<div id="host"></div>');
  await page.evaluate(start);
  await page.evaluate((markup) => host.attachShadow({ mode: 'open' }).setHTMLUnsafe(markup), CONTROLS);
  await bothCanUse(page);
});

test('so are those in a modal dialog, while the same ones behind it are inert', async (t) => {
  const page = await show(t, `<input aria-label="Name"><button>Send</button><dialog id="box">${CONTROLS}</dialog>`);
  await page.evaluate('box.showModal()');
  await page.evaluate(start);
  await bothCanUse(page, page.locator('dialog'));
});

test('so are those in a frame of the same origin', async (t) => {
  const page = await show(t, '');
  await page.evaluate(addFrame, ['/inner']);
  await page.evaluate(start);
  await bothCanUse(page, page.frameLocator('iframe'));
});

test('so are those in a frame that comes later, and then goes to another document', async (t) => {
  const page = await show(t, '');
  await page.evaluate(start);
  await page.evaluate(addFrame, ['/empty']);
  await page.evaluate(addFrame, ['/inner']);
  await bothCanUse(page, page.frameLocator('iframe'));
});

test('so are those that a script writes into a frame', async (t) => {
  const page = await show(t, '');
  await page.evaluate(start);
  await page.evaluate(addFrame, [undefined, CONTROLS]);
  await bothCanUse(page, page.frameLocator('iframe'));
});

test('the driver goes on from a frame to the page, and from one that has gone', async (t) => {
  const page = await show(t, '<a href="#">Out</a>');
  await page.evaluate(addFrame, ['/inner']);
  await page.evaluate(() => app.run({ inner: app.bound('button'), outer: app.bound('a') }));
  await page.evaluate(async () => {
    for (const name of ['outer', 'inner', 'outer', 'inner']) await app.act(name);
    document.querySelector('iframe').remove();
    location.hash = 'before';
    await app.act('outer');
  });
  await gives(page, '[app.rows().length, location.hash]', [5, '']);
});

test('a frame of another origin is left alone', async (t) => {
  const page = await show(t, '<iframe sandbox="allow-scripts" src="/inner"></iframe>');
  await page.evaluate(start);
  await page.frameLocator('iframe').locator('button').click();
  await gives(page, '[app.rows(), app.watch.coverage({ probe: true }).edges[1].matches]', [[], 0]);
});

test("a shadow root that is the root has its document's timers", async (t) => {
  const page = await show(t, shadow(CONTROLS));
  await page.evaluate(() => {
    const root = document.querySelector('div').shadowRoot;
    app.start({ name: app.bound('input', 'type') }, { watch: { root, cadence: { debounceMs: 1 } } });
  });
  await type(page, 'input', 'A');
  await gives(page, 'app.until(() => app.rows().length).then(app.rows)', ['user home.name']);
});

test('stopping removes every listener and observer, from frames and shadow roots too', async (t) => {
  const page = await show(t, shadow(CONTROLS));
  await page.evaluate(addFrame, ['/empty']);
  const devtools = await page.context().newCDPSession(page);
  const listeners = async () => {
    let count = 0;
    for (const expression of ['window', 'document', 'navigation', 'document.querySelector("div").shadowRoot']) {
      const { result } = await devtools.send('Runtime.evaluate', { expression });
      count += (await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners.length;
    }
    return count;
  };
  await page.locator('input').hover();
  const before = await listeners();
  await page.evaluate(() => app.run({ go: app.bound('button') }, { root: { pageState: { n: { count: { selector: 'p' } } } } }));
  await click(page, 'button');
  assert.ok((await listeners()) > before);
  await page.evaluate('app.watch.stop(), app.driver.stop()');
  assert.equal(await listeners(), before);
});
