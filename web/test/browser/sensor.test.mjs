import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { elapse, useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

const rows = (page) => page.evaluate(() => app.rows());
const payloads = (page) => page.evaluate(() => app.payloads());
const reported = (page, kind) => page.evaluate((kind) => app.reported(kind), kind);
const kinds = (page) => page.evaluate(() => app.reports.map((report) => report.kind));

describe('matching by role and name', () => {
  test("a click inside a control is the person's use of it, and each click is a row", async (t) => {
    const page = await openApp(t, '<button><b>Save</b>\n   draft</button>');
    await page.evaluate(() => app.start({ save: app.control('Save draft') }));
    await page.click('b');
    await page.click('b');
    assert.deepEqual(await rows(page), ['user home.save', 'user home.save']);
    assert.deepEqual(await page.evaluate(() => app.fires()[0].attribution), {
      principal: 'user',
      basis: 'caller-asserted',
      certainty: 'observed',
    });
  });

  test('controls are named by their labels, and matched at their own moments', async (t) => {
    const page = await openApp(
      t,
      `<span id="caption">Help</span><a href="#help" aria-labelledby="caption">?</a>
       <div role="switch" aria-label="Dark mode">Off</div>
       <input type="button" value="Reset">
       <label><input type="checkbox"><span id="agree">I agree</span></label>
       <label for="size">Size</label><select id="size"><option>Small<option>Large</select>`,
    );
    await page.evaluate(() =>
      app.start({
        help: app.control('Help', { role: 'link' }),
        dark: app.control('Dark mode', { role: 'switch' }),
        reset: app.control('Reset'),
        agree: app.control('I agree', { role: 'checkbox' }),
        size: app.control('Size', { role: 'combobox', actuation: 'select' }),
      }),
    );
    for (const selector of ['a', '[role=switch]', '[type=button]', '#agree']) await page.click(selector);
    await page.press('select', 'ArrowDown');
    assert.deepEqual(await rows(page), ['user home.help', 'user home.dark', 'user home.reset', 'user home.agree', 'user home.size']);
  });

  test('Enter and Space on a button are one click each', async (t) => {
    const page = await openApp(t, '<button>Save</button>');
    await page.evaluate(() => app.start({ save: app.control('Save') }));
    for (const key of ['Enter', 'Space', 'a']) await page.press('button', key);
    assert.deepEqual(await rows(page), ['user home.save', 'user home.save']);
  });

  test("a press counts at Enter, and the field's text is never read", async (t) => {
    const page = await openApp(t, '<input type="search" aria-label="Search">');
    await page.evaluate(() => app.start({ search: app.control('Search', { role: 'searchbox', actuation: 'press' }) }));
    await page.locator('input').pressSequentially('private');
    assert.deepEqual(await rows(page), []);
    await page.keyboard.press('Enter');
    assert.deepEqual(await rows(page), ['user home.search']);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([app.session.transitions(), app.reports])), /private/);
  });

  test('a control that fits several actions is reported as ambiguous, and not recorded', async (t) => {
    const page = await openApp(t, '<button id="save">Save</button><button id="remove">Remove</button>');
    await page.evaluate(() => {
      const row = { repeats: true, instances: () => ['a', 'b'], actions: { remove: app.control('Remove') } };
      app.start({ draft: app.control('Save'), publish: app.control('Save') }, { home: { areas: { row } } });
    });
    await page.click('#save');
    await page.click('#remove');
    assert.deepEqual(await reported(page, 'ambiguous'), [
      { kind: 'ambiguous', candidates: ['home.draft', 'home.publish'] },
      { kind: 'ambiguous', candidates: ['home.row.remove[a]', 'home.row.remove[b]'] },
    ]);
    assert.deepEqual(await page.evaluate(() => [app.rows(), app.session.gaps()]), [[], []]);
  });

  test('a control with no live action is off-graph, and plain text is silent', async (t) => {
    const page = await openApp(t, '<p>Welcome</p><button id="pay">Pay</button>');
    await page.evaluate(() => {
      app.start({ save: app.control('Save'), pay: app.control('Pay', { when: { due: { gt: 0 } } }) }, { session: { state: { due: 0 } } });
    });
    await page.click('p');
    await page.click('#pay');
    assert.deepEqual(await page.evaluate(() => app.reports), [{ kind: 'off-graph', role: 'button', name: 'Pay', actuation: 'click' }]);

    await page.evaluate(() => app.session.updateState({ due: 5 }));
    await page.click('#pay');
    assert.deepEqual(await rows(page), ['user home.pay']);
  });
});

