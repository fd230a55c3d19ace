// Prints the size of each file named on the command line, as built and at Brotli's best quality.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';

/** @param {Buffer} bytes */
const kilobytes = (bytes) => `${(bytes.length / 1000).toFixed(1).padStart(8)} KB`;

for (const path of process.argv.slice(2)) {
  const built = readFileSync(path);
  const compressed = brotliCompressSync(built, { params: { [constants.BROTLI_PARAM_QUALITY]: 11 } });
  console.log(`${basename(path).padEnd(44)}${kilobytes(compressed)} with Brotli, ${kilobytes(built).trim()} without`);
}
