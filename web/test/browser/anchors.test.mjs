import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { click, gives, type, useStage } from '../support/stage.mjs';

const show = useStage();
const PANEL =
  '<div id="panel" role=" group "><button id="go">Go</button><input id="field"><p id="note">Old</p></div><p id="other">Other</p>';

/** Shows the panel, with a session that no watcher follows. `app.wrap` registers a handler for its one action. */
async function panel(t) {
  const page = await show(t, PANEL);
  await page.evaluate(() => {
    app.start({ go: { does: 'Go' } });
    app.watch.stop();
    app.stimuli = [];
    app.sensed = (n = 0) => app.fires()[n].captured.sensed;
    app.wrap = (fn, options) => {
      app.handler = Footfall.contextful(fn, { watch: true, anchor: panel, onStimulus: ({ type }) => app.stimuli.push(type), ...options });
      return app.session.registerActions('home', { handlers: { go: app.handler } });
    };
    app.stir = (times) => Array.from({ length: times }, () => field.dispatchEvent(new Event('input')));
  });
  return page;
}

describe('an anchor', () => {
  test('is looked for once, at registration, and its lack is warned of once', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.asked = 0;
      const options = { anchor: () => void app.asked++ };
      app.wrap(() => {}, options).unregister();
      app.wrap(() => {}, options);
      app.handler();
    });
    await gives(page, '[app.asked, app.warnings.length, Object.keys(app.fires()[0].captured)]', [2, 1, ['before', 'after']]);
  });

  test('is shared until its last release, and replaced by another element', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      const sense = (element, name) =>
        app.session.sense('home.go', Footfall.contextful.sense(element, { onStimulus: () => app.stimuli.push(name) }));
      app.stirred = async (element) => {
        element.dispatchEvent(new Event('input'));
        await app.rest();
        return app.stimuli.splice(0);
      };
      app.releases = [sense(panel, 'first'), sense(panel, 'second')];
      app.sense = sense;
    });
    await gives(page, 'app.stirred(panel)', ['first']);
    await gives(page, '(app.releases[0](), app.stirred(panel))', ['first']);
    await gives(page, '(app.releases[1](), app.stirred(panel))', []);
    await gives(page, "(app.sense(panel, 'old'), app.sense(other, 'new'), app.stirred(panel))", []);
    await gives(page, 'app.stirred(other)', ['new']);
  });

  test('gives the sort of each event and change, and nothing that the page says', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.changes = [];
      const change = () => {
        note.firstChild.data = 'hunter';
        note.title = 'hunter';
        note.replaceChildren('hunter');
        note.remove();
      };
      app.wrap(change, { expect: { name: 'none', matches: ({ at, ...change }) => void app.changes.push(change) } });
      go.onclick = () => app.handler();
    });
    await click(page, '#go');
    await gives(page, 'app.changes', [
      { kind: 'text' },
      { kind: 'attribute', attribute: 'title', targetTag: 'p' },
      { kind: 'added', targetTag: 'p' },
      { kind: 'removed', targetRole: 'group', targetTag: 'div' },
    ]);
    const { rule, trail, ...rest } = await page.evaluate('app.sensed()');
    assert.deepEqual(rest, { association: 'inferred', changes: 4 });
    assert.deepEqual(trail, { shape: 'inline', events: [{ type: 'click', targetTag: 'button', at: trail.events[0].at }] });
    assert.match(rule, /anchor/);
  });

  test("gives a fire the events until it settles, and passes on those that are no fire's", async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.wrap(() => new Promise((done) => (app.finish = done)));
      go.onclick = () => app.handler();
      note.append('before');
    });
    await click(page, '#note');
    await click(page, '#go');
    await type(page, '#field', 'a');
    await page.evaluate('app.finish(), app.rest()');
    await type(page, '#field', 'b');
    await gives(page, '[app.sensed().trail.events.map(({ type }) => type), app.sensed().changes]', [['click', 'input'], 0]);
    await gives(page, '[app.stimuli, app.rows().length]', [['click', 'input'], 1]);
  });

  test("ends a fire's window at the next fire", async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.wrap((times) => app.stir(times) && new Promise(() => {}));
      for (const times of [2, 3, 0]) app.handler(times);
    });
    await gives(page, '[0, 1].map((n) => app.sensed(n).trail.events.length)', [2, 3]);
  });

  test('counts what is past its limits', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.wrap(() =>
        app
          .stir(205)
          .slice(0, 53)
          .map(() => note.append('x')),
      );
      app.handler();
    });
    await gives(
      page,
      '(({ trail, changes, changesDropped, eventsDropped }) => [trail, changes, changesDropped, eventsDropped])(app.sensed())',
      [{ shape: 'by-reference', count: 200 }, 50, 3, 5],
    );
  });

  test('that has no observer says so', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => app.wrap(() => {}, { anchor: new EventTarget() }) && app.handler());
    await gives(page, 'app.sensed().changes', 'unobservable');
  });

  test('notes the first change for which the expectation is exactly true, and outlasts one that throws', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      const answers = [() => 1, () => undefined.broken, () => true, () => true];
      app.left = answers;
      app.wrap(() => [1, 2, 3, 4].map(() => note.append('x')), { expect: { name: 'a note', matches: () => answers.shift()() } });
      app.handler();
    });
    await gives(page, '[app.sensed().effect.status, app.sensed().effect.expectation, app.left.length]', ['observed', 'a note', 1]);
    await gives(page, '[app.warnings.length, app.fires()[0].captured.after.effectStatus]', [1, 'performed']);
  });

  test('adds to the row after its settlement, and announces that', async (t) => {
    const page = await panel(t);
    await page.evaluate(async () => {
      app.heard = [];
      app.session.on('transition', ({ captured }) => app.heard.push('sensed' in captured));
      app.wrap(() => {});
      await app.act('go');
    });
    await gives(page, '[app.heard.at(-1), app.heard.filter(Boolean).length]', [true, 1]);
    await gives(page, 'app.session.settlementOf(app.fires()[0].id).then(({ transition }) => Object.keys(transition.captured))', [
      'before',
      'after',
    ]);
  });

  test('keeps the latest twenty long trails, and tells an evicted one from none', async (t) => {
    const page = await panel(t);
    const answers = await page.evaluate(async () => {
      app.wrap(app.stir);
      for (const times of [2, ...Array(21).fill(23)]) await app.rest(app.handler(times));
      const ids = app.fires().map(({ id }) => id);
      const length = (id) => Promise.try(() => app.session.sensedTrail(id).length).catch(({ message }) => message);
      return [app.session.sensedTrailsDropped(), ...(await Promise.all([ids[0], ids[2], ids[1], 'none'].map(length)))];
    });
    assert.deepEqual(answers.slice(0, 3), [1, 2, 23]);
    assert.match(answers[3], /23 events, was evicted/);
    assert.match(answers[4], /has no trail/);
  });
});

