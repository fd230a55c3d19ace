import assert from 'node:assert/strict';
import { test } from 'node:test';
import { misses } from './compare.mjs';
import { nodesLike, nodesOf } from './snapshot-text.mjs';

const run = (agent, calls, tokens, ms, said = 'performed', stored = 1) => ({
  app: { name: 'shop' },
  task: { name: 'order' },
  claims: [{ said, stored }],
  ...{ agent, calls, tokens, ms },
});
const peers = [run('peer', 10, 2000, 900), run('peer-find', 12, 1000, 800)];

test('runs at the limits miss nothing, whatever the peer gets wrong', () => {
  const ours = [run('exploring', 10, 1200, 900), run('mapped', 8, 500, 800)];
  assert.deepEqual(misses([...peers, ...ours], [run('peer', 1, 1, 1, 'performed', 0)]), []);
});

test("an agent is held to the peer's way that is like its own", () => {
  assert.deepEqual(misses([...peers, run('exploring-find', 15, 700, 850)], [run('mapped', 1, 1, 1, 'refused', 1)]), [
    'footfall gave 1 false answers.',
    'exploring-find takes 125% of the calls of peer-find, and may take 100%.',
    'exploring-find takes 70% of the tokens of peer-find, and may take 60%.',
    'exploring-find takes 850 ms for shop order, and peer-find 800.',
  ]);
});

test('a control is found by its name, its content or its row', () => {
  const nodes = nodesOf(`- table [ref=e1]:
  - row [ref=e2]:
    - cell "Emma" [ref=e3]
    - 'button "Star #1" [ref=e4] [cursor=pointer]'
  - row [ref=e5]:
    - cell [ref=e6]: Ulysses
    - button [ref=e7]:
      - generic [ref=e8]: Star`);
  const refs = (control) => nodesLike(nodes, control).map(({ ref }) => ref);
  assert.deepEqual(refs({ role: 'button', name: 'Star' }), ['e7']);
  assert.deepEqual(refs({ role: 'button', name: 'Star', row: 'Emma' }), ['e4']);
  assert.deepEqual(refs({ role: 'row', row: 'Ulysses' }), ['e5']);
  assert.deepEqual(refs({ role: 'link', name: 'Star' }), []);
});
