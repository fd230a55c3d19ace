import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { elapse, useChromium } from '../support/pages.mjs';

const { openApp } = useChromium();

/** How long a page gets to render before any verdict. */
const TURN_MS = 30;
const HANDLED = { effectStatus: 'performed', outcome: 'committed', verifyHeld: true };
const HELD = { ...HANDLED, seen: { nothingSent: true } };
const UNOBSERVABLE = { effectStatus: 'unobservable', outcome: 'committed' };
const NOT_SEEN = { ...UNOBSERVABLE, verifyHeld: false, reason: 'NOT_SEEN', waitedMs: undefined };
const refused = (waitedMs) => ({
  effectStatus: 'refused',
  outcome: 'committed',
  verifyHeld: false,
  reason: 'VERIFY_FAILED',
  waitedMs,
});

/** Opens a page whose timers run only when the test says. */
async function openPaused(t) {
  const page = await openApp(t, '<button id="save">Save</button><button id="next">Next</button>');
  await page.evaluate(() => app.pauseTimers());
  return page;
}

/** Clicks with the mouse, and lets the gesture end without any time passing. */
async function click(page, selector) {
  await page.click(selector);
  await elapse(page, 0);
}

async function clickAndRender(page, selector) {
  await page.click(selector);
  await elapse(page, TURN_MS);
}

const isOpen = (page, n) => page.evaluate((n) => app.isOpen(n), n);
const pending = (page) => page.evaluate(() => app.session.pending().map((fire) => fire.affordanceId));
const render = (page, text) => page.evaluate((text) => app.render(text), text);

async function settled(page, n) {
  assert.equal(await isOpen(page, n), false, 'the fire is still open');
  return page.evaluate((n) => app.settled(n), n);
}

describe("a person's gesture on an action with a contract", () => {
  test('with no writes, it commits at once and is in flight until the contract holds', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { verify: app.shows('Saved') }) }));
    await clickAndRender(page, '#save');
    const answer = await page.evaluate(() => app.reported('reported').map(({ result }) => [result.settlement, result.effectStatus]));
    assert.deepEqual(answer, [['settled', 'pending']]);
    assert.deepEqual(await pending(page), []);
    assert.equal(await isOpen(page), true);

    await render(page, 'Saved');
    await elapse(page, TURN_MS);
    assert.deepEqual(await settled(page), HELD);
  });

  test('with writes that nobody reports, it is pending until the contract holds', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { writes: ['saved'], verify: app.shows('Saved') }) }));
    await clickAndRender(page, '#save');
    assert.deepEqual(await pending(page), ['home.save']);

    await page.evaluate(() => app.session.updateState({ unrelated: 1 }));
    assert.deepEqual(await pending(page), ['home.save'], 'a fire in flight is not closed by age');

    await render(page, 'Saved');
    await elapse(page, TURN_MS);
    assert.deepEqual(await settled(page), HELD);
    assert.deepEqual(await pending(page), []);
  });

  test('with writes that nobody reports, it is refused but stays on record if the contract never holds', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { writes: ['saved'], verify: app.shows('Saved') }) }));
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page), refused(1000));
  });

  test("with reported writes, the app's own report closes it", async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      const save = app.control('Save', { writes: ['saved'], verify: { saved: { eq: true } } });
      app.start({ save }, { session: { state: { saved: false } } });
      app.onClick('save', () => app.session.updateState({ saved: true }));
    });
    await clickAndRender(page, '#save');
    assert.deepEqual(await settled(page), HELD);
    assert.deepEqual(await page.evaluate(() => app.session.transitions().map((record) => record.effectVerified)), [true]);
  });

  test('it stays record-only: no registered handler runs', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: app.shows('Saved') }) });
      app.session.registerActions('home', { handlers: { save: () => app.render('Saved') } });
    });
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page), refused(1000));
  });

  test('a contract that throws leaves it performed but unverified, with one warning', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { verify: () => document.querySelector('#missing').hidden }) }));
    await page.evaluate(() => app.onClick('save', () => app.render('Saved')));
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page), { ...HELD, verifyHeld: 'unevaluable' });
    assert.equal(await page.evaluate(() => app.warnings.length), 1);
  });

  test('a failed contract gives its false conditions, and walks a claimed navigation home', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      const next = app.control('Next', { goTo: 'done', verify: { step: { eq: 2 } } });
      app.start({ next }, { pages: { done: {} }, session: { state: { step: 1 } } });
    });
    await click(page, '#next');
    assert.equal(await page.evaluate(() => app.session.node), 'done');

    await elapse(page, 1000);
    const evidence = await page.evaluate(() => app.session.settlementIfKnown(app.fires()[0].id).error.evidence);
    assert.deepEqual(evidence, [{ key: 'step', op: 'eq', threshold: 2, actualSummary: '1', result: false, redacted: false }]);
    assert.equal(await page.evaluate(() => app.session.node), 'home');
  });
});

