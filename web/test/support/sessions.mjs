import assert from 'node:assert/strict';
import { buildNavigationGraph } from '../../dist/index.js';

export const AGENT = Object.freeze({ source: 'agent' });
export const USER = Object.freeze({ source: 'user' });
export const ADA = Object.freeze({ by: 'Ada' });

export function noop() {}

export function fail() {
  throw new Error('broken');
}

/**
 * Starts a session on the page `home`, beside an empty page `away`, and collects its warnings.
 * `home` adds keys to that page, `root` to the definition, and the rest are session options.
 */
export function start(actions = {}, { home, root, ...options } = {}) {
  const warnings = [];
  const graph = buildNavigationGraph('app', { ...root, pages: { home: { actions, ...home }, away: {}, ...root?.pages } });
  const session = graph.createSession({ state: {}, onWarn: (message) => warnings.push(message), ...options });
  const edge = (id) => session.available().edges.find((row) => row.affordanceId === id);
  return { graph, session, warnings, edge };
}

/** As `start`, with a handler for each action. `received` collects the payloads that they are given. */
export function startWired(actions, options) {
  const started = start(actions, options);
  const received = [];
  const handlers = Object.fromEntries(Object.keys(actions).map((name) => [name, (payload) => void received.push(payload)]));
  started.session.registerActions('home', { handlers });
  return { ...started, received };
}

const mentions = (text, part) => (typeof part === 'string' ? text.includes(part) : part.test(text));

/** Takes the warnings given so far. There must be `times` of them, each with all of `names` and none of `omits`. */
export function assertWarned(warnings, names, { times = 1, omits = [] } = {}) {
  const taken = warnings.splice(0);
  assert.equal(taken.length, times, `warned ${JSON.stringify(taken)}`);
  for (const warning of taken) {
    assert.match(warning, /^footfall: /);
    for (const part of names) assert.ok(mentions(warning, part), `${part} is missing from: ${warning}`);
    for (const part of omits) assert.ok(!mentions(warning, part), `${part} is given away by: ${warning}`);
  }
}

/** Collects the objects that can be reached from a value, except what is frozen. */
function editableParts(value, found = new Set()) {
  if (typeof value !== 'object' || value === null || found.has(value) || Object.isFrozen(value)) return found;
  found.add(value);
  for (const part of value instanceof Map || value instanceof Set ? value.values() : Object.values(value)) editableParts(part, found);
  return found;
}

/** Checks that an edit of one value, at any depth, could not show in the other. */
export function assertSeparate(one, other) {
  const parts = editableParts(one);
  assert.ok(parts.size > 0, 'there is nothing that could be edited');
  for (const part of editableParts(other)) assert.ok(!parts.has(part), `both have the same ${JSON.stringify(part)}`);
}

/** Overwrites a value at every depth. */
export function spoil(value) {
  for (const part of editableParts(value)) {
    if (Array.isArray(part)) part.splice(0, part.length, 'spoilt');
    else if (part instanceof Map || part instanceof Set) part.clear();
    else if (part instanceof Date) part.setTime(-1);
    else for (const key of Object.keys(part)) part[key] = 'spoilt';
  }
}

/** Checks that each call of `read` gives a copy of its own, which can be edited to no effect. */
export function assertFresh(read) {
  const first = read();
  const before = structuredClone(first);
  assertSeparate(first, read());
  spoil(first);
  assert.deepEqual(structuredClone(read()), before);
}

/** Checks that no key, at any depth, is present with the value `undefined`. */
export function assertNoUndefined(value) {
  for (const part of editableParts(value)) {
    for (const [key, field] of Object.entries(part)) assert.notEqual(field, undefined, `${key} is present and undefined`);
  }
}
