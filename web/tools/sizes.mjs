// Prints the size of each file named on the command line, as built and at Brotli's best quality.

import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { brotliBytes } from '../build/budget.mjs';

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(8)} KB`;

for (const path of process.argv.slice(2)) {
  console.log(
    `${basename(path).padEnd(44)}${kilobytes(brotliBytes(path, 11))} with Brotli, ${kilobytes(statSync(path).size).trim()} without`,
  );
}