describe('synthetic events', () => {
  test("a script's click is reported, and never recorded as a person's", async (t) => {
    const page = await openApp(t, '<button>Save</button><button>Other</button>');
    await page.evaluate(() => {
      app.start({ save: app.control('Save') });
      for (const button of document.querySelectorAll('button')) button.click();
    });
    assert.deepEqual(await page.evaluate(() => app.reports), [{ kind: 'synthetic-event', edge: 'home.save', actuation: 'click' }]);
    assert.deepEqual(await rows(page), []);
  });

  test("an agent's fire whose handler clicks the control leaves one row, the agent's", async (t) => {
    const page = await openApp(t, '<button>Save</button>');
    await page.evaluate(async () => {
      app.start({ save: app.control('Save') });
      app.session.registerActions('home', { handlers: { save: () => document.querySelector('button').click() } });
      await app.session.fire('home.save', { source: 'agent' }).whenSettled;
    });
    assert.deepEqual(await rows(page), ['agent home.save']);
  });

  test('the app can say which events it trusts', async (t) => {
    const page = await openApp(t, '<button>Save</button>');
    await page.evaluate(() => app.start({ save: app.control('Save') }, { watch: { trust: (event) => event.shiftKey } }));
    await page.click('button');
    await page.click('button', { modifiers: ['Shift'] });
    assert.deepEqual(await kinds(page), ['synthetic-event', 'reported']);
  });
});

describe('an app that gets to the event first', () => {
  test('a gesture is judged on the page as it was before a capture listener above the root changed it', async (t) => {
    const page = await openApp(t, '<main><button>Follow</button></main>');
    await page.evaluate(() => {
      document.addEventListener('click', (event) => event.target.replaceChildren('Unfollow'), { capture: true });
      const follow = app.control('Follow', { verify: app.shows('Unfollow') });
      app.start({ follow, unfollow: app.control('Unfollow') }, { watch: { root: document.querySelector('main') } });
    });
    await page.click('button');
    assert.deepEqual(await rows(page), ['user home.follow']);
    assert.deepEqual(await page.evaluate(() => app.settled()), {
      effectStatus: 'performed',
      outcome: 'committed',
      verifyHeld: true,
      seen: { nothingSent: true },
    });
  });

  test('stopping the event above the root hides nothing', async (t) => {
    const page = await openApp(t, '<main><button>Save</button></main>');
    await page.evaluate(() => {
      document.addEventListener('click', (event) => event.stopImmediatePropagation(), { capture: true });
      app.start({ save: app.control('Save') }, { watch: { root: document.querySelector('main') } });
    });
    await page.click('button');
    assert.deepEqual(await rows(page), ['user home.save']);
  });

  test('events outside the root are ignored', async (t) => {
    const page = await openApp(t, '<main><button>Save</button></main><aside><button>Save</button><a href="#x">Elsewhere</a></aside>');
    await page.evaluate(() => app.start({ save: app.control('Save') }, { watch: { root: document.querySelector('main') } }));
    for (const selector of ['aside button', 'aside a', 'main button']) await page.click(selector);
    assert.deepEqual(await kinds(page), ['reported']);
  });
});

