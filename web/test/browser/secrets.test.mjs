// Plants secrets in fields, echoed text and addresses, and searches all that leaves the page or is stored.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useExtension } from '../support/extension.mjs';
import { html, useChromium } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';

const { open } = useChromium();
const { asExtension, openSite, pair } = useExtension();

const PLANTED = {
  password: 'plum/Otter 91',
  apiKey: 'walrus-in-a-teacup',
  card: '4242424242424242',
  agentsCard: '5555555555554444',
  rowCard: '378282246310005',
  query: 'lilacquery',
  path: 'q7Zk2vR9xT4bN8mW1cY6pL3sD5fH0jGa',
};
const TRACES = /plum|otter|walrus|4242.?4242|5555.?5555|3782822|lilac|q7Zk2/i;
const ADDRESS = `/?token=${PLANTED.query}&page=2#${PLANTED.path}`;

const click = (name, more) => ({ kind: 'element', locator: { role: 'button', name }, actuation: 'click', ...more });
const MAP = {
  id: 'vault',
  pages: {
    home: {
      route: '/',
      shows: { echo: { text: { selector: '#echo' } } },
      areas: {
        cards: {
          repeats: true,
          rows: { selector: 'li', key: { text: 'b' } },
          actions: {
            use: { does: 'Use a card', binding: click('Use'), verifyPage: { target: { selector: 'i' }, inRow: true, changed: true } },
          },
        },
      },
      actions: {
        save: {
          does: 'Save',
          binding: click('Save', { fields: { api: { name: 'API key' }, note: { name: 'Note' } } }),
          verifyPage: { target: { selector: '#echo' }, text: 'in-a-tea' },
        },
        pay: { does: 'Pay', confirm: true, binding: click('Pay') },
        keep: { does: 'Keep a note', confirm: true, binding: click('Keep', { fields: { note: { name: 'Note' } } }) },
        next: { does: 'Go on', binding: click('Next'), goTo: 'next' },
      },
    },
    next: { route: '/next', shows: { echo: { text: { selector: 'p' } } } },
  },
};

const pages = (tag = '') => ({
  '/map.json': JSON.stringify(MAP),
  '/': html(`${tag}<form id="f" onsubmit="return false">
      <label>Password <input id="pw" type="password"></label> <label>API key <input id="a"></label> <label>Note <input id="n"></label>
      <label>Number <input id="c"></label> <label>CVV <input id="v"></label>
      <button type="button" onclick="save()">Save</button> <button type="button">Pay</button> <button type="button">Keep</button>
    </form>
    <p id="echo" role="status"></p> <button onclick="location = '/next'">Next</button>
    <ul onclick="event.target.previousSibling.append('*')"><li><b>${PLANTED.rowCard}</b><i></i><button>Use</button></ul>
    <script>
      document.title = location.href;
      async function save() {
        const said = [pw.value, encodeURIComponent(pw.value), a.value, n.value, c.value.replace(/..../g, '$& '), 'CVV ' + v.value];
        f.reset();
        await fetch('/hook/${PLANTED.path}', { method: 'POST' });
        echo.textContent = 'Order 737 kept: ' + said.join(', ');
      }
    </script>`),
  [`/hook/${PLANTED.path}`]: 'ok',
  '/next': html(`${tag}<p>You chose ${PLANTED.password}.</p>`),
  [`/reset/${PLANTED.path}`]: html(tag),
});

