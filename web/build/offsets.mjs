// Go adds a slot's place to the stack pointer before each access. A load or a store can carry that constant itself.

import { Op } from './instructions.mjs';
import { Reader, unsigned } from './wasm-file.mjs';

/** @import { Body, Instruction } from './instructions.mjs' */

/** An access does not wrap around as an addition does, which makes no difference to a place in a frame. */
const LARGEST_FRAME = 2 ** 16;
/** The first and the last of each run of opcodes that compute on one value. */
const UNARY = /** @type {const} */ ([
  [0x45, 0x45],
  [0x50, 0x50],
  [0x67, 0x69],
  [0x79, 0x7b],
  [0x8b, 0x91],
  [0x99, 0x9f],
  [0xa7, 0xc4],
]);

const isLoad = (/** @type {number} */ op) => op >= Op.firstAccess && op < Op.firstStore;
const isStore = (/** @type {number} */ op) => op >= Op.firstStore && op <= Op.lastAccess;

/** How many values an instruction takes if it gives one, and otherwise more than there can be. */
function operandsOf(/** @type {number} */ op) {
  if (op === Op.localGet || op === Op.globalGet || (op >= Op.i32Const && op <= Op.f64Const)) return 0;
  if (op === Op.localTee || isLoad(op) || UNARY.some(([first, last]) => op >= first && op <= last)) return 1;
  if (op === Op.select) return 3;
  return op > Op.f64Const && op <= Op.lastPlain ? 2 : Infinity;
}

/**
 * Finds the load or store whose address is the value on top of the stack before `from`.
 * @param {Instruction[]} code
 * @param {number} from
 */
function accessAfter(code, from) {
  for (let at = from, above = 0; ; at++) {
    const op = Number(code[at]?.op);
    if ((isLoad(op) && above === 0) || (isStore(op) && above === 1)) return code[at];
    if (operandsOf(op) > above) return undefined;
    above += 1 - operandsOf(op);
  }
}

/** @param {Body} body */
export function foldOffsets(body) {
  const { code } = body;
  const folded = new Set();
  code.forEach(({ op, number = Infinity }, at) => {
    const isSlot = op === Op.i32Const && number < LARGEST_FRAME && code[at - 1]?.op === Op.localGet && code[at + 1]?.op === Op.i32Add;
    const access = isSlot ? accessAfter(code, at + 2) : undefined;
    if (!access?.rest) return;
    const reader = new Reader(access.rest);
    access.rest = Buffer.from([reader.number(), ...unsigned(reader.number() + number)]);
    folded.add(at).add(at + 1);
  });
  body.code = code.filter((_, at) => !folded.has(at));
}