describe('declared controls', () => {
  test('a declaration gives the instance and the payload, until it is detached', async (t) => {
    const page = await openApp(t, '<div id="a">Add</div><div id="b">Add</div>');
    await page.evaluate(() => {
      const row = { repeats: true, instances: () => ['a', 'b'], actions: { add: { does: 'Add' } } };
      app.start({}, { home: { areas: { row } } });
      app.attached = [...document.querySelectorAll('div')].map((element) =>
        app.watch.attach({ edge: 'home.row.add', element, instance: element.id, value: () => ({ sku: element.id }) }),
      );
    });
    await page.click('#b');
    await page.evaluate(() => app.attached[1].detach());
    await page.click('#b');
    await page.click('#a');
    assert.deepEqual(await rows(page), ['user home.row.add[b]', 'user home.row.add[a]']);
    assert.deepEqual(await payloads(page), [{ sku: 'b' }, { sku: 'a' }]);
  });

  test("commits is asked before the app's handler, and a no is silent", async (t) => {
    const page = await openApp(t, '<button id="delete">Delete</button>');
    await page.evaluate(() => {
      const element = document.querySelector('button');
      app.start({ delete: { does: 'Delete' }, decoy: app.control('Delete') });
      app.watch.attach({ edge: 'home.delete', element, commits: () => element.textContent === 'Sure?' });
      app.onClick('delete', () => element.replaceChildren('Sure?'));
    });
    await page.click('button');
    assert.deepEqual(await rows(page), []);
    await page.click('button');
    assert.deepEqual(await rows(page), ['user home.delete']);
  });

  test('a gesture on an action that is not live carries its refusal, and leaves a gap', async (t) => {
    const page = await openApp(t, '<button>Pay</button>');
    await page.evaluate(() => {
      app.start({ pay: { does: 'Pay', when: { due: { gt: 0 } } } }, { session: { state: { due: 0 } } });
      app.watch.attach({ edge: 'home.pay', element: document.querySelector('button') });
    });
    await page.click('button');
    assert.equal((await reported(page, 'reported'))[0].result.reason, 'GUARD_FAILED');
    const gaps = await page.evaluate(() => app.session.gaps().map((gap) => [gap.principal, gap.rejectionReason]));
    assert.deepEqual(gaps, [['user', 'GUARD_FAILED']]);
  });

  test('an action that takes a value is unwatched until its control is declared with a getter', async (t) => {
    const page = await openApp(t, '<button>Rate</button>');
    const status = () => page.evaluate(() => app.watch.coverage().edges.map((edge) => edge.blocked ?? edge.status));
    await page.evaluate(() => app.start({ rate: app.control('Rate', { input: { type: 'number' } }) }));
    await page.click('button');
    assert.deepEqual(await status(), ['payload']);

    await page.evaluate(() => void app.watch.attach({ edge: 'home.rate', element: document.querySelector('button'), value: () => 0 }));
    await page.click('button');
    assert.deepEqual(await status(), ['watching']);
    assert.deepEqual(await kinds(page), ['unwatched', 'watching', 'reported']);
    assert.deepEqual(await payloads(page), [0]);
  });

  test("a getter that throws is reported, and the app's own handler still runs", async (t) => {
    const page = await openApp(t, '<button id="save">Save</button>');
    await page.evaluate(() => {
      app.start({ save: app.control('Save') });
      app.watch.attach({ edge: 'home.save', element: document.querySelector('button'), value: () => JSON.parse('{') });
      app.onClick('save', () => app.render('Saved'));
    });
    await page.click('button');
    assert.deepEqual(await page.evaluate(() => app.reports.map(({ kind, error }) => [kind, error.name])), [
      ['sensor-error', 'SyntaxError'],
    ]);
    assert.equal(await page.getByText('Saved').count(), 1);
  });
});

describe('cadence', () => {
  /** Opens a page with a declared field, stops its clock, and types "abc". */
  async function typeWith(t, cadence) {
    const page = await openApp(t, '<input aria-label="Title"><button>Save</button>');
    await page.evaluate(() => app.pauseTimers());
    await page.evaluate((cadence) => {
      const element = document.querySelector('input');
      app.start({ title: { does: 'Set the title' } });
      app.watch.attach({ edge: 'home.title', element, value: () => element.value, cadence });
    }, cadence);
    await page.locator('input').pressSequentially('abc');
    return page;
  }

  test('by default, an edit is one row when it is finished', async (t) => {
    const page = await typeWith(t, undefined);
    assert.deepEqual(await payloads(page), []);
    await page.keyboard.press('Tab');
    assert.deepEqual(await payloads(page), ['abc']);
  });

  test('per keystroke, each input is a row, even with no timer running in between', async (t) => {
    const page = await typeWith(t, 'per-keystroke');
    await page.keyboard.press('Tab');
    assert.deepEqual(await payloads(page), ['a', 'ab', 'abc']);
  });

  test('debounced, each input restarts the wait, and the value is read when it ends', async (t) => {
    const page = await typeWith(t, { debounceMs: 300 });
    await elapse(page, 299);
    await page.keyboard.type('d');
    await elapse(page, 299);
    assert.deepEqual(await payloads(page), []);
    await elapse(page, 1);
    assert.deepEqual(await payloads(page), ['abcd']);
  });

  test('stopping discards a debounced row that is still waiting', async (t) => {
    const page = await typeWith(t, { debounceMs: 300 });
    await page.evaluate(() => app.watch.stop());
    await elapse(page, 1000);
    assert.deepEqual(await rows(page), []);
  });
});

