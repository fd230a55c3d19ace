// Whether a fire stays as cheap, and a look as cheap for each action it lists, in an app ten times the size.

import { buildNavigationGraph, init } from '../dist/index.js';
import { median, report } from './workload.mjs';

const SMALL = { rows: 500, keys: 50, actions: 25 };
const TIMED = 500;

const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));

/** The mean time of an operation, in a new session of that size. */
async function microseconds({ rows, keys, actions }, operation) {
  const others = numbered(actions - 1, (n) => [`use${n}`, { does: `Use ${n}`, when: { [`key${n % keys}`]: { gte: 0 } } }]);
  const graph = buildNavigationGraph('app', { pages: { home: { actions: { ...others, save: { does: 'Save', writes: ['key0'] } } } } });
  const session = graph.createSession({ state: numbered(keys, (n) => [`key${n}`, n]), onWarn() {} });
  session.registerActions('home', { handlers: { save: (key0) => void session.updateState({ key0 }) } });
  for (let n = 0; n < rows; n++) await fire(session, n);
  const began = performance.now();
  for (let n = 0; n < TIMED; n++) await operation(session, n, actions);
  const elapsed = performance.now() - began;
  session.dispose();
  return (1000 * elapsed) / TIMED;
}

async function fire(session, payload) {
  const { effectStatus } = await session.fire('home.save', { source: 'agent', payload }).whenSettled;
  if (effectStatus !== 'performed') throw new Error(`a fire was ${effectStatus}`);
}

function look(session, key1, actions) {
  session.updateState({ key1 });
  if (session.available().edges.length !== actions) throw new Error('an action is missing');
}

/** Takes turns, so that the machine's other work slows both sizes alike. The first rounds only warm up. */
async function compare(what, dimension, operation, most) {
  const rounds = [];
  while (rounds.length < 26) {
    rounds.push([await microseconds(SMALL, operation), await microseconds({ ...SMALL, [dimension]: 10 * SMALL[dimension] }, operation)]);
  }
  const [small, large] = [0, 1].map((at) => median(rounds.slice(5).map((round) => round[at])));
  report(`${what} with ten times the ${dimension}`, large / small, most, 'x', `${large.toFixed(1)} and ${small.toFixed(1)} µs`);
}

await init();
for (const dimension of Object.keys(SMALL)) await compare('A fire', dimension, fire, 1.25);
await compare('A look', 'actions', look, 10);
