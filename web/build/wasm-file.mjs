// Takes a WebAssembly file apart into its sections, and puts it together again.

export const Section = { custom: 0, type: 1, import: 2, function: 3, code: 10, data: 11, dataCount: 12 };

const HEADER_BYTES = 8;

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** Reads a LEB128 number. It is right only for one that is not negative, and fits in 53 bits. */
  number() {
    let number = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = this.bytes.readUInt8(this.at++);
      number += (byte & 0x7f) * scale;
    }
    return number;
  }

  /** Reads bytes that follow their count. */
  vector() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /**
   * Reads things that follow their count.
   * @template T
   * @param {() => T} read
   */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }
}

/**
 * @param {number} number
 * @returns {number[]}
 */
export const unsigned = (number) => (number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...unsigned(number >>> 7)]);

/**
 * Writes a number that is not negative, for a place that could hold one that is.
 * @param {number} number
 * @returns {number[]}
 */
export const signed = (number) => (number < 0x40 ? [number] : [(number & 0x7f) | 0x80, ...signed(number >>> 7)]);

/** @param {Buffer} bytes */
export const vector = (bytes) => Buffer.concat([Buffer.from(unsigned(bytes.length)), bytes]);

/** @param {Buffer[]} items */
export const list = (items) => Buffer.concat([Buffer.from(unsigned(items.length)), ...items]);

export const countOf = (/** @type {Buffer} */ section) => new Reader(section).number();

/**
 * Adds items to the end of a list.
 * @param {Buffer} section
 * @param {Buffer[]} items
 */
export function extended(section, items) {
  const reader = new Reader(section);
  return Buffer.concat([Buffer.from(unsigned(reader.number() + items.length)), section.subarray(reader.at), ...items]);
}

/**
 * Calls `change` with the sections by id, and returns the file with what it has left there. Of several custom ones, only the last is kept.
 * @param {Buffer} file
 * @param {(sections: Map<number, Buffer>) => void} change
 */
export function withSections(file, change) {
  const reader = new Reader(file.subarray(HEADER_BYTES));
  const sections = new Map();
  while (reader.at < reader.bytes.length) {
    const id = reader.number();
    sections.delete(id);
    sections.set(id, reader.vector());
  }
  change(sections);
  return Buffer.concat([file.subarray(0, HEADER_BYTES), ...[...sections].flatMap(([id, bytes]) => [Buffer.from([id]), vector(bytes)])]);
}