describe('session.sense', () => {
  test('starts only when it is given the declaration, and a release leaves a newer one alone', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => (app.declared = Footfall.contextful.sense(panel, { include: ['a'] })));
    await gives(page, '[app.declared.anchor, app.declared.options.anchor].map(({ id }) => id)', ['panel', 'panel']);
    await gives(page, '[app.declared.options.watch, app.declared.options.include]', [true, ['a']]);
    await click(page, '#go');
    await page.evaluate(() => {
      const older = app.session.sense('home.go', app.declared);
      app.release = app.session.sense('home.go', Footfall.contextful.sense(panel));
      older();
      older();
    });
    await click(page, '#go');
    await page.evaluate('app.release()');
    await click(page, '#go');
    await gives(page, 'app.rows()', ['user home.go']);
  });

  test('takes an unknown action, and refuses it at the click', async (t) => {
    const page = await panel(t);
    await page.evaluate(() => app.session.sense('home.typo', Footfall.contextful.sense(panel)));
    await click(page, '#go');
    await gives(page, '[app.rows(), app.session.gaps().map(({ rejectionReason }) => rejectionReason)]', [[], ['UNKNOWN_AFFORDANCE']]);
  });

  test("records a person's click as inferred, and nothing else", async (t) => {
    const page = await panel(t);
    await page.evaluate(() => app.session.sense('home.go', Footfall.contextful.sense(panel)) && go.click());
    await type(page, '#field', 'a', 'Tab');
    await click(page, '#go');
    await gives(page, 'app.rows()', ['user home.go']);
    const [{ cause, attribution, captured, payload }] = await page.evaluate('app.fires()');
    assert.deepEqual([cause.inferred, attribution.basis, attribution.certainty, payload], [true, 'sensed-click', 'inferred', undefined]);
    assert.equal(captured.sensed.trail.events.at(-1).type, 'click');
  });

  test("gives way to a wrapped handler's options", async (t) => {
    const page = await panel(t);
    await page.evaluate(() => {
      app.wrap(() => {}, { include: ['a'] });
      app.session.sense('home.go', Footfall.contextful.sense(panel, { include: ['b'] }));
      app.handler({ a: 1, b: 2 });
    });
    await gives(page, 'app.fires()[0].captured.before.input', { a: 1 });
  });
});
