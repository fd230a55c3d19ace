// Makes Go's calls look alike, so that they compress. Each function means just what it did.

import { NO_RESULT, Op, usesLocal } from './instructions.mjs';

/** @import { Body, Instruction } from './instructions.mjs' */

const I64 = 0x7e;
/** The low bits of a return address are a place in its function. */
const PLACES = 0x10000;

/**
 * Each call stores a return address that spells out the caller's number. This keeps that number in a local.
 * @param {Body} body
 */
export function shareAddresses(body) {
  const { code, parameters: local } = body;
  const addressAt = (/** @type {number} */ at) =>
    code[at]?.op === Op.i64Const && code[at + 1]?.op === Op.i64Store && code[at + 3]?.op === Op.call ? code[at].number : undefined;
  const first = addressAt(code.findIndex((_, at) => addressAt(at)));
  const base = first ? first - (first % PLACES) : Infinity;

  body.locals.unshift(Buffer.from([1, I64]));
  body.code = code.flatMap((instruction, at) => {
    const place = Number(addressAt(at)) - base;
    if (place >= 0 && place < PLACES) return [{ op: Op.localGet, number: local }, { op: Op.i64Const, number: place }, { op: Op.i64Or }];
    if (usesLocal(instruction.op) && Number(instruction.number) >= local)
      return { op: instruction.op, number: Number(instruction.number) + 1 };
    return instruction;
  });
  if (first) body.code.unshift({ op: Op.i64Const, number: base }, { op: Op.localSet, number: local });
}

/**
 * After each call comes a branch, of a different depth each time, to an end that only returns a constant. This returns there and then.
 * @param {Body} body
 */
export function returnInPlace(body) {
  const [end, result] = body.code.slice(-3);
  const [last] = end?.targets ?? [];
  if (end?.op !== Op.end || last?.op !== Op.block || last.number !== NO_RESULT || result?.op !== Op.i32Const) return;
  body.code = body.code.flatMap((instruction) => {
    if (instruction.op !== Op.brIf || instruction.targets?.[0] !== last) return instruction;
    const taken = { op: Op.if, number: NO_RESULT };
    return [taken, result, { op: Op.return }, { op: Op.end, targets: [taken] }];
  });
}
