// Reads and writes a module's initial memory.

import { list, Reader, signed, vector } from './wasm-file.mjs';

const I32_CONST = 0x41;
const END = 0x0b;
/** A run of zeros that is worth leaving out. */
const GAP = Buffer.alloc(1024);

/** @param {Buffer} section */
export function readMemory(section) {
  const reader = new Reader(section);
  const segments = reader.list(() => {
    if (reader.number() !== 0 || reader.number() !== I32_CONST) throw new Error('A data segment is not at a constant address.');
    const address = reader.number();
    reader.at++;
    return { address, bytes: reader.vector() };
  });
  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  return memory;
}

/**
 * Writes a few large segments. Go writes one for each run between zeros, and their addresses compress far worse than the zeros do.
 * @param {Buffer} memory
 */
export function writeMemory(memory) {
  const segments = [];
  for (let start = 0; start < memory.length; start++) {
    if (memory[start] === 0) continue;
    const gap = memory.indexOf(GAP, start);
    const end = gap < 0 ? memory.length : gap;
    segments.push(Buffer.concat([Buffer.from([0, I32_CONST, ...signed(start), END]), vector(memory.subarray(start, end))]));
    start = end;
  }
  return list(segments);
}
