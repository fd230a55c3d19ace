import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();
const P = { selector: 'p' };
const BOX = { role: 'checkbox' };

/** A check that fails is a refusal only if the page shows nothing new. Either way the settlement says that it failed. */
async function assertFails(page, setUp, reason) {
  assert.equal(await page.evaluate(attempt, setUp), reason);
  await gives(page, 'app.settlement.verifyHeld', false);
}

/** Runs in the page. An agent clicks a button that turns `before` into `after`, and goes to `address`. */
function attempt([verifyPage, before, after, payload, address]) {
  app.clear();
  document.body.innerHTML = `<button id="go">Go</button><main>${before}</main>`;
  go.onclick = () => {
    document.querySelector('main').innerHTML = after;
    if (address) history.pushState(null, '', address);
  };
  app.run({ go: app.bound('#go', 'click', { verifyPage, verifyWithinMs: 0 }) });
  return app.act('go', payload);
}

// Each is a check, the page before, a page after on which it holds, one on which it does not, and a payload.
const CHECKS = {
  'a target is present by default': [{ target: P }, '', '<p hidden></p>', ''],
  absent: [{ target: P, is: 'absent' }, '<p>', '', '<p>'],
  visible: [{ target: P, is: 'visible' }, '', '<p style="opacity:0">a', '<p hidden>a'],
  enabled: [{ target: BOX, is: 'enabled' }, '', '<input type="checkbox">', '<fieldset disabled><input type="checkbox">'],
  checked: [{ target: BOX, is: 'checked' }, '', '<b role="checkbox" aria-checked="true">', '<input type="checkbox">'],
  unchecked: [{ target: BOX, is: 'unchecked' }, '', '<input type="checkbox">', ''],
  text: [{ target: P, text: 'was  saved' }, '', '<p>a<p>It was\n<b>saved</b>.', '<p>It was <b hidden>saved</b>'],
  'text that is folded away': [{ target: { selector: 'details' }, text: 'Paid' }, '', '<details open>Paid', '<details>Paid<summary>More'],
  textIs: [{ target: P, textIs: 'Saved' }, '', '<p> Saved ', '<p>Saved!'],
  'the text of a field': [
    { target: { selector: 'input' }, textIs: 'tea' },
    '',
    '<input value="tea">',
    '<input type="password" value="tea">',
  ],
  'a count': [{ target: P, count: { gte: 2 } }, '', '<p><p>', '<p>'],
  'a count of none': [{ target: P, count: { eq: 0 } }, '<p>', '', '<p>'],
  more: [{ target: P, count: 'more' }, '<p>', '<p><p>', '<p>b'],
  fewer: [{ target: P, count: 'fewer' }, '<p>', '', '<p>'],
  changed: [{ target: P, changed: true }, '<p>a', '<p>b', '<p><b>a</b>'],
  'a list': [[{ target: P }, { target: BOX }], '', '<p><input type="checkbox">', '<p>'],
  'the payload': [{ target: P, textIs: 'Hi $payload' }, '', '<p>Hi Ada', '<p>Hi $payload', { value: 'Ada' }],
  'a field of the payload': [{ target: P, text: '$payload.n cups' }, '', '<p>3 cups', '<p>4 cups', { n: 3 }],
  'a payload that looks like a pattern': [{ target: P, textIs: '$payload' }, '', '<p>.* $instance $&', '<p>a', '.* $instance $&'],
};

const LOOK_UNCHANGED = [
  'a target is present by default',
  'absent',
  'visible',
  'unchecked',
  'a count',
  'a count of none',
  'fewer',
  'a list',
];

describe('a check tells a page on which it holds from one on which it does not', () => {
  for (const [name, [check, before, good, bad, payload]] of Object.entries(CHECKS)) {
    test(name, async (t) => {
      const page = await show(t, '');
      assert.equal(await page.evaluate(attempt, [check, before, good, payload]), 'verified');
      await assertFails(page, [check, before, bad, payload], LOOK_UNCHANGED.includes(name) ? 'VERIFY_FAILED' : 'NOT_SEEN');
    });
  }

  for (const [check, payload, good, bad] of [
    [{ route: '/orders/:id' }, undefined, '/orders/7?x=1', '/orders'],
    [{ route: '/tags/$payload' }, 'a/b c', '/tags/a%2Fb%20c', '/tags/a/b%20c'],
    [{ route: '/tags/$payload' }, ':any', '/tags/:any', '/tags/other'],
    [{ route: '#/done' }, undefined, '/list#/done', '/done'],
    [{ query: { q: '$payload' } }, 'a&b c', '/?q=a%26b+c', '/?q=a&b+c'],
  ]) {
    test(`the address, at ${good}`, async (t) => {
      const page = await show(t, '');
      assert.equal(await page.evaluate(attempt, [check, '', '', payload, good]), 'verified');
      await assertFails(page, [check, '', '', payload, bad], 'NOT_SEEN');
    });
  }
});

