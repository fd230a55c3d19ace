// What a page says has changed since a mark.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { html, useChromium } from '../support/pages.mjs';

const { open } = useChromium();
let bundle;

before(async () => {
  const entry = fileURLToPath(new URL('../../src/dom/page.ts', import.meta.url));
  bundle = (await build({ entryPoints: [entry], bundle: true, globalName: 'Dom', write: false })).outputFiles[0].text;
});

const HELPERS = `
  const emit = ({ signal }) => { if (signal?.kind === 'loading') globalThis.loading = signal; };
  const page = new Dom.Page({ emit, late: false });
  page.handle({ type: 'join', member: 1, role: 'drive' });
  globalThis.ask = (query) => {
    let result;
    page.handle({ type: 'read', id: 1, member: 1, queries: [{ scope: [], limit: 1, ...query }] }, ({ answer }) => { [result] = answer.results; });
    return result;
  };
  globalThis.$ = (css) => document.querySelector(css);
  globalThis.add = (markup) => document.body.insertAdjacentHTML('beforeend', markup);
  globalThis.mark = () => { globalThis.since = ask({ want: { mark: true } }).mark; };
  globalThis.changes = () => ask({ want: { changes: true }, since: globalThis.since }).scene;
  globalThis.isFresh = (selector) => ask({ find: { selector }, want: { fresh: true } }).found[0].touched > since;`;

async function show(t, body) {
  const { page } = await open(t, { '/': html(body), '/stay': { status: 204 } });
  await page.evaluate(`${bundle};${HELPERS};0`);
  return { page, after: (script) => page.evaluate(`mark(); ${script}; changes()`) };
}

test('text, controls and the address are changes, and looks and clocks are not', async (t) => {
  const { after } = await show(
    t,
    `<style>.off{display:none}</style><p id=p>One</p><div id=d class=off>More</div><button id=b>Go</button><input id=i>
    <span id=c>10:00:00</span><x-y id=h></x-y><iframe srcdoc="<p>In</p>"></iframe><script>h.attachShadow({mode:'open'}).innerHTML='<b>A</b>'</script>`,
  );
  for (const [script, changed] of [
    ['b.append(document.createElement("span")); b.className = "pressed"; b.focus()', false],
    ['p.outerHTML = p.outerHTML', false],
    ['c.textContent = "10:00:07"', false],
    ['add("<div role=tooltip>Tip</div><div data-footfall-ui>Ours</div>")', false],
    ['d.textContent = "Unseen"', false],
    ['d.className = ""', true],
    ['d.style.visibility = "hidden"', true],
    ['p.textContent = "Two"', true],
    ['i.value = "x"', true],
    ['b.ariaExpanded = "true"', true],
    ['h.shadowRoot.firstChild.textContent = "B"', true],
    ['frames[0].document.body.append("side")', true],
    ['history.pushState(0, "", "/next")', true],
  ]) {
    assert.equal((await after(script)).changed, changed, script);
  }
});

test('what changes when the page is left alone is left out', async (t) => {
  const { page, after } = await show(
    t,
    '<p id=p>0</p><p id=q>Still</p><script>n = 0; setInterval(() => p.textContent = ++n, 100)</script>',
  );
  await page.waitForFunction('n > 8');
  assert.equal((await after('p.textContent = "next"')).changed, false);
  assert.equal((await after('q.textContent = "Moved"')).changed, true);
});

test('an edit that is the gesture is a change', async (t) => {
  const { page } = await show(t, '<input id=i type=checkbox>');
  await page.evaluate('addEventListener("change", mark, true)');
  await page.click('#i');
  assert.equal(await page.evaluate('changes().changed'), true);
});

test('an edit that ended just before a mark is no change', async (t) => {
  const { page } = await show(t, '<input id=i>');
  const script = 'i.value = "x"; i.dispatchEvent(new Event("input", { bubbles: true })); mark(); changes().changed';
  assert.equal(await page.evaluate(script), false);
});

test('messages are new ones, even if they have gone', async (t) => {
  const { page, after } = await show(t, '<div role=status></div><div id=old class=success>Saved</div>');
  const texts = ({ messages }) => messages.map(({ text }) => text);
  assert.deepEqual(texts(await page.evaluate('changes()')), ['Saved']);
  assert.deepEqual(texts(await after('add("<button class=btn-success>Go</button>")')), []);
  assert.equal(await page.evaluate('isFresh("#old")'), false);
  assert.deepEqual(texts(await after('old.textContent = "Saved"')), ['Saved']);
  assert.equal(await page.evaluate('isFresh("#old")'), true);
  const { messages } = await after('add("<div id=e role=alert style=color:#d32f2f>Too weak</div>"); changes(); e.remove()');
  assert.deepEqual(messages, [{ text: 'Too weak', alert: true, marks: 'red', gone: true, tick: messages[0].tick }]);
});

test('an Undo, a spinner and a sign-in form count when they come up', async (t) => {
  const { after } = await show(t, '<button>Undo</button>');
  const signs = async (markup) => {
    const scene = await after(`add(${JSON.stringify(markup)})`);
    return ['undo', 'busy', 'signIn'].filter((sign) => scene[sign]);
  };
  assert.deepEqual(await signs('<div role=alert>Deleted <button>Undo</button></div>'), ['undo']);
  assert.deepEqual(await signs('<div role=progressbar></div>'), ['busy']);
  assert.deepEqual(await signs('<form><input name=u><input type=password><button>Create user</button></form>'), []);
  assert.deepEqual(await signs('<form><input name=u><input type=password><button>Log in</button></form>'), ['signIn']);
});

test('a submit says whether its form was kept, and which fields are invalid', async (t) => {
  const { page, after } = await show(
    t,
    '<form id=f onsubmit="this.reset(); return false"><input name=a aria-label=Title required><button id=b>Go</button></form>',
  );
  const blocked = await after('b.click()');
  assert.deepEqual([blocked.submitted, blocked.formKept, blocked.invalid[0].name], [true, true, 'Title']);
  await page.evaluate("location.assign('/stay')");
  await page.waitForFunction('globalThis.loading');
  assert.equal(await page.evaluate('loading.submission.form'), 'a');
  await page.fill('input', 'x');
  const sent = await after('b.click()');
  assert.deepEqual([sent.formKept, sent.changed, sent.changedOutsideForm, sent.invalid], [false, true, false, []]);
});
