import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { useExtension } from '../support/extension.mjs';
import { notesMap, notesSite } from '../support/notes.mjs';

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