test('a blank value never holds, and one that the fire lacks leaves it unverified', async (t) => {
  const page = await show(t, '');
  const check = { target: P, text: '$payload' };
  await assertFails(page, [check, '', '<p>a b', ' '], 'NOT_SEEN');
  assert.equal(await page.evaluate(attempt, [check, '', '<p>a b']), 'performed');
  await gives(page, 'app.settlement.verifyHeld', 'unevaluable');
});

test("a failure names the check, and has none of the page's text", async (t) => {
  const page = await show(t, '');
  await page.evaluate(attempt, [[{ target: P }, { target: P, text: 'Saved' }], '', '<p>hunter']);
  const error = await page.evaluate('JSON.stringify(app.settlement.error)');
  assert.match(error, /verifyPage\[1\]/);
  assert.doesNotMatch(error, /hunter|verifyPage\[0\]/);
});

test('with verify beside it, both must hold', async (t) => {
  const page = await show(t, `<button onclick="app.render('a')">Go</button>`);
  await page.evaluate(() => {
    const both = (holds, selector) => app.bound('button', 'click', { verify: () => holds, verifyPage: { target: { selector } } });
    app.run({ a: both(true, 'p'), b: both(false, 'p'), c: both(true, 'q') }, { drive: { verifyWithinMs: 0 } });
  });
  await gives(page, "Promise.all(['a', 'b', 'c'].map((name) => app.act(name)))", ['verified', 'NOT_SEEN', 'NOT_SEEN']);
});

test("a handler's fire is checked on a watched page, and is unverified with none", async (t) => {
  const page = await show(t, '');
  await page.evaluate(() => {
    app.start({ go: { does: 'Go', verifyPage: { target: { selector: 'p' }, count: 'more' } } });
    app.session.registerActions('home', { handlers: { go: () => void setTimeout(app.render, 10, 'Done') } });
  });
  await gives(page, "app.act('go')", 'verified');
  await gives(page, "(app.watch.stop(), app.act('go').then(() => app.settlement.verifyHeld))", 'unevaluable');
});

