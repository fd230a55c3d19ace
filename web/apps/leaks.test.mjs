import assert from 'node:assert/strict';
import { test } from 'node:test';
import { leaksIn } from './leaks.mjs';

const PHRASES = ['Lost umbrella', 'tulip-harbour-9', 'ben', ' '];

test('a phrase is found in a value or a key, however it is spelt', () => {
  const map = { openLostUmbrella: { does: 'Greet Ben', verifyPage: [{ text: 'tulip-harbour-9' }] }, bench: 'A bench' };
  assert.deepEqual(leaksIn(map, PHRASES), ['openLostUmbrella', 'Greet Ben', 'tulip-harbour-9']);
});

test("a record's id and a token are found, and other numbers are not", () => {
  const leaks = ['#/posts/3', '/view?id=12&do=edit', '[data-id="4"]', 'sectok=9f86d081884c7d659a2feaa0c55ad015'];
  assert.deepEqual(leaksIn([...leaks, 'td:nth-child(2)', '/api/v1/posts/:id', 'h1', 1], []), leaks);
});

test('a list of options may have what was picked, but not that alone', () => {
  assert.deepEqual(leaksIn({ enum: ['ada', 'ben'] }, PHRASES), []);
  assert.deepEqual(leaksIn({ enum: ['ben'] }, PHRASES), ['ben']);
});
