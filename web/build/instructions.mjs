// Reads a function's body into instructions whose branches point at their blocks, and writes it again.

import { list, Reader, signed, unsigned, vector } from './wasm-file.mjs';

export const Op = {
  ...{ block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brIf: 0x0d, brTable: 0x0e, return: 0x0f, call: 0x10, callIndirect: 0x11 },
  ...{ localGet: 0x20, localSet: 0x21, localTee: 0x22, globalSet: 0x24, firstAccess: 0x28, i64Store: 0x37, lastAccess: 0x3e },
  ...{ i32Const: 0x41, i64Const: 0x42, f32Const: 0x43, f64Const: 0x44, i32Eqz: 0x45, i64Or: 0x84, lastPlain: 0xc4, prefix: 0xfc },
  ...{ nop: 0x01, select: 0x1b, globalGet: 0x23, firstStore: 0x36, i64Eqz: 0x50, i32Add: 0x6a, i64Add: 0x7c, wrap: 0xa7, extend: 0xad },
};
export const NO_RESULT = 0x40;

/**
 * @typedef {object} Instruction
 * @property {number} op
 * @property {number} [number] A local's index, a block's type, or a constant from 0 to 2 ** 31.
 * @property {Instruction[]} [targets] The blocks that a branch can go to, or the one that an `end` closes.
 * @property {Buffer} [rest] Whatever else follows the opcode.
 */

/** @typedef {{parameters: number, locals: Buffer[], code: Instruction[]}} Body `locals` holds the groups as they are written. */

export const opensBlock = (/** @type {number} */ op) => op >= Op.block && op <= Op.if;
export const usesLocal = (/** @type {number} */ op) => op >= Op.localGet && op <= Op.localTee;
const isConstant = (/** @type {number} */ op) => op === Op.i32Const || op === Op.i64Const;

/**
 * @param {Reader} reader
 * @param {number} op
 */
function skipImmediates(reader, op) {
  if (op === Op.f32Const || op === Op.f64Const) reader.at += op === Op.f32Const ? 4 : 8;
  else if (op === Op.callIndirect || (op >= Op.firstAccess && op <= Op.lastAccess)) for (const _ of [1, 2]) reader.number();
  else if (op === Op.call || (op > Op.localTee && op <= Op.globalSet) || (op > Op.lastAccess && op <= Op.i64Const)) reader.number();
  else if (op === Op.prefix && [0, 1, 2, 3, 4, 5, 6, 7, 10, 11].includes(reader.bytes.readUInt8(reader.at))) {
    const bulk = reader.number();
    reader.at += bulk === 10 ? 2 : Number(bulk === 11);
  } else if (![0x00, Op.nop, 0x05, Op.return, 0x1a, Op.select].includes(op) && !(op > Op.f64Const && op <= Op.lastPlain)) {
    throw new Error(`The wasm has the instruction ${op.toString(16)}, which the build does not know.`);
  }
}

/**
 * @param {Reader} reader
 * @param {Instruction[]} open The blocks around it, innermost last.
 * @returns {Instruction}
 */
function readInstruction(reader, open) {
  const op = reader.bytes.readUInt8(reader.at++);
  const target = () => /** @type {Instruction} */ (open.at(-1 - reader.number()));
  if (opensBlock(op) || usesLocal(op)) return { op, number: reader.number() };
  if (op === Op.end) return { op, targets: open.splice(-1) };
  if (op === Op.br || op === Op.brIf) return { op, targets: [target()] };
  if (op === Op.brTable) return { op, targets: [...reader.list(target), target()] };
  const start = reader.at;
  skipImmediates(reader, op);
  const rest = reader.bytes.subarray(start, reader.at);
  const number = isConstant(op) && !(rest.readUInt8(rest.length - 1) & 0x40) ? new Reader(rest).number() : Infinity;
  return number < 2 ** 31 ? { op, number } : { op, rest };
}

/**
 * @param {Buffer} bytes
 * @param {number} parameters
 * @returns {Body}
 */
function readBody(bytes, parameters) {
  const reader = new Reader(bytes);
  const locals = reader.list(() => Buffer.from([...unsigned(reader.number()), reader.number()]));
  const code = [];
  /** @type {Instruction[]} */
  const open = [{ op: Op.block }];
  while (open.length > 0) {
    const instruction = readInstruction(reader, open);
    if (opensBlock(instruction.op)) open.push(instruction);
    code.push(instruction);
  }
  return { parameters, locals, code };
}

/** @param {Body} body */
function writeBody({ locals, code }) {
  const out = [];
  const depths = new Map([[code.at(-1)?.targets?.[0], 0]]);
  let depth = 0;
  for (const instruction of code) {
    const { op, number, targets, rest } = instruction;
    out.push(op);
    if (op === Op.end) depth--;
    else if (targets) {
      if (op === Op.brTable) out.push(...unsigned(targets.length - 1));
      for (const target of targets) out.push(...unsigned(depth - Number(depths.get(target))));
    } else if (number !== undefined) out.push(...(isConstant(op) ? signed(number) : unsigned(number)));
    else if (rest) out.push(...rest);
    if (opensBlock(op)) depths.set(instruction, ++depth);
  }
  return vector(Buffer.concat([list(locals), Buffer.from(out)]));
}

/**
 * Takes the type, function and code sections, and returns a code section in which `change` has had each body.
 * @param {Buffer} types
 * @param {Buffer} functions
 * @param {Buffer} code
 * @param {(body: Body) => void} change
 */
export function withBodies(types, functions, code, change) {
  const [signatures, uses, bodies] = [new Reader(types), new Reader(functions), new Reader(code)];
  const parameters = signatures.list(() => [signatures.number(), signatures.vector().length, signatures.vector().length][1]);
  bodies.number();
  return list(
    uses.list(() => {
      const body = readBody(bodies.vector(), Number(parameters[uses.number()]));
      change(body);
      return writeBody(body);
    }),
  );
}
