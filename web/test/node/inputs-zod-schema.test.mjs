import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { z as zod4 } from 'zod';
import * as mini from 'zod/mini';
import { z as zod3 } from 'zod3';
import { buildNavigationGraph } from '../../dist/index.js';
import { seeded } from '../support/random.mjs';

const start = (input) => buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } }).createSession();
const expects = (input) => start(input).available().edges[0].expects;

const ajv = new Ajv({ strict: false, validateFormats: false });
const judge = (schema) => (given) => ajv.validate(schema, given);

const SCALARS = ['a', ' a ', 'A', '', '2', 'ada@example.com', 'https://example.com', 0, 1, 2.5, true, null];

/** Makes a random type, with a function that makes values which it may accept. */
function typeOf(z, random, depth) {
  const { below, pick, some } = random;
  const wrap = (type, name, ...args) => (z === mini ? z[name === 'default' ? '_default' : name](type, ...args) : type[name](...args));
  if (depth === 0) {
    const checked = () => [
      z.string().trim().max(1),
      z.string().regex(/^a$/i),
      z.number().int(),
      z.union([z.string().email(), z.string().url()]),
    ];
    const plain = [
      z.string(),
      z.number(),
      z.boolean(),
      z.null(),
      z.literal(null),
      z.literal('a'),
      z.enum(['a', 'A']),
      z.any(),
      z.unknown(),
    ];
    const odd = [z.nativeEnum({ 0: 'Up', 1: 'Down', Up: 0, Down: 1 }), z.coerce.number(), z.coerce.string()];
    return [pick([...plain, ...odd, ...(z === mini ? [] : checked())]), () => pick(SCALARS)];
  }
  const [[a, makeA], [b, makeB]] = some(2, 2, () => typeOf(z, random, below(depth)));
  const both = () => pick([makeA, makeB])();
  const fields = () => Object.fromEntries(Object.entries({ a: makeA(), b: makeB(), more: 1 }).filter(() => below(3) > 0));
  const first = () => 'a';
  return pick([
    () => [z.object({ a, b }), fields],
    () => [z.object({ a, b }), fields],
    () => [z.array(a), () => some(0, 2, makeA)],
    () => [z.tuple([a, b]), () => [makeA(), makeB()]],
    () => [z.record(z.string(), a), () => ({ key: makeA() })],
    () => [z.union([a, b]), both],
    () => [z.lazy(() => a), makeA],
    () => [z.intersection(z.object({ a }), z.object({ b })), fields],
    () => [z.object({}).catchall?.(a) ?? z.catchall(z.object({}), a), () => ({ key: makeA() })],
    () => [wrap(a, pick(['optional', 'nullable', 'readonly'])), makeA],
    () => [wrap(a, pick(['default', 'catch']), 'a'), both],
    () => [z === mini ? z.pipe(a, z.transform(first)) : a.transform(first).pipe(z.string()), makeA],
    () => [z === mini ? z.pipe(z.transform(first), a) : z.preprocess(first, a), both],
  ])();
}

for (const [version, z] of Object.entries({ 'Zod 3': zod3, 'Zod 4': zod4, 'Zod Mini': mini })) {
  test(`the JSON Schema of a random ${version} type accepts all that the type does`, () => {
    const random = seeded(2);
    const counts = { accepted: 0, refused: 0 };
    for (let round = 0; round < Number(process.env.ROUNDS ?? 100); round++) {
      const [type, make] = typeOf(z, random, random.below(4));
      const schema = expects(type);
      const accepts = judge(schema);
      for (const given of random.some(12, 12, make)) {
        const isAccepted = accepts(given);
        counts[isAccepted ? 'accepted' : 'refused']++;
        assert.ok(isAccepted || !type.safeParse(given).success, `${JSON.stringify(schema)} refuses ${JSON.stringify(given)}`);
      }
    }
    assert.ok(counts.accepted > 200 && counts.refused > 100, JSON.stringify(counts));
  });
}

for (const [version, z] of Object.entries({ 'Zod 3': zod3, 'Zod 4': zod4 })) {
  test(`${version}: a numeric enum takes numbers, and a union of formats takes each`, () => {
    assert.deepEqual([0, 1, 2, 'Up'].map(judge(expects(z.nativeEnum({ 0: 'Up', 1: 'Down', Up: 0, Down: 1 })))), [true, true, false, false]);
    const contact = judge(expects(z.union([z.string().email(), z.string().url()])));
    assert.deepEqual(['ada@example.com', 'https://example.com', 1].map(contact), [true, true, false]);
  });
}

test('a Zod 4 type is shown as Zod converts its input, refinements included', () => {
  const type = zod4.object({
    count: zod4.number().min(1).default(1),
    to: zod4.email(),
    at: zod4.date(),
    pair: zod4.tuple([zod4.string()]),
  });
  const { $schema: _, ...own } = zod4.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });
  assert.deepEqual(expects(type), own);
});

test('a tool wraps a choice that may not be an object, and its references still hold', () => {
  const nested = zod4.lazy(() => zod4.union([zod4.number(), zod4.array(nested)]));
  const accepts = judge(start(nested).toMCPTools()[0].inputSchema);
  assert.deepEqual([{ input: 1 }, { input: [[1]] }, { input: [['a']] }].map(accepts), [true, true, false]);
});
