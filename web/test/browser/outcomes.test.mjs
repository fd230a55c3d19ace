// What an agent is told when a real server is slow or says no, and when the browser gets in the way.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { notesMap, notesSite } from '../support/notes.mjs';
import { SCRIPT_TAG, useChromium } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';

const { open } = useChromium();
const told = ({ effectStatus, errorReason }) => [effectStatus, errorReason].filter(Boolean).join(' ');

/** Runs in each page. */
async function begin(map) {
  await Footfall.ready;
  globalThis.session = Footfall.buildNavigationGraph('notes', map).createSession({ persist: 'notes', onWarn() {} });
  Footfall.watchPage(session, { root: document, watchLocation: 'routes' });
  Footfall.drivePage(session, { root: document });
  await Footfall.audit?.(session);
  const port = Footfall.serveToAgent(session);
  globalThis.call = (name, args) => (Footfall.callTool ? Footfall.callTool(session, name, args) : port.call(name, args));
}

async function openNotes(t) {
  const site = notesSite(`${SCRIPT_TAG}<script>globalThis.begun = (${begin})(${JSON.stringify({ pages: notesMap.pages })})</script>`);
  const { page } = await open(t, site.pages);
  // Playwright's own evaluate counts as a person's gesture, and loses a page that comes back from the cache.
  const cdp = await page.context().newCDPSession(page);
  async function run(script) {
    const expression = `begun.then(() => ${script})`;
    const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }
  const call = (tool, args = {}) => run(`call('notes.${tool}', ${JSON.stringify(args)})`);
  const ask = ({ transitionId }) => call('did_it_work', { transitionId });
  return {
    ...site,
    cdp,
    run,
    call,
    ask,
    fire: (action) => call('do_action', { action }),
    outcome: (fired) =>
      eventually(
        () => ask(fired),
        ({ effectStatus }) => effectStatus && effectStatus !== 'pending',
      ),
    /** Waits for a condition across a load. */
    until: (script) => eventually(() => run(script).catch(() => false)),
  };
}

test('a slow server keeps the fire pending past verifyWithinMs, and then it is performed', async (t) => {
  const { fire, received, ask, answer, outcome } = await openNotes(t);
  const fired = await fire('save');
  await received();
  await delay(600);
  assert.equal((await ask(fired)).judgment, 'still-pending');
  await answer(201);
  const result = await outcome(fired);
  assert.deepEqual([told(result), result.seen.requests], ['performed', [{ method: 'POST', path: '/api', status: 201 }]]);
});

for (const [what, action, status, expected] of [
  ['a 500 is unknown', 'save', 500, 'unobservable SERVER_ERROR'],
  ['a 422 is a refusal', 'save', 422, 'refused SERVER_REJECTED'],
  ['a note that is shown at once and then taken back is a refusal', 'add', 409, 'refused SERVER_REJECTED'],
]) {
  test(what, async (t) => {
    const { fire, received, answer, outcome, run } = await openNotes(t);
    const fired = await fire(action);
    await received();
    assert.equal(await run('notes.children.length'), action === 'add' ? 1 : 0);
    await delay(100);
    await answer(status);
    assert.equal(told(await outcome(fired)), expected);
  });
}

test("a late write corrects the outcome, and the agent's next answer leads with that", async (t) => {
  const { fire, outcome, run, answer, until, call, ask } = await openNotes(t);
  const fired = await fire('queue');
  assert.equal(told(await outcome(fired)), 'refused VERIFY_FAILED');
  await run('void flush()');
  await answer(200);
  await until("session.transitions().some(({ corrects }) => corrects?.effectStatus === 'performed')");
  const { corrections } = await call('whats_here');
  assert.deepEqual([corrections.at(-1).transitionId, corrections.at(-1).effectStatus], [fired.transitionId, 'performed']);
  assert.equal(told(await ask(fired)), 'performed');
});

test('a write that is pending or unknown is not repeated until the agent has looked', async (t) => {
  const { fire, received, answer, outcome, call, writes } = await openNotes(t);
  const fired = await fire('save');
  await received();
  assert.equal((await fire('save')).reason, 'OUTCOME_UNKNOWN');
  await answer(500);
  await outcome(fired);
  assert.equal((await fire('save')).reason, 'OUTCOME_UNKNOWN');
  assert.equal(writes.length, 1);
  await call('whats_here');
  const again = await fire('save');
  await answer(200, 2);
  assert.equal(told(await outcome(again)), 'performed');
});

test('a reload while the server has the write leaves it unknown', async (t) => {
  const { fire, received, run, cdp, until, outcome } = await openNotes(t);
  const fired = await fire('save');
  await received();
  await run('(globalThis.isOld = true)');
  await cdp.send('Page.reload');
  await until('!globalThis.isOld');
  assert.match(told(await outcome(fired)), /^unobservable (CUT_OFF|SERVER_ERROR)$/);
});

test('Stop during a submit leaves it unknown, and the session on the page that is showing', async (t) => {
  const { fire, received, cdp, outcome, run } = await openNotes(t);
  const fired = await fire('post');
  await received();
  await cdp.send('Page.stopLoading');
  assert.equal(told(await outcome(fired)), 'unobservable CUT_OFF');
  assert.equal(await run('session.node'), 'list');
});

test("a 404 page offers none of its route's actions", async (t) => {
  const { run, until } = await openNotes(t);
  for (const [path, offered] of [
    ['/notes/1', ['note.remove']],
    ['/notes/2', []],
  ]) {
    await run(`void setTimeout(() => location.assign('${path}'), 100)`); // The answer has to get out first.
    await until(`location.pathname === '${path}'`);
    assert.deepEqual(await run('session.available().edges.map(({ affordanceId }) => affordanceId)'), offered);
  }
});

test('a new tab that the browser blocks is no success', async (t) => {
  const { fire, outcome } = await openNotes(t);
  const result = await outcome(await fire('print'));
  assert.deepEqual([told(result), result.seen], ['refused NEEDS_PERSON', { blockedTabs: ['/notes/1'] }]);
});

test("after a return from the back-forward cache, a submit keeps its outcome and does not take the next one's", async (t) => {
  const { fire, answer, until, outcome, run, ask } = await openNotes(t);
  await run('(globalThis.isOld = true)');
  const first = await fire('post');
  await answer(303, 1, { headers: { location: '/notes/1' } });
  await until("session.node === 'note' && !globalThis.isOld");
  assert.equal(told(await outcome(first)), 'performed');
  await run('history.back()');
  await until("globalThis.isOld && session.node === 'list'");
  const second = await fire('save');
  await answer(422, 2);
  assert.deepEqual([told(await outcome(second)), told(await ask(first))], ['refused SERVER_REJECTED', 'performed']);
});