/** `call` makes a tool call. `gather` gives whatever else has left the page. */
async function plantAndSearch(page, call, gather) {
  const log = [];
  const ask = async (name, args) => {
    const answer = await call(name, args);
    log.push(JSON.stringify(answer));
    return answer;
  };
  const search = async () => assert.doesNotMatch(log.join('\n') + JSON.stringify(await gather()), TRACES);
  const act = async (action, more) => {
    const first = await ask('do_action', { action, ...more });
    if (first.effectStatus !== 'pending') return first;
    const again = () => ask('did_it_work', { transitionId: first.transitionId });
    return eventually(again, ({ effectStatus }) => effectStatus && effectStatus !== 'pending');
  };
  const sees = (pattern) =>
    eventually(
      async () => JSON.stringify(await ask('whats_here')),
      (text) => pattern.test(text),
    );

  await page.goto(new URL(ADDRESS, page.url()).href);
  const [row] = /\[REDACTED-\d+\]/.exec(await sees(/REDACTED-/));
  assert.equal((await act('use', { instance: row })).effectStatus, 'performed');
  await page.locator('#pw').pressSequentially(PLANTED.password);
  await page.fill('#c', PLANTED.card);
  await page.fill('#v', '737');
  await page.locator('#v').blur();
  await ask('do_action', { action: 'pay' });
  assert.match(log.at(-1), /token=\[REDACTED\]&page=2/);
  const decline = page.getByRole('button', { name: 'Decline' });
  if (await page.locator('[data-footfall-ui]').count()) await decline.click();
  const saved = await act('save', { input: { api: PLANTED.apiKey, note: PLANTED.agentsCard } });
  assert.equal(saved.effectStatus, 'performed', JSON.stringify(saved));
  await sees(/Order 737 kept: (\[REDACTED\] ?, ){5}CVV \[REDACTED\]/);
  assert.equal((await ask('do_action', { action: 'keep', input: { note: `Use ${PLANTED.agentsCard}` } })).judgment, 'needs-confirm');
  await search();
  if (await page.locator('[data-footfall-ui]').count()) await decline.click();

  await page.getByRole('button', { name: 'Next' }).click();
  await page.waitForURL('**/next');
  await sees(/You chose \[REDACTED\]\./);
  await page.goto(new URL(`/reset/${PLANTED.path}?code=${PLANTED.query}`, page.url()).href);
  await sees(/reset\/\[REDACTED-/);
  await search();
}

const TAG = '<script src="/dist/footfall.js" data-map="/map.json"></script>';
const callIn = (page) => (name, args) =>
  page.evaluate(async ([name, args]) => (await Footfall.ready).port.call(`vault_${name}`, args ?? {}), [name, args]);

test('with the tag, no secret is in an answer, a store, an export or telemetry', async (t) => {
  const { page } = await open(t, pages(TAG));
  await page.addInitScript(() => {
    window.heard = [];
    window.exporting = new Promise((loaded) => addEventListener('DOMContentLoaded', loaded)).then(async () => {
      const [{ session }, { exportToOpenTelemetry }] = await Promise.all([Footfall.ready, import('/dist/otel.js')]);
      exportToOpenTelemetry(session, { emit: (record) => heard.push(record) });
    });
  });
  const gather = () =>
    page.evaluate(async () => {
      const { session } = await Footfall.ready;
      return [
        { ...sessionStorage },
        { ...localStorage },
        session.snapshot(),
        session.transitions(),
        session.confirms(),
        session.gaps(),
        heard,
      ];
    });
  let records = 0;
  const call = async (name, args) => {
    records += await page.evaluate('exporting.then(() => heard.length)');
    return callIn(page)(name, args);
  };
  await plantAndSearch(page, call, gather);
  assert.ok(records > 0, 'there was telemetry to search');
});

test('with the extension, no secret is in an answer, a list of tabs or a store', async (t) => {
  const site = await openSite(t, pages(), MAP);
  const { call } = await pair(t);
  const gather = async () => [
    await call('list_tabs'),
    await site.ask({ ask: 'asks' }),
    await site.fires(),
    await asExtension(() => Promise.all([chrome.storage.session.get(null), chrome.storage.local.get(null)])),
    await site.page.evaluate(() => ({ ...sessionStorage })),
  ];
  await plantAndSearch(site.page, call, gather);
});

test('a yes is bound to what is masked', async (t) => {
  const { page } = await open(t, pages(TAG));
  const pay = () => callIn(page)('do_action', { action: 'pay', confirm: true });
  for (const [before, after] of [
    ['history.replaceState(null, "", "?token=a")', 'history.replaceState(null, "", "?token=b")'],
    [`c.value = "${PLANTED.card}"`, `c.value = "${PLANTED.agentsCard}"`],
  ]) {
    await page.evaluate(before);
    await pay();
    await page.getByRole('button', { name: 'Approve' }).last().click();
    await page.evaluate(after);
    assert.equal((await pay()).ok, false, after);
  }
});
