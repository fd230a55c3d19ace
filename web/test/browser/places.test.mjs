import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();

describe('routes', () => {
  /** Runs in the page. */
  function follow([routes, address]) {
    history.replaceState(null, '', address);
    const pages = Object.fromEntries(Object.entries(routes).map(([id, route]) => [id, { route }]));
    app.run({}, { pages, watch: { watchLocation: 'routes' } });
    app.comesTo = (node) => app.until(() => app.session.node === node).then(() => app.session.node);
  }

  test('are followed from the start, and through pushState, back and forward, in the name of nobody', async (t) => {
    const page = await show(t, '');
    await page.evaluate(follow, [{ list: '/orders', order: '/orders/:id', fresh: '/orders/new' }, '/orders/?page=2']);
    assert.equal(await page.evaluate('app.look(() => app.session.node)'), 'list');
    await gives(page, "(history.pushState(null, '', '/orders/7'), app.comesTo('order'))", 'order');
    await gives(page, "(history.pushState(null, '', '/orders/new'), app.comesTo('fresh'))", 'fresh');
    await gives(page, "(history.back(), app.comesTo('order'))", 'order');
    await gives(page, "(history.forward(), app.comesTo('fresh'))", 'fresh');
    await gives(page, "(history.pushState(null, '', '/lost%'), app.comesTo('/lost%'))", '/lost%');
    await gives(page, '[...new Set(app.session.transitions().map(({ cause }) => cause.principal))]', ['system']);
  });

  test('in the fragment come before paths, and an empty fragment is the first', async (t) => {
    const page = await show(t, '<a href="#/done?sort=age">Done</a>');
    await page.evaluate(follow, [{ path: '/app', all: '#/', done: '#/done' }, '/app']);
    assert.equal(await page.evaluate('app.look(() => app.session.node)'), 'all');
    await click(page, 'a');
    await gives(page, "app.comesTo('done')", 'done');
  });

  test('may have optional segments, a star and query values, and the most specific wins', async (t) => {
    const page = await show(t, '');
    const routes = {
      lost: '/*',
      ticket: '/:lang?/t/:id',
      fresh: '/:lang?/t/new',
      wiki: '/w',
      edit: '/w?do=edit&id=:page',
      tab: '#/a?tab=b c',
    };
    await page.evaluate(follow, [routes, '/']);
    const addresses = {
      ticket: '/t/7',
      fresh: '/de/t/new',
      edit: '/w?id=a&do=edit',
      wiki: '/w?do=edit',
      tab: '/#/a?tab=b+c',
      lost: '/x/y',
    };
    for (const [id, address] of Object.entries(addresses)) {
      await gives(page, `(history.pushState(null, '', '${address}'), app.comesTo('${id}'))`, id);
    }
  });

  test('are filled in from the input of a goTo, which stays text', async (t) => {
    const page = await show(t, '');
    await page.evaluate(() => {
      const pages = { note: { route: '/notes/:id?tab=:tab?', instance: 'id' } };
      const actions = { open: { does: 'Open', goTo: 'note', input: { type: 'object' } }, bare: { does: 'Open', goTo: 'note' } };
      const navigate = (href) => history.pushState(null, '', href);
      app.run(actions, { home: { route: '/' }, pages, session: { navigate }, watch: { watchLocation: 'routes' } });
    });
    await gives(page, "app.act('bare', { id: 1 })", 'NOT_MATERIALIZED');
    for (const input of ['{}', "{ id: '..' }", '{ id: [1] }']) await gives(page, `app.act('open', ${input})`, 'PAYLOAD_UNUSABLE');
    await gives(page, "app.act('open', { id: '../a?b#c', tab: 'x&y=z' })", 'performed');
    await gives(page, '[app.session.node, location.pathname, location.search]', ['note', '/notes/..%2Fa%3Fb%23c', '?tab=x%26y%3Dz']);
  });

  test('are not followed if no page has one', async (t) => {
    const page = await show(t, '');
    await page.evaluate(follow, [{}, '/a']);
    await gives(page, "(history.pushState(null, '', '/b'), app.offered(), app.session.node)", 'home');
  });
});

describe('a container with an element', () => {
  const BODY = `<main id="main"><button>Save</button></main>
    <div id="box" role="dialog" aria-label="Edit" hidden><button onclick="this.textContent = 'Saved'">Save</button></div>`;
  /** Runs in the page. */
  function start() {
    const actions = { save: app.control('Save') };
    const modals = { edit: { element: { role: 'dialog', name: 'Edit' }, actions } };
    app.run({}, { home: { areas: { main: { element: { selector: 'main' }, actions } }, modals } });
  }

  test('is visible while that is rendered, even if it is hidden from assistive technology', async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(start);
    await gives(page, "(main.ariaHidden = 'true', app.look(app.offered))", ['home.main.save']);
    await gives(page, "(main.style.display = 'contents', app.look(app.offered))", ['home.main.save']);
    await gives(page, '(main.style.display = "none", app.look(app.offered))', []);
    await gives(page, "(box.hidden = false, box.ariaHidden = 'true', app.look(app.offered))", ['home.edit.save']);
  });

  test('has its bindings looked up inside it', async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(start);
    await click(page, 'main button');
    await page.evaluate('box.hidden = false');
    await gives(page, "app.act('edit.save').then(() => [main.textContent, box.textContent])", ['Save', 'Saved']);
    await page.evaluate("box.firstChild.textContent = 'Save'");
    await click(page, '#box button');
    await gives(page, 'app.rows()', ['user home.main.save', 'agent home.edit.save', 'user home.edit.save']);
  });
});