describe('nothing is claimed', () => {
  test('for an action with no contract', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save') }));
    await click(page, '#save');
    assert.deepEqual(await settled(page), UNOBSERVABLE);
  });

  test('when the watcher opts out of verifying', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() =>
      app.start({ save: app.control('Save', { verify: () => app.render('Asked') }) }, { watch: { verify: false } }),
    );
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page), UNOBSERVABLE);
    assert.equal(await page.getByText('Asked').count(), 0);
  });

  test('for a record-only fire that no gesture caused', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: () => false }) });
      app.session.fire('home.save', { source: 'user', invoke: false });
    });
    assert.deepEqual(await settled(page), UNOBSERVABLE);
  });
});

describe('waiting for a page that renders late', () => {
  test("the first answer that counts comes after all the app's handlers", async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: app.shows('Saved') }) });
      app.onClick('save', () => app.render('Saved'));
      window.addEventListener('click', () => document.querySelector('p').remove());
    });
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page), refused(1000));
  });

  test('a handler that stops propagation is verified like any other', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: app.shows('Saved') }) });
      app.onClick('save', (event) => {
        event.stopImmediatePropagation();
        app.render('Saved');
      });
    });
    await clickAndRender(page, '#save');
    assert.deepEqual(await settled(page), HELD);
  });

  test('the contract is asked again when the page changes, and settles at once', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { verify: () => document.body.dataset.state === 'saved' }) }));
    await clickAndRender(page, '#save');
    await page.evaluate(() => document.body.setAttribute('data-state', 'saving'));
    assert.equal(await isOpen(page), true);
    await page.evaluate(() => document.body.setAttribute('data-state', 'saved'));
    assert.deepEqual(await settled(page), HELD);
  });

  test('the contract is asked again when the state changes, and settles at once', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() =>
      app.start({ save: app.control('Save', { verify: { step: { eq: 2 } } }) }, { session: { state: { step: 1 } } }),
    );
    await clickAndRender(page, '#save');
    assert.equal(await isOpen(page), true);
    await page.evaluate(() => app.session.updateState({ step: 2 }, { stimulus: 'push' }));
    assert.deepEqual(await settled(page), HELD);
  });

  test('the contract is asked a last time at the deadline', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { verify: () => window.saved === true, verifyWithinMs: 333 }) }));
    await click(page, '#save');
    await elapse(page, 332);
    await page.evaluate(() => Reflect.set(window, 'saved', true));
    await elapse(page, 1);
    assert.deepEqual(await settled(page), HELD);
  });

  for (const [limit, onAction, onWatcher, waitedMs] of [
    ['one second by default', undefined, undefined, 1000],
    ["the watcher's limit", undefined, 2500, 2500],
    ["the action's limit, ahead of the watcher's", 400, 2500, 400],
  ]) {
    test(`the wait is ${limit}, and the answer then stands`, async (t) => {
      const page = await openPaused(t);
      await page.evaluate(
        ([onAction, onWatcher]) => {
          const save = app.control('Save', { verify: app.shows('Saved'), verifyWithinMs: onAction });
          app.start({ save }, { watch: { verifyWithinMs: onWatcher } });
        },
        [onAction, onWatcher],
      );
      await click(page, '#save');
      await elapse(page, waitedMs - 1);
      assert.equal(await isOpen(page), true);
      await elapse(page, 1);
      await render(page, 'Saved');
      assert.deepEqual(await settled(page), refused(waitedMs));
    });
  }

  test('the error says what is known, and no more', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => app.start({ save: app.control('Save', { verify: app.shows('Saved') }) }));
    await click(page, '#save');
    await elapse(page, 1000);
    assert.match(
      await page.evaluate(() => app.session.settlementIfKnown(app.fires()[0].id).error.explanation),
      /check did not pass.*Nothing was sent.*did not change/,
    );
  });

  test("a handler's fire waits only if its action sets a limit", async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      const verify = app.shows('Saved');
      app.start({ hasty: { does: 'Save', verify }, patient: { does: 'Save', verify, verifyWithinMs: 500 } });
      app.session.registerActions('home', { handlers: { hasty() {}, patient() {} } });
      for (const id of ['home.hasty', 'home.patient']) app.session.fire(id, { source: 'agent' });
    });
    assert.deepEqual(await settled(page, 0), { ...refused(undefined), outcome: 'rolled-back' });
    assert.equal(await isOpen(page, 1), true);
    await render(page, 'Saved');
    assert.deepEqual(await settled(page, 1), HANDLED);
  });

  test('a fire that waits for a report keeps waiting, and its time starts with the report', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { writes: ['saved'], verify: app.shows('Saved') }) }, { session: { state: { saved: false } } });
    });
    await click(page, '#save');
    await elapse(page, 5000);
    assert.deepEqual(await pending(page), ['home.save']);

    await page.evaluate(() => app.session.updateState({ saved: true }));
    await elapse(page, 999);
    assert.equal(await isOpen(page), true);
    await elapse(page, 1);
    assert.deepEqual(await settled(page), NOT_SEEN);
  });

  test('later gestures are recorded meanwhile, and a late failure does not undo them', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      const save = app.control('Save', { verify: app.shows('Saved') });
      app.start({ save, next: app.control('Next', { goTo: 'done', verify: app.shows('Finished') }) }, { pages: { done: {} } });
      app.onClick('next', () => app.render('Finished'));
    });
    await clickAndRender(page, '#save');
    await clickAndRender(page, '#next');
    assert.deepEqual(await settled(page, 1), HELD);
    assert.equal(await isOpen(page, 0), true);

    await elapse(page, 1000);
    assert.deepEqual(await settled(page, 0), NOT_SEEN, 'the page has changed, and either gesture may be why');
    assert.deepEqual(await page.evaluate(() => app.fires().map((record) => record.outcome)), ['committed', 'committed']);
    assert.equal(await page.evaluate(() => app.session.node), 'done');
  });

  test('a late failure of a navigation does not pull the person back from a page they went on to use', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      const next = app.control('Next', { goTo: 'editor', verify: app.shows('Editor loaded') });
      app.start({ next }, { pages: { editor: { actions: { save: app.control('Save') } } } });
    });
    await click(page, '#next');
    await click(page, '#save');
    await elapse(page, 1000);
    assert.deepEqual(await settled(page, 0), refused(1000));
    assert.deepEqual(await page.evaluate(() => [app.session.node, app.rows()]), ['editor', ['user home.next', 'user editor.save']]);
  });

  test('a contract that held before proves nothing of a gesture, and is marked so for a handler', async (t) => {
    const page = await openPaused(t);
    await page.evaluate(() => {
      app.start({ save: app.control('Save', { verify: app.shows('Saved'), verifyWithinMs: 500 }) });
      app.session.registerActions('home', { handlers: { save() {} } });
      app.onClick('save', () => app.render('Saved'));
    });
    await clickAndRender(page, '#save');
    await click(page, '#save');
    await elapse(page, 500);
    await page.evaluate(() => void app.session.fire('home.save', { source: 'agent' }));
    assert.deepEqual(await settled(page, 0), HELD);
    assert.deepEqual(await settled(page, 1), NOT_SEEN);
    assert.deepEqual(await settled(page, 2), { ...HANDLED, heldBefore: true });
  });
});
