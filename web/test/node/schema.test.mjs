import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildNavigationGraph } from '../../dist/index.js';
import { initSchema } from '../../dist/schema.js';
import { serve } from '../support/server.mjs';

await initSchema();

const start = (input, checkPayloadShape = 'strict') =>
  buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } }).createSession({ checkPayloadShape });
const issues = (session, payload) => session.fire('home.act', { source: 'user', payload }).issues;
const nest = (depth, inner, wrap) => (depth === 0 ? inner : wrap(nest(depth - 1, inner, wrap)));

const order = {
  type: 'object',
  properties: {
    size: { enum: ['S', 'M'] },
    email: { type: 'string', format: 'email' },
    code: { type: 'string', pattern: '^[A-Z]{3}$' },
    count: { $ref: '#/$defs/count' },
    note: { oneOf: [{ type: 'string' }, { type: 'null' }] },
  },
  additionalProperties: false,
  $defs: { count: { type: 'integer', minimum: 1 } },
};

test('strict checking refuses what the shape check lets through, with paths and keywords', () => {
  const payload = { size: 'secret', email: 'secret', code: 'secret', count: -7, note: 7 };
  assert.equal(issues(start(order, true), payload), undefined);
  assert.equal(
    issues(start(order), payload),
    "'code' fails pattern; 'count' fails minimum; 'email' fails format; 'note' fails oneOf ('note' fails type); 'size' fails enum",
  );
  assert.equal(issues(start(order), { size: 'S', email: 'a@b.example', code: 'ABC', count: 1, note: null }), undefined);
});

test('strict checking leaves what an action expects as it was', () => {
  assert.equal(start(order).available().edges[0].expects, start(order, true).available().edges[0].expects);
});

test('formats are asserted', () => {
  for (const [format, good] of Object.entries({
    'date-time': '2026-02-28T10:00:00+01:00',
    date: '2026-02-28',
    time: '10:00:00Z',
    duration: 'P1D',
    hostname: 'shop.example',
    ipv4: '127.0.0.1',
    ipv6: '::1',
    uri: 'https://shop.example/a',
    uuid: '123e4567-e89b-12d3-a456-426614174000',
  })) {
    const session = start({ type: 'string', format });
    assert.deepEqual([issues(session, good), issues(session, 'not so')], [undefined, 'the payload fails format'], format);
  }
});

test('an omitted payload passes only an object that requires nothing, and an undefined key is absent', () => {
  const required = start({ ...order, required: ['size'] });
  assert.equal(issues(start(order), undefined), undefined);
  assert.equal(issues(start(order), { size: undefined, extra: undefined }), undefined);
  assert.equal(issues(required, undefined), "'size' fails required");
  assert.equal(issues(required, { size: undefined }), "'size' fails required");
  assert.equal(issues(start({ type: 'string' }), undefined), 'the payload fails type');
});

test('what JSON cannot hold is refused with its path', () => {
  const session = start({ type: 'object' });
  const cycle = {};
  cycle.self = cycle;
  const hiddenCycle = {
    get self() {
      return hiddenCycle;
    },
  };
  const throwing = {
    get pin() {
      throw new Error('secret');
    },
  };
  for (const [item, expected] of [
    [Number.NaN, /^'a\.0' is a number that is not finite/],
    [-Infinity, /^'a\.0' is a number that is not finite/],
    [1n, /^'a\.0' is a bigint/],
    [new Date(), /^'a\.0' is a Date/],
    [new Set(), /^'a\.0' is a Set/],
    [/secret/, /^'a\.0' is an instance of a class/],
    [() => {}, /^'a\.0' is a function/],
    [undefined, /^'a\.0' is undefined/],
    [cycle, /^'a\.0\.self' is a circular reference/],
    [hiddenCycle, /^'a\.0\.self[.a-z]+…' is circular/],
    [throwing, /^'a\.0' cannot be read$/],
  ]) {
    assert.match(issues(session, { a: [item] }), expected);
  }
});

test('an instance, a proxy, a getter and an object of another realm are checked by their fields', () => {
  class Order {
    size = 'XL';
  }
  const getter = {
    get size() {
      return 'XL';
    },
  };
  for (const payload of [new Order(), new Proxy({ size: 'XL' }, {}), getter, runInNewContext("({ size: 'XL' })")]) {
    assert.equal(issues(start(order), payload), "'size' fails enum");
  }
});

test('text reaches the validator intact', () => {
  const text = '\ufeff"\\\n\u0000é😀';
  assert.equal(issues(start({ type: 'string', const: text, minLength: 7, maxLength: 7 }), text), undefined);
  assert.equal(issues(start({ type: 'string', maxLength: 1 }), '\ud800'), undefined);
});

test('a payload that exhausts the stack is refused, and every session goes on checking', () => {
  const other = start(order);
  const session = start({ type: 'object', properties: { a: nest(40, { $ref: '#' }, (inner) => ({ allOf: [inner] })) } });
  const deep = nest(250, {}, (a) => ({ a }));
  // Go unwinds the engine's stack whenever it grows its own, so the first tries may get through.
  const refusal = Array.from({ length: 6 }, () => issues(session, deep)).find(Boolean);
  assert.match(refusal, /could not be checked: it is too deeply nested/);
  assert.equal(issues(session, { a: 1 }), "'a' fails type");
  assert.equal(issues(other, { size: 'XL' }), "'size' fails enum");
});

test('a schema that does not compile fails createSession, naming the action and the cause', () => {
  const cyclic = { type: 'object', properties: {} };
  cyclic.properties.next = cyclic;
  for (const [schema, cause] of [
    [{ type: 'text' }, /#\/type/],
    [{ type: 'string', pattern: '^(?=a)' }, /lookahead/],
    [{ type: 'object', $ref: '#' }, /loop/],
    [cyclic, /'properties\.next' is a circular reference.*"\$ref"/],
    [{ type: 'string', default: () => 'a' }, /'default' is a function/],
  ]) {
    assert.throws(() => start(schema), new RegExp(`footfall: the input of action "home\\.act" does not compile.*${cause.source}`));
  }
});

test('a schema that does not compile fails its mount, which leaves nothing behind', () => {
  const session = start('none');
  const before = session.available();
  const send = { does: 'Send', input: order, handler() {} };
  const broken = { does: 'Break', input: { type: 'text' }, handler() {} };
  assert.throws(() => session.registerActions('home', { actions: { send, broken } }), /"home\.broken" does not compile/);
  assert.deepEqual(session.available(), before);

  session.registerActions('home', { actions: { send } });
  assert.equal(session.fire('home.send', { source: 'agent', payload: { size: 'XL' } }).issues, "'size' fails enum");
});

test('a reference to a file or an address reads nothing, and does not compile', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-schema-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'sound.json');
  writeFileSync(file, '{}');
  const server = await serve({ '/sound.json': '{}' });
  t.after(server.close);

  for (const $ref of [file, pathToFileURL(file).href, `${server.origin}/sound.json`]) {
    assert.throws(() => start({ properties: { a: { $ref } } }), /"home\.act".*sound\.json", and no file or address is ever read/);
  }
  await fetch(`${server.origin}/afterwards`);
  assert.deepEqual(server.requests, ['/afterwards']);
});
