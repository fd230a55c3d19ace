import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { html, SCRIPT_TAG, useChromium } from '../support/pages.mjs';

const { open } = useChromium();
const [{ text: script }] = buildSync({
  entryPoints: [fileURLToPath(new URL('../support/react-rig.js', import.meta.url))],
  bundle: true,
  write: false,
  define: { 'process.env.NODE_ENV': '"development"' },
}).outputFiles;

const openRig = async (t, more = '') => (await open(t, { '/': html(`${more}<script src="/rig.js"></script>`), '/rig.js': script })).page;

/** Runs a script in the page. It returns pairs of what a step did and what it should have done. */
async function play(t, page, name, steps) {
  await t.test(name, async () => {
    const pairs = await page.evaluate(steps);
    assert.deepEqual(
      pairs.map(([did]) => did),
      pairs.map(([, should]) => should),
    );
  });
}

test('useControl', async (t) => {
  const page = await openRig(t);

  await play(t, page, 'attaches again only when its declaration changes', () => {
    rig.begin();
    const [a, b] = [rig.watcher('a'), rig.watcher('b')];
    const full = (more) => ({ instance: '1', cadence: { debounceMs: 5 }, value: () => 1, commits: () => true, ...more });
    const again = 'a detach; a attach button instance cadence value commits';
    return [
      [rig.control(null), ''],
      [rig.control(a), 'a attach button'],
      [rig.control(a), ''],
      [rig.control(a, { value: () => 1 }), 'a detach; a attach button value'],
      [rig.control(a, { value: () => 1, commits: () => true }), 'a detach; a attach button value commits'],
      [rig.control(a, full()), again],
      [rig.control(a, full()), ''],
      [rig.control(a, full({ cadence: { debounceMs: 6 } })), again],
      [rig.control(a, full({ cadence: 'commit' })), again],
      [rig.control(a, full({ cadence: 'commit', instance: '2' })), again],
      [rig.control(a, full({ cadence: 'commit', instance: '2', edge: 'home.other' })), again],
      [rig.control(b), 'a detach; b attach button'],
      [rig.control(b, { tag: 'a' }), 'b detach; b attach a'],
      [rig.render(null), 'b detach'],
    ];
  });

  await play(t, page, 'reads the getters of the last committed render', async () => {
    rig.begin();
    const watch = rig.watcher('a');
    const props = (draft) => ({ value: () => draft, commits: () => draft === 'second' });
    rig.control(watch, props('first'));
    rig.control(watch, props('second'));
    await rig.abandon(watch, props('abandoned'));
    const [{ value, commits }] = rig.declarations;
    return [
      [
        [value(), commits(), rig.declarations.length],
        ['second', true, 1],
      ],
    ];
  });
});

test('useWorking', async (t) => {
  const page = await openRig(t);

  await play(t, page, 'opens one entry for each busy period', () => {
    rig.begin();
    const [session, actions] = [rig.session('s'), rig.action('a')];
    const step = (busy, more) => rig.working({ session, busy, label: 'Saving', actions, ...more });
    return [
      [step(false, { error: 'early' }), 'a undefined'],
      [step(true), 'begin Saving undefined; a Saving'],
      [step(true, { error: 'passing' }), ''],
      [step(true, { label: 'Sending' }), 'a Sending'],
      [step(false, { error: null }), 'done undefined; a undefined'],
      [step(true, { transitionId: 'fire#1' }), 'begin Saving {"transitionId":"fire#1"}; a Saving'],
      [step(true), ''],
      [step(true, { transitionId: 'fire#2' }), 's warn'],
      [step(true, { transitionId: 'fire#3' }), ''],
      [step(false, { error: 0 }), 'done 0; a undefined'],
      [rig.render(null), 'a undefined'],
      [/Saving|fire#/.test(rig.warnings), false],
    ];
  });

  await play(t, page, 'follows its controls by identity, and leaves work open at an unmount', () => {
    rig.begin();
    const [a, b] = [rig.action('a'), rig.action('b')];
    const step = (actions, name = 'old') => rig.working({ session: rig.session(name), busy: true, label: 'Saving', actions });
    return [
      [step([a]), 'begin Saving undefined; a Saving'],
      [step([b, a, b]), 'b Saving'],
      [step(b), 'a undefined'],
      [step(null), 'b undefined'],
      [step([a], 'latest'), 'a Saving'],
      [rig.render(null), 'a undefined; latest warn'],
      [/Saving/.test(rig.warnings), false],
    ];
  });

  await play(t, page, "keeps one entry through StrictMode's remount", () => {
    rig.begin({ strict: true });
    const spec = { session: rig.session('s'), label: 'Saving', actions: rig.action('a') };
    return [
      [rig.working({ ...spec, busy: true }), 'begin Saving undefined; a Saving; a undefined; s warn; a Saving'],
      [rig.working({ ...spec, busy: false }), 'done undefined; a undefined'],
      [rig.working({ ...spec, busy: true }), 'begin Saving undefined; a Saving'],
      [rig.render(null), 'a undefined'],
    ];
  });
});

test('in StrictMode a real click is one row, with the latest value', async (t) => {
  const page = await openRig(t, SCRIPT_TAG);
  const declared = await page.evaluate(async () => {
    await Footfall.ready;
    globalThis.session = Footfall.buildNavigationGraph('app', { pages: { home: { actions: { send: { does: 'Send' } } } } }).createSession();
    const watch = Footfall.watchPage(session, { root: document });
    rig.begin({ strict: true });
    for (const draft of ['old', 'new']) rig.control(watch, { value: () => draft });
    return watch.coverage().declared;
  });
  await page.click('button');
  const rows = await page.evaluate(() => session.transitions().map(({ cause, payload }) => [cause.affordanceId, cause.principal, payload]));
  assert.deepEqual([declared, rows], [1, [['home.send', 'user', 'new']]]);
});