describe('a shadow root as the root', () => {
  for (const mode of ['open', 'closed']) {
    test(`when it is ${mode}, controls inside are matched, by labels that are looked up inside`, async (t) => {
      const page = await openApp(t, '<span id="caption">Outside</span><div id="host"></div><button id="outer">Save</button>');
      const { x, y } = await page.evaluate((mode) => {
        const root = document.getElementById('host').attachShadow({ mode });
        root.innerHTML = '<span id="caption">Save</span><button aria-labelledby="caption">OK</button><input aria-label="Title">';
        app.start({ save: app.control('Save'), title: app.control('Title', { role: 'textbox', actuation: 'type' }) }, { watch: { root } });
        return root.querySelector('button').getBoundingClientRect().toJSON();
      }, mode);
      await page.mouse.click(x + 5, y + 5);
      for (const key of ['Tab', 'a', 'Tab']) await page.keyboard.press(key);
      await page.click('#outer');
      assert.deepEqual(await rows(page), ['user home.save', 'user home.title']);
    });
  }
});

describe('the address', () => {
  /** Goes back one entry, and waits until every earlier listener has heard of it. */
  const goBack = () =>
    new Promise((resolve) => {
      addEventListener('popstate', () => resolve(), { once: true });
      history.back();
    });

  test('with watchLocation, going back syncs to the path, but a pushed path or a new hash does not', async (t) => {
    const page = await openApp(t, '<a href="#reviews">Reviews</a>');
    await page.evaluate(() => app.start({}, { watch: { watchLocation: true } }));
    await page.click('a');
    await page.evaluate(() => {
      for (const path of ['/cart', '/checkout']) history.pushState(null, '', path);
    });
    assert.deepEqual(await page.evaluate(() => app.session.transitions()), []);
    await page.evaluate(goBack);
    assert.deepEqual(await page.evaluate(() => app.session.transitions().map((record) => record.toNode)), ['/cart']);
  });

  for (const [when, watchLocation] of [
    ['by default', undefined],
    ['after stop', true],
  ]) {
    test(`${when}, it is not followed`, async (t) => {
      const page = await openApp(t, '');
      await page.evaluate((watchLocation) => {
        app.start({}, { watch: { watchLocation } });
        if (watchLocation) app.watch.stop();
        for (const path of ['/cart', '/checkout']) history.pushState(null, '', path);
      }, watchLocation);
      await page.evaluate(goBack);
      assert.equal(await page.evaluate(() => app.session.node), 'home');
    });
  }
});

describe('stop', () => {
  /** Asks the browser itself which listeners the window and the document have. */
  async function listeners(page) {
    const cdp = await page.context().newCDPSession(page);
    const expression = '[window, document].flatMap((on) => Object.values(getEventListeners(on)).flat().map(({type}) => type)).sort()';
    return (await cdp.send('Runtime.evaluate', { expression, includeCommandLineAPI: true, returnByValue: true })).result.value;
  }

  test('removes every listener, can be repeated, and leaves coverage answering', async (t) => {
    const page = await openApp(t, '<button>Save</button>');
    await page.evaluate(() => app.start({ save: app.control('Save') }, { watch: { watchLocation: true } }));
    await page.click('button');
    assert.notDeepEqual(await listeners(page), []);

    await page.evaluate(() => {
      app.watch.stop();
      app.watch.stop();
      app.watch.attach({ edge: 'home.save', element: document.querySelector('button') });
    });
    await page.click('button');
    assert.deepEqual(await listeners(page), []);
    assert.deepEqual(await rows(page), ['user home.save']);
    assert.deepEqual(await page.evaluate(() => [app.watch.coverage().reports.reported, app.watch.coverage().declared]), [1, 0]);
  });

  test('a fire that is being verified comes to rest as unknown, since nobody is left to watch', async (t) => {
    const page = await openApp(t, '<button id="save">Save</button>');
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: app.shows('Saved'), verifyWithinMs: 10_000 }) });
      app.onClick('save', () => app.watch.stop());
    });
    await page.click('button');
    const { effectStatus, outcome } = await page.evaluate(() => app.settled());
    assert.deepEqual([effectStatus, outcome], ['unobservable', 'committed']);
  });
});