describe('rows', () => {
  const DROP = '<button onclick="(this.getRootNode().host ?? this.closest(\'.row\')).remove()">Drop</button>';
  /** Runs in the page. */
  function start(key) {
    const drop = app.control('Drop', { verifyPage: { target: { role: 'button' }, inRow: true, changed: true } });
    const rename = app.bound('input', 'type', { binding: { capture: true } });
    app.run({}, { home: { areas: { list: { repeats: true, rows: { selector: '.row', key }, actions: { drop, rename } } } } });
    app.keys = () => app.session.available().edges[0].instances;
  }

  const KEYS = ['a"] , *', "it's (1) \\", '$payload *'];
  const attribute = (text) => `"${text.replaceAll('"', '&quot;')}"`;
  for (const [by, key, row] of [
    ['text', { text: 'b' }, (text) => `<li class="row"><b>\n ${text}<i hidden>new</i></b>${DROP}</li>`],
    ['an attribute', { attribute: 'data-id' }, (text) => `<li class="row" data-id=${attribute(text)}>${DROP}</li>`],
    ["a part's attribute", { attribute: 'title', selector: 'a' }, (text) => `<li class="row"><a title=${attribute(text)}></a>${DROP}</li>`],
    [
      'text in a shadow root',
      { text: 'b' },
      (text) => `<p class="row"><template shadowrootmode="open"><b>${text}</b>${DROP}</template></p>`,
    ],
  ]) {
    test(`are known by ${by}, which is never read as a selector or a pattern`, async (t) => {
      const page = await show(t, `${KEYS.map(row).join('')}<div hidden>${row('unseen')}</div>`);
      await page.evaluate(start, key);
      await gives(page, '[app.keys(), app.session.available().edges[0].enumeration]', [KEYS, 'mounted-window']);
      assert.equal(await page.evaluate((key) => app.act('list.drop', undefined, key), KEYS[0]), 'verified');
      await gives(page, "app.act('list.drop', undefined, '*')", 'INSTANCE_UNKNOWN');
      await click(page, 'button >> nth=1');
      await gives(page, 'app.settled(1).then(({ verifyHeld }) => [verifyHeld, app.rows()[1]])', [true, `user home.list.drop[${KEYS[2]}]`]);
      await gives(page, 'app.keys()', [KEYS[1]]);
    });
  }

  test('keep a text key while a field in them has the focus', async (t) => {
    const page = await show(t, `<li class="row"><b>Tea</b><input oninput="this.previousSibling.textContent = this.value">${DROP}</li>`);
    await page.evaluate(start, { text: 'b' });
    await type(page, 'input', 'Rice');
    await gives(page, 'app.keys()', ['Tea']);
    await page.keyboard.press('Tab');
    await gives(page, 'app.look(() => [app.rows(), app.keys()])', [['user home.list.rename[Tea]'], ['Rice']]);
  });

  test('give their key to a check', async (t) => {
    const page = await show(t, `<li><b>Tea</b><button onclick="app.render('Dropped Tea')">Drop</button>`.repeat(2).replace('Tea', 'T*'));
    await page.evaluate(() => {
      const drop = app.control('Drop', { verifyPage: { target: { selector: 'p' }, textIs: 'Dropped $instance' }, verifyWithinMs: 0 });
      app.run({}, { home: { areas: { list: { repeats: true, rows: { selector: 'li', key: { text: 'b' } }, actions: { drop } } } } });
    });
    await gives(page, "Promise.all(['Tea', 'T*'].map((key) => app.act('list.drop', undefined, key)))", ['verified', 'NOT_SEEN']);
  });

  test('that share a key are not guessed between', async (t) => {
    const page = await show(t, `<li class="row"><b>Tea</b>${DROP}</li>`.repeat(2));
    await page.evaluate(start, { text: 'b' });
    await gives(page, "app.act('list.drop', undefined, 'Tea')", 'ELEMENT_AMBIGUOUS');
  });
});

