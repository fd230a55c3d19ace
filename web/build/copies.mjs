// Go copies and clears even a small struct with `memory.copy` and `memory.fill`, for which an engine may call out to C.
// This gives each small size a function of its own, which moves 16 bytes at a time.

import { Op } from './instructions.mjs';
import { unsigned, vector } from './wasm-file.mjs';

/** @import { Body, Instruction } from './instructions.mjs' */

const I32 = 0x7f;
const CHUNK = 16;
const MOST_BYTES = 512;
const COPY = 10;
const FILL = 11;
const SIMD = 0xfd;
const Simd = { load: 0x00, store: 0x0b, const: 0x0c };

/** A copy takes where to and where from, and a clearing only where. */
export const SIGNATURES = [Buffer.from([0x60, 2, I32, I32, 0]), Buffer.from([0x60, 1, I32, 0])];

/** The last chunk overlaps the one before, if the size is no multiple. */
const chunksOf = (/** @type {number} */ size) =>
  Array.from({ length: Math.ceil(size / CHUNK) }, (_, at) => unsigned(Math.min(at * CHUNK, size - CHUNK)));

/** @param {number[]} code */
const bodyOf = (code) => vector(Buffer.from([0, ...code, Op.end]));

/** All is read before anything is written, since the two places may overlap. */
function copyBody(/** @type {number} */ size) {
  const chunks = chunksOf(size);
  const loads = chunks.flatMap((offset) => [Op.localGet, 0, Op.localGet, 1, SIMD, Simd.load, 0, ...offset]);
  return bodyOf([...loads, ...chunks.toReversed().flatMap((offset) => [SIMD, Simd.store, 0, ...offset])]);
}

function clearBody(/** @type {number} */ size) {
  const zeros = [SIMD, Simd.const, ...Array(CHUNK).fill(0)];
  return bodyOf(chunksOf(size).flatMap((offset) => [Op.localGet, 0, ...zeros, SIMD, Simd.store, 0, ...offset]));
}

export class SmallCopies {
  /** @type {{signature: number, body: Buffer}[]} The functions to add. A signature is a place in SIGNATURES. */
  functions = [];
  /** @type {Map<string, Instruction>} */
  #calls = new Map();

  /** @param {number} firstIndex That which the first added function will have. */
  constructor(firstIndex) {
    this.firstIndex = firstIndex;
  }

  /** @param {Body} body */
  replace(body) {
    /** @type {Instruction[]} */
    const code = [];
    for (const instruction of body.code) {
      const bulk = instruction.op === Op.prefix ? instruction.rest?.[0] : undefined;
      const size = constantOf(code.at(-1));
      const isSmall = size >= CHUNK && size <= MOST_BYTES;
      if (bulk === COPY && isSmall) code.splice(-1, 1, this.#call(0, size));
      else if (bulk === FILL && isSmall && constantOf(code.at(-2)) === 0) code.splice(-2, 2, this.#call(1, size));
      else code.push(instruction);
    }
    body.code = code;
  }

  /**
   * @param {number} signature
   * @param {number} size
   */
  #call(signature, size) {
    const key = `${signature} ${size}`;
    if (!this.#calls.has(key)) {
      this.#calls.set(key, { op: Op.call, rest: Buffer.from(unsigned(this.firstIndex + this.functions.length)) });
      this.functions.push({ signature, body: signature === 0 ? copyBody(size) : clearBody(size) });
    }
    return /** @type {Instruction} */ (this.#calls.get(key));
  }
}

const constantOf = (/** @type {Instruction | undefined} */ instruction) =>
  instruction?.op === Op.i32Const ? Number(instruction.number) : NaN;