describe('a faulty map is an error that names the action and the field', () => {
  /** Runs in the page. */
  async function messageFor(home) {
    try {
      app.run(undefined, { home });
      await Footfall.audit?.(app.session);
    } catch ({ name, message }) {
      return `${name}: ${message}`;
    }
  }
  const BAD = { selector: 'li >' };
  const bound = (binding) => ({ binding: { kind: 'element', locator: P, actuation: 'click', ...binding } });

  for (const [field, action] of [
    ['binding.locator.selector', bound({ locator: BAD })],
    ['binding.locator.within.selector', bound({ locator: { role: 'button', within: { selector: 'a:has-text("x")' } } })],
    ['binding.opener.locator.selector', bound({ opener: { locator: BAD } })],
    ['binding.fields.town.selector', bound({ fields: { town: BAD } })],
    ['rejectedWhen.selector', { rejectedWhen: BAD }],
    ['verifyPage[1].target.selector', { verifyPage: [{ target: P }, { target: BAD }] }],
    ['verifyPage', { verifyPage: {} }],
    ['verifyPage', { verifyPage: [] }],
    ['verifyPage.target', { verifyPage: { target: {} } }],
    ['verifyPage.is', { verifyPage: { target: P, is: 'shiny' } }],
    ['verifyPage.text', { verifyPage: { text: 'Saved' } }],
    ['verifyPage.txet', { verifyPage: { target: P, txet: 'Saved' } }],
    ['verifyPage.count', { verifyPage: { target: P, count: 'many' } }],
    ['verifyPage.count', { verifyPage: { target: P, count: 'more', is: 'absent' } }],
    ['verifyPage.count', { verifyPage: { target: P, count: { gte: 1 }, is: 'absent' } }],
    ['verifyPage.inRow', { verifyPage: { target: P, inRow: true } }],
  ]) {
    test(`${field} in ${JSON.stringify(Object.values(action)[0]).slice(-50)}`, async (t) => {
      const page = await show(t, '');
      const message = await page.evaluate(messageFor, { actions: { save: { does: 'Save', ...action } } });
      assert.match(message, /^GraphValidationError: .*"home\.save"/);
      assert.ok(message.includes(`"${field}"`), message);
    });
  }

  test("or the container, for its rows' selector", async (t) => {
    const page = await show(t, '');
    const list = { repeats: true, rows: { selector: 'li', key: { text: '[' } } };
    assert.match(await page.evaluate(messageFor, { areas: { list } }), /"home\.list".*"rows\.key/);
  });
});

describe('readings', () => {
  test('of each kind become state, fresh at each look, and none reads a secret', async (t) => {
    const page = await show(
      t,
      '<p>One</p><p hidden>Two</p><p> Three </p><input type="checkbox"><input id="town"><input id="pass" type="password" value="x">',
    );
    await page.evaluate(() => {
      const [p, pass] = [{ selector: 'p' }, { selector: '#pass' }];
      const kinds = { count: p, present: p, text: p, texts: p, checked: { role: 'checkbox' }, value: { selector: '#town' } };
      const pageState = Object.fromEntries(Object.entries(kinds).map(([kind, locator]) => [kind, { [kind]: locator }]));
      app.run({}, { root: { pageState: { ...pageState, pass: { value: pass }, passText: { text: pass } } } });
      town.value = 'Paris';
      app.session.available();
    });
    const read = { count: 3, present: true, text: 'One', texts: ['One', 'Three'], checked: false, value: 'Paris' };
    await gives(page, 'app.session.state()', { ...read, pass: null, passText: null });
  });

  test('decide a guard at the very moment of a fire or a gesture', async (t) => {
    const page = await show(t, '<button>Go</button>');
    await page.evaluate(() => {
      app.run(
        { go: app.bound('button', 'click', { when: { n: { gt: 0 } } }) },
        { root: { pageState: { n: { count: { selector: 'p' } } } } },
      );
    });
    await gives(page, "app.act('go')", 'GUARD_FAILED');
    await page.evaluate(() => (document.querySelector('button').onclick = ({ target }) => target.append('!')));
    await gives(page, "(app.render('a'), app.act('go'))", 'performed');
    await page.evaluate(() => (document.querySelector('button').onclick = () => document.querySelector('p').remove()));
    await click(page, 'button');
    await gives(page, 'app.look(() => [app.rows(), app.offered()])', [['agent home.go', 'user home.go'], []]);
  });

  test('are credited to the fire that writes them, and otherwise are a push', async (t) => {
    const page = await show(t, `<button onclick="app.render('a'); field.value += 'x'">Go</button><input id="field">`);
    await page.evaluate(() => {
      const pageState = { n: { count: { selector: 'p' } }, words: { value: { selector: 'input' } } };
      app.run({ go: app.bound('button', 'click', { writes: ['n'], verify: { n: { gt: 0 } } }) }, { root: { pageState } });
      app.writers = () => {
        app.session.available();
        const causeOf = (id) => app.session.transitions().find((row) => row.id === id).cause;
        const changes = app.session.commitLog().slice(app.seen);
        app.seen = app.session.commitLog().length;
        return changes
          .flatMap(({ runtimeStageId, overwrite }) =>
            Object.keys(overwrite).map((key) => `${key} ${causeOf(runtimeStageId).stimulus ?? causeOf(runtimeStageId).principal}`),
          )
          .sort();
      };
      app.seen = 0;
      return app.look(app.writers);
    });
    await gives(page, "app.act('go').then((result) => [result, app.writers()])", ['verified', ['n agent', 'words push']]);
    await click(page, 'button');
    await gives(page, 'app.settled(1).then(({ verifyHeld }) => [verifyHeld, app.writers()])', [true, ['n user', 'words push']]);
    await type(page, 'input', 'y');
    await gives(page, 'app.look(app.writers)', ['words push']);
  });

  test("never close a fire that waits for the app's own report", async (t) => {
    const page = await show(t, '');
    await page.evaluate(() => {
      const options = { root: { pageState: { n: { count: { selector: 'p' } } } }, session: { state: {} } };
      app.run({ go: { does: 'Go', writes: ['cart'] } }, options);
      app.session.fire('home.go', { source: 'user', invoke: false });
      app.render('a');
    });
    await gives(page, 'app.until(() => app.session.state().n === 1).then(() => app.isOpen())', true);
  });
});