describe('an opener', () => {
  // The one menu is drawn outside the rows.
  const row = (name) =>
    `<li><b>${name}</b><button onclick="app.opened.push(menu.dataset.row = '${name}'); menu.hidden = false">More</button></li>`;
  const BODY = `${row('Tea')}${row('Rice')}<div id="menu" role="menu" hidden>
    <p role="menuitem" onclick="app.archived.push(menu.dataset.row); menu.hidden = true">Archive</p></div>`;
  /** Runs in the page. */
  function start() {
    const archive = app.bound({ role: 'menuitem', name: 'Archive' }, 'click', { binding: { opener: { locator: { selector: 'button' } } } });
    app.run({}, { home: { areas: { list: { repeats: true, rows: { selector: 'li', key: { text: 'b' } }, actions: { archive } } } } });
    Object.assign(app, { opened: [], archived: [] });
  }

  test("is no row of a person's, but says which row their pick is for", async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(start);
    await click(page, 'button >> nth=1');
    await gives(page, '[app.rows(), app.reports]', [[], []]);
    await click(page, 'p');
    await type(page, 'button >> nth=0', '', 'Enter');
    await click(page, 'p');
    await gives(page, 'app.rows()', ['user home.list.archive[Rice]', 'user home.list.archive[Tea]']);
  });

  test('is performed by the driver, which then finds the control in the popup', async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(start);
    await gives(page, "app.act('list.archive', undefined, 'Rice').then(() => [app.opened, app.archived])", [['Rice'], ['Rice']]);
  });

  test('does not let the driver use a menu that is open for another row as if it were its own', async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(start);
    await click(page, 'button >> nth=0');
    await page.evaluate("app.act('list.archive', undefined, 'Rice')");
    await gives(page, "app.archived.includes('Tea')", false);
  });

  test('is left alone if the control is showing', async (t) => {
    const page = await show(t, '<details open><summary>More</summary><button onclick="this.id = \'used\'">Go</button></details>');
    await page.evaluate(() => app.run({ go: app.bound('button', 'click', { binding: { opener: { locator: { selector: 'summary' } } } }) }));
    await gives(page, "app.act('go').then(() => [used.id, used.parentNode.open])", ['used', true]);
    await gives(page, "(used.parentNode.open = false, used.id = '', app.act('go').then(() => used.id))", 'used');
  });
});

describe('a locator', () => {
  const BODY = `<nav aria-label="Top"><button class="a">Cart (2)</button></nav><button class="a">Cart (10)</button><button>Cart.*</button>
    <dialog open aria-label="Pay" style="position:static"><button>Cart</button></dialog>`;

  test('needs all its parts to match, and the probe counts what the sensor would take', async (t) => {
    const page = await show(t, BODY);
    for (const [locator, fitting] of [
      [{ role: 'button', nameMatches: 'Cart (*)' }, [0, 1]],
      [{ nameMatches: 'Cart.*' }, [2]],
      [{ role: 'button', name: 'Cart*' }, []],
      [{ selector: '.a', nameMatches: '*10*' }, [1]],
      [{ selector: '.a', role: 'link' }, []],
      [{ role: 'button', within: { role: 'navigation', name: 'Top' } }, [0]],
      [{ role: 'button', within: { role: 'dialog', name: 'Pay', within: { selector: 'body' } } }, [3]],
    ]) {
      const counted = await page.evaluate((locator) => {
        app.watch?.stop();
        app.start({ go: app.bound(locator) });
        return app.probe().then(({ edges }) => edges[0].matches);
      }, locator);
      const taken = [];
      for (const at of [0, 1, 2, 3]) {
        await click(page, `button >> nth=${at}`);
        if ((await page.evaluate('app.rest().then(() => app.rows().length)')) > taken.length) taken.push(at);
      }
      assert.deepEqual({ locator, counted, taken }, { locator, counted: fitting.length, taken: fitting });
    }
  });

  test('with a name alone finds a field that has no role', async (t) => {
    const page = await show(t, '<label>Password <input type="password"></label>');
    await page.evaluate(() => app.run({ set: app.bound({ name: 'Password' }, 'type') }));
    await gives(page, "app.act('set', 'b')", 'performed');
    await type(page, 'input', 'a', 'Tab');
    await gives(page, 'app.rows()', ['agent home.set', 'user home.set']);
  });

  test('of any sort is listed by the probe, and only when that is asked for', async (t) => {
    const page = await show(t, BODY);
    await page.evaluate(() => {
      const go = app.bound('.a', 'click', { verifyPage: { target: { selector: 'q' } } });
      const nav = { element: { selector: 'nav' }, actions: { go } };
      app.run({}, { home: { areas: { nav } }, root: { pageState: { n: { count: { role: 'button' } } } } });
    });
    await gives(page, "'locators' in app.watch.coverage()", false);
    await gives(page, 'app.probe().then(({ locators }) => locators)', [
      { owner: 'home.nav.go', field: 'binding.locator', matches: 1 },
      { owner: 'home.nav.go', field: 'verifyPage.target', matches: 0 },
      { owner: 'home.nav', field: 'element', matches: 1 },
      { field: 'pageState.n.count', matches: 4 },
    ]);
  });
});
