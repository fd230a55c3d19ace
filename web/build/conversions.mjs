// Go works in 64 bits, and converts back and forth wherever WebAssembly wants 32. This leaves out the conversions that change nothing.

import { Op } from './instructions.mjs';

/** @import { Body, Instruction } from './instructions.mjs' */

/**
 * Gives a constant in 32 bits and what is to follow it, or nothing if it does not fit.
 * @param {Instruction | undefined} constant
 * @param {Instruction[]} more
 */
const narrowed = (constant, ...more) =>
  constant?.number === undefined ? undefined : [{ op: Op.i32Const, number: constant.number }, ...more];

/**
 * Each rule has the opcodes of a run of instructions, and gives what may stand in its place, or nothing.
 * @type {[number[], (run: Instruction[]) => Instruction[] | undefined][]}
 */
const RULES = [
  [[Op.nop], () => []],
  [[Op.extend, Op.wrap], () => []],
  [[Op.extend, Op.i64Eqz], () => [{ op: Op.i32Eqz }]],
  [[Op.i32Eqz, Op.i32Eqz, Op.brIf], (run) => run.slice(2)],
  [[Op.i32Eqz, Op.i32Eqz, Op.if], (run) => run.slice(2)],
  [[Op.i64Const, Op.wrap], ([constant]) => narrowed(constant)],
  [[Op.extend, Op.i64Const, Op.i64Add, Op.wrap], ([, constant]) => narrowed(constant, { op: Op.i32Add })],
];

/** @param {Body} body */
export function dropConversions(body) {
  /** @type {Instruction[]} */
  const code = [];
  const add = (/** @type {Instruction} */ instruction) => {
    code.push(instruction);
    for (const [ops, rewrite] of RULES) {
      if (ops.at(-1) !== instruction.op || !ops.every((op, at) => code.at(at - ops.length)?.op === op)) continue;
      const shorter = rewrite(code.slice(-ops.length));
      if (!shorter) continue;
      code.length -= ops.length;
      shorter.forEach(add);
      return;
    }
  };
  body.code.forEach(add);
  body.code = code;
}
