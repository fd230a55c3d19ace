// Draws the extension's icons, and packs its files.

import { crc32, deflateRawSync, deflateSync } from 'node:zlib';

const GROUND = [0x55, 0x38, 0xd8];
const SAMPLES = 4;
/** The Chrome Web Store asks for a clear margin around the icon that it shows. */
const STORE_SIZE = 128;
const STORE_MARGIN = 16;
/** Two footprints, each a sole and a heel, as ellipses in a unit square. */
const PRINTS = [
  { x: 0.35, y: 0.5, across: 0.11, along: 0.165 },
  { x: 0.365, y: 0.77, across: 0.08, along: 0.075 },
  { x: 0.65, y: 0.32, across: 0.11, along: 0.165 },
  { x: 0.635, y: 0.59, across: 0.08, along: 0.075 },
];

/**
 * Writes unsigned integers, each as [bytes, value].
 * @param {'BE' | 'LE'} order
 * @param {[number, number][]} fields
 */
function integers(order, ...fields) {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field[`writeUInt${order}`](value, 0, bytes);
      return field;
    }),
  );
}

/**
 * @param {number} column
 * @param {number} row
 * @param {number} size
 */
function pixel(column, row, size) {
  let tile = 0;
  let print = 0;
  for (let sample = 0; sample < SAMPLES ** 2; sample++) {
    const x = (column + ((sample % SAMPLES) + 0.5) / SAMPLES) / size;
    const y = (row + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES) / size;
    if (Math.abs(2 * x - 1) ** 5 + Math.abs(2 * y - 1) ** 5 <= 1) tile++;
    if (PRINTS.some((part) => Math.hypot((x - part.x) / part.across, (y - part.y) / part.along) <= 1)) print++;
  }
  return [...GROUND.map((level) => level + ((255 - level) * print) / SAMPLES ** 2), (255 * tile) / SAMPLES ** 2];
}

/**
 * Returns the icon as a PNG.
 * @param {number} size
 */
export function icon(size) {
  const chunk = (/** @type {string} */ type, /** @type {Buffer} */ data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([integers('BE', [4, data.length]), body, integers('BE', [4, crc32(body)])]);
  };
  const steps = Array.from({ length: size }, (_, at) => at);
  const margin = size === STORE_SIZE ? STORE_MARGIN : 0;
  const rows = steps.flatMap((row) => [0, ...steps.flatMap((column) => pixel(column - margin, row - margin, size - 2 * margin))]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', integers('BE', [4, size], [4, size], [1, 8], [1, 6], [3, 0])),
    chunk('IDAT', deflateSync(Buffer.from(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/**
 * Returns a zip of some files. All are dated the first day that the format has, so the same files give the same bytes.
 * @param {[name: string, content: Buffer][]} files
 */
export function zip(files) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [text, content] of files) {
    const name = Buffer.from(text);
    const packed = deflateRawSync(content);
    const kind = integers('LE', [2, 20], [2, 0], [2, 8], [2, 0], [2, 0x21]);
    const sizes = integers('LE', [4, crc32(content)], [4, packed.length], [4, content.length], [2, name.length], [2, 0]);
    const entry = Buffer.concat([integers('LE', [4, 0x04034b50]), kind, sizes, name, packed]);
    directory.push(integers('LE', [4, 0x02014b50], [2, 20]), kind, sizes, integers('LE', [6, 0], [4, 0], [4, offset]), name);
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const end = integers('LE', [4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, listing, end]);
}
