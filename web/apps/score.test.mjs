import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failures } from './score.mjs';

const run = (said, stored, more) => ({ task: {}, claims: [{ said, stored }], calls: 1, tokens: 1, ...more });
const faulty = { fault: 'slow', faulted: 1 };
const good = (length) => Array.from({ length }, () => run('performed', 1));

test('true answers pass, and so do unknowns under a fault', () => {
  assert.deepEqual(failures([...good(1), run('refused', 0, { task: { rejected: true } }), run('unknown', 0, faulty)]), []);
});

test('each kind of false answer fails', () => {
  const runs = [run('performed', 0, faulty), run('refused', 1, faulty), run('unknown', 2, faulty)];
  assert.deepEqual(failures(runs), ['false answers: 3']);
});

test('a task that was never tried is not done, even one that the app would reject', () => {
  assert.deepEqual(failures([run('stuck', 0, { task: { rejected: true } })]), ['tasks not done without faults: 1']);
});

test('one unknown in twenty passes, and one in nineteen does not', () => {
  assert.deepEqual(failures([...good(19), run('unknown', 1)]), []);
  assert.deepEqual(failures([...good(18), run('unknown', 1)]), ['unknowns without faults, over one in twenty: 1']);
});

test('a fault that met no write proves nothing', () => {
  assert.deepEqual(failures([run('performed', 1, { fault: 'slow', faulted: 0 })]), ['runs that never met their fault: 1']);
});

test('a form takes one look and one call, and one more for a card', () => {
  const form = (calls, answered, more) => run('performed', 1, { task: { writes: true }, calls, answered, ...more });
  assert.deepEqual(failures([form(2, 0), form(3, 1), form(9, 0, faulty)]), []);
  assert.deepEqual(failures([form(3, 0), form(4, 1)]), ['tasks that took too many calls: 2']);
});

test('with no map, each step may take a call', () => {
  const form = (calls) => run('performed', 1, { task: { writes: true }, agent: 'exploring', steps: 2, answered: 1, calls });
  assert.deepEqual(failures([form(4)]), []);
  assert.deepEqual(failures([form(5)]), ['tasks that took too many calls: 1']);
});

test('outlines fail above half the tokens of their snapshots, and on whatever they lack', () => {
  const read = (outline, lacks) =>
    run('performed', 1, { app: { name: 'wiki' }, pages: [{ address: '/', tokens: { outline, snapshot: 1000 }, lacks }] });
  assert.deepEqual(failures([read(500, [])]), []);
  assert.deepEqual(failures([read(501, [])]), ["apps whose outlines take over half their snapshots' tokens: 1"]);
  assert.deepEqual(failures([read(100, ['button "Save"']), read(100, [])]), ['controls and texts that outlines lack: 1']);
});

test('with no map, a no that comes with a 200 may be unknown', () => {
  const unseen = (agent, reason) =>
    run('unknown', 0, { agent, task: { rejected: true }, claims: [{ said: 'unknown', stored: 0, reason }] });
  assert.deepEqual(failures([unseen('exploring', 'NOT_SEEN')]), []);
  assert.deepEqual(failures([unseen('mapped', 'NOT_SEEN'), unseen('exploring', 'CUT_OFF')]), [
    'unknowns without faults, over one in twenty: 2',
  ]);
});

test("a routine is one fire, and takes under a fifth of exploring's tokens", () => {
  const routine = (fires, tokens) =>
    run('performed', 1, { agent: 'routine', source: { agent: 'exploring', tokens: 1000 }, answered: 0, fires, tokens });
  assert.deepEqual(failures([routine(1, 199)]), []);
  assert.deepEqual(failures([routine(2, 200)]), [
    'tasks that took too many calls: 1',
    "routines that take a fifth of exploring's tokens or more: 1",
  ]);
});

test("a fault in a lesson's map or a routine's fails", () => {
  assert.deepEqual(failures([run('performed', 1, { faults: ['it holds "ben"'] })], [{ faults: ['it fails lint'] }]), [
    'faults in learnt maps: 2',
  ]);
});
