import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { useExtension } from '../support/extension.mjs';
import { notesMap, notesSite } from '../support/notes.mjs';
import { html } from '../support/pages.mjs';
import { eventually } from '../support/relay.mjs';

const { openSite, pair } = useExtension();

test("the server's answer decides: a slow save is performed, and a note that is taken back is refused", async (t) => {
  const { pages, received, answer } = notesSite();
  await openSite(t, pages, notesMap);
  const { act } = await pair(t);
  async function actSlowly(action, status, n) {
    const acting = act(action);
    await received(n);
    await delay(600);
    await answer(status, n);
    const { effectStatus, errorReason, seen } = await acting;
    assert.deepEqual(seen.requests, [{ method: 'POST', path: '/api', status }]);
    return [effectStatus, errorReason];
  }
  assert.deepEqual(await actSlowly('save', 201, 1), ['performed', undefined]);
  assert.deepEqual(await actSlowly('add', 422, 2), ['refused', 'SERVER_REJECTED']);
});

test('a 500 is unknown, and is not blindly tried again', async (t) => {
  const { pages, answer, writes } = notesSite();
  await openSite(t, pages, notesMap);
  const { act } = await pair(t);
  const [{ effectStatus, errorReason }] = await Promise.all([act('save'), answer(500)]);
  assert.deepEqual([effectStatus, errorReason], ['unobservable', 'SERVER_ERROR']);
  assert.deepEqual([(await act('save')).reason, writes.length], ['OUTCOME_UNKNOWN', 1]);
});

// The page is busy until the answer has come, so it is replaced before a read reaches it.
const BUSY = `<script>onbeforeunload = () => setTimeout(() => { for (const end = Date.now() + 300; Date.now() < end; ); })</script>`;
const FORMS_THAT_COME_BACK = [
  ['its page went before the worker could read it', `<button id="add">Add</button>${BUSY}`],
  ['a script sent it, with no submit event', '<a id="add" href="#" onclick="document.forms[0].submit(); return false">Add</a>'],
];

for (const [circumstance, control] of FORMS_THAT_COME_BACK) {
  test(`a form that comes back is not performed, though ${circumstance}`, async (t) => {
    const form = html(`<form method="post"><input name="who" aria-label="Who">${control}</form>`);
    const add = { does: 'Add a member', binding: { kind: 'element', locator: { selector: '#add' }, actuation: 'click' } };
    const site = await openSite(t, { '/': form }, { id: 'club', pages: { home: { route: '/', actions: { add } } } });
    const { act } = await pair(t);
    assert.equal((await act('add')).effectStatus, 'unobservable');
    await site.page.click('#add');
    const verdicts = await eventually(async () => {
      const statuses = (await site.fires().catch(() => [])).map((fire) => fire.effectStatus);
      return statuses.length === 2 && statuses.every((status) => status && status !== 'pending') && statuses;
    });
    assert.deepEqual(verdicts, ['unobservable', 'unobservable']);
  });
}
