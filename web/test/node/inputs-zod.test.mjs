import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { z as zod4 } from 'zod';
import * as mini from 'zod/mini';
import { z as zod3 } from 'zod3';
import { buildNavigationGraph } from '../../dist/index.js';

const start = (input, options) =>
  buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } }).createSession(options);
const fire = (session, payload) => session.fire('home.act', { source: 'user', payload });
const expects = (input) => start(input).available().edges[0].expects;

const string = { type: 'string' };
const number = { type: 'number' };

for (const [version, z] of Object.entries({ 'Zod 3': zod3, 'Zod 4': zod4 })) {
  describe(version, () => {
    const card = z.object({ by: z.literal('card') });
    const cash = z.object({ by: z.literal('cash') });
    const paidBy = (by) => ({ type: 'object', properties: { by: { type: 'string', enum: [by] } }, required: ['by'] });

    for (const [name, schema, converted] of [
      ['a string, losing its refinements', z.string().min(2).email(), string],
      ['a number, losing its refinements', z.number().int().max(9), number],
      ['a boolean', z.boolean(), { type: 'boolean' }],
      ['a literal string', z.literal('a'), { type: 'string', enum: ['a'] }],
      ['a literal that is falsy', z.literal(0), { type: 'number', enum: [0] }],
      ['a literal null', z.literal(null), { type: 'null', enum: [null] }],
      ['an enum', z.enum(['b', 'a']), { type: 'string', enum: ['b', 'a'] }],
      ['a native enum', z.nativeEnum({ Up: 'up', Down: 'down' }), { type: 'string', enum: ['up', 'down'] }],
      ['a numeric native enum', z.nativeEnum({ 0: 'Up', 1: 'Down', Up: 0, Down: 1 }), { enum: [0, 1] }],
      ['an array', z.array(z.number()).min(1), { type: 'array', items: number }],
      [
        'an object, requiring what cannot be left out',
        z.object({ a: z.string(), b: z.string().optional(), c: z.number().default(1), d: z.string().optional().nullable() }),
        {
          type: 'object',
          properties: { a: string, b: string, c: { ...number, default: 1 }, d: { anyOf: [string, { type: 'null' }] } },
          required: ['a'],
        },
      ],
      ['an object that requires nothing', z.object({ a: z.string() }).partial(), { type: 'object', properties: { a: string } }],
      [
        'an object whose fields have the names of its own parts',
        z.object({ type: z.string(), description: z.number(), def: z.string() }).partial(),
        { type: 'object', properties: { type: string, description: number, def: string } },
      ],
      ['a refined object', card.refine(() => true), paidBy('card')],
      ['an optional', z.string().optional(), string],
      ['a transform, by its input', z.string().transform(Number), string],
      ['a pipe, by its input', z.string().pipe(z.coerce.number()), string],
      ['a default', z.array(z.string()).default(['a']), { type: 'array', items: string, default: ['a'] }],
      ['a computed default', z.number().default(() => 0), { ...number, default: 0 }],
      ['a nullable', z.number().nullable(), { anyOf: [number, { type: 'null' }] }],
      ['a union', z.union([z.string(), z.number()]), { anyOf: [string, number] }],
      ['a discriminated union', z.discriminatedUnion('by', [card, cash]), { anyOf: [paidBy('card'), paidBy('cash')] }],
      ['a record', z.record(z.string(), z.number()), { type: 'object', additionalProperties: number }],
      ['a description', z.string().describe('Name'), { ...string, description: 'Name' }],
      ['a description inside an optional', z.string().describe('Name').optional(), { ...string, description: 'Name' }],
      ['the outer of two descriptions', z.string().describe('Inner').optional().describe('Outer'), { ...string, description: 'Outer' }],
      ['a date as anything', z.date().describe('When'), { description: 'When' }],
      ['a tuple as anything', z.tuple([z.string()]), {}],
      ['a lazy schema as anything', z.lazy(() => z.string()), {}],
    ]) {
      // Zod 4 has a conversion of its own.
      if (z === zod3) test(`converts ${name}`, () => assert.deepEqual(expects(schema), converted));
    }

    test('one schema always expects the same object, which is frozen all through', () => {
      const tags = ['a'];
      const schema = z.object({ tags: z.array(z.string()).default(tags) });
      const shown = expects(schema);
      assert.equal(expects(schema), shown);
      assert.ok([shown, shown.properties, shown.properties.tags.default].every(Object.isFrozen));
      assert.ok(!Object.isFrozen(tags) && !Object.isFrozen(schema));
    });

    test("a refusal gives Zod's own error, whatever checkPayloadShape says", () => {
      const schema = z.object({ count: z.number().int() });
      for (const checkPayloadShape of [true, false]) {
        const issues = String(schema.safeParse({ count: 1.5 }).error);
        assert.deepEqual(fire(start(schema, { checkPayloadShape }), { count: 1.5 }), { ok: false, reason: 'PAYLOAD_INVALID', issues });
      }
    });

    test('the handler gets the payload itself, without defaults or transforms', async () => {
      const session = start(z.object({ count: z.string().transform(Number), size: z.string().default('M'), at: z.date() }));
      const payload = { count: '2', at: new Date(0) };
      let received;
      session.registerActions('home', { handlers: { act: (given) => (received = given) } });
      await fire(session, payload).whenSettled;
      assert.equal(received, payload);
      assert.deepEqual(received, { count: '2', at: new Date(0) });
    });

    test('a refinement that throws refuses with what it threw', () => {
      const schema = z.string().refine(() => {
        throw new RangeError('too far');
      });
      assert.equal(fire(start(schema), 'a').issues, 'RangeError: too far');
    });

    test('an asynchronous refinement is not awaited, and refuses', () => {
      assert.match(fire(start(z.string().refine(async () => true)), 'a').issues, /async/i);
    });
  });
}

test('a Zod Mini literal of several values converts to an enum alone', () => {
  assert.deepEqual(expects(mini.literal(['a', 1])), { enum: ['a', 1] });
});

test('a Zod 4 object that contains itself still converts', () => {
  const tree = zod4.object({
    get children() {
      return zod4.array(tree);
    },
  });
  assert.deepEqual(expects(tree).properties.children.items, { $ref: '#' });
});

test('Zod Mini checks and converts as Zod does', () => {
  const schema = mini.object({ name: mini.string(), age: mini.optional(mini.number()) });
  assert.deepEqual(expects(schema), { type: 'object', properties: { name: string, age: number }, required: ['name'] });
  assert.deepEqual([fire(start(schema), { name: 'Ada' }).ok, fire(start(schema), {}).ok], [true, false]);
});

test('a validator is called as a method, and only its first way of checking is used', () => {
  class Even {
    #divisor = 2;
    safeParse(value) {
      return { success: value % this.#divisor === 0, error: new Error('odd') };
    }
    parse() {
      throw new Error('parse was called');
    }
  }
  const session = start(new Even());
  assert.deepEqual([fire(session, 2).ok, fire(session, 3).issues], [true, 'Error: odd']);
  assert.match(expects(new Even()), /checked when the action is fired/);
});

test('a JSON Schema expects one frozen copy of itself, even with a cycle in it', () => {
  const schema = { type: 'object', properties: {} };
  schema.properties.next = schema;
  const shown = expects(schema);
  assert.notEqual(shown, schema);
  assert.equal(shown.properties.next, shown);
  assert.equal(expects(schema), shown);
  assert.deepEqual([Object.isFrozen(shown.properties), Object.isFrozen(schema)], [true, false]);
});
