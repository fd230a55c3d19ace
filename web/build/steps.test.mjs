// Each step is held to what the engine makes of the code before it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropConversions } from './conversions.mjs';
import { SIGNATURES, SmallCopies } from './copies.mjs';
import { Op, withBodies } from './instructions.mjs';
import { foldOffsets } from './offsets.mjs';
import { extended, list, signed, vector } from './wasm-file.mjs';

const bytes = (...items) => Buffer.from(items.flat());
const TYPES = list([...SIGNATURES]);
const get = [Op.localGet, 0];
const i32 = (number) => [Op.i32Const, ...signed(number)];
const i64 = (number) => [Op.i64Const, ...signed(number)];
const slot = (offset) => [...get, Op.extend, ...i64(offset), Op.i64Add, Op.wrap];
const load = [0x29, 3, 8];
const store = [Op.i64Store, 3, 0];

/** Runs a function of one address over a memory of differing bytes, and gives that memory and the size of the code. */
function run(code, change = () => {}) {
  const copies = new SmallCopies(1);
  const functions = list([bytes(1)]);
  const bodies = withBodies(TYPES, functions, list([vector(bytes(0, ...code, Op.end))]), (body) => change(body, copies));
  const added = (part) => copies.functions.map(part);
  const sections = [
    [1, TYPES],
    [
      3,
      extended(
        functions,
        added(({ signature }) => bytes(signature)),
      ),
    ],
    [5, bytes(1, 0, 1)],
    [7, bytes(2, 1, 102, 0, 0, 1, 109, 2, 0)],
    [
      10,
      extended(
        bodies,
        added(({ body }) => body),
      ),
    ],
  ];
  const file = Buffer.concat([bytes(0, 97, 115, 109, 1, 0, 0, 0), ...sections.flatMap(([id, content]) => [bytes(id), vector(content)])]);
  const { f, m } = new WebAssembly.Instance(new WebAssembly.Module(file)).exports;
  const memory = new Uint8Array(m.buffer, 0, 2048);
  for (const at of memory.keys()) memory[at] = (at % 251) + 1;
  f(100);
  return { memory, size: bodies.length, added: copies.functions.length };
}

for (const [name, code] of Object.entries({
  'one slot to another': [slot(16), slot(200), load, store],
  'an address that is stored, and not used as one': [slot(16), get, i32(8), Op.i32Add, Op.extend, store],
  'an address that is compared': [slot(0), slot(24), i32(124), 0x46, Op.extend, Op.i64Eqz, Op.extend, store],
  'a negative constant': [get, Op.extend, Op.i64Const, 0x78, Op.i64Add, Op.wrap, slot(8), load, Op.nop, store],
  'a test that is negated twice': [slot(8), load, Op.wrap, Op.i32Eqz, Op.i32Eqz, Op.if, 0x40, i64(64), Op.wrap, i64(7), store, Op.end],
})) {
  test(`shorter code does the same with ${name}`, () => {
    const before = run(code);
    const after = run(code, (body) => [dropConversions, foldOffsets].map((step) => step(body)));
    assert.deepEqual(after.memory, before.memory);
    assert.ok(after.size < before.size);
  });
}

test('a small copy or clearing does the same as a function, even where the places overlap', () => {
  for (const size of [8, 16, 17, 40, 56, 512, 513]) {
    for (const to of [0, 12, 24, 36, 900]) {
      const code = [slot(to), slot(24), i32(size), Op.prefix, 10, 0, 0, slot(1000), i32(0), i32(size), Op.prefix, 11, 0];
      const after = run(code, (body, copies) => copies.replace(body));
      assert.deepEqual(after.memory, run(code).memory);
      assert.equal(after.added, size >= 16 && size <= 512 ? 2 : 0);
    }
  }
});
