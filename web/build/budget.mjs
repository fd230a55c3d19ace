// Holds the download to its budget.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { makeIfStale } from './cache.mjs';

/** For `footfall.js` and `footfall.wasm` together. */
export const BUDGET_KB = 1810;
/** For `footfall-loader.js`, which is all that a visitor with no agent downloads. */
export const LOADER_BUDGET_KB = 47;
/** Quality 11 gives files about 13% smaller, but would more than double the time of a build. */
const QUALITY = 9;

/**
 * @param {string} path
 * @param {number} quality
 */
export const brotliBytes = (path, quality) =>
  brotliCompressSync(readFileSync(path), { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }).length;

/**
 * Returns a file's size as the budget counts it. It is compressed again only if it has changed.
 * @param {string} path
 * @param {string} folder Where the size is remembered.
 */
export async function downloadBytes(path, folder) {
  const note = join(folder, `${basename(path)}.brotli-${QUALITY}`);
  await makeIfStale(note, [path], () => writeFileSync(note, String(brotliBytes(path, QUALITY))));
  return Number(readFileSync(note, 'utf8'));
}

/**
 * @param {number[]} sizes In bytes.
 * @param {number} budget In KB.
 */
export function checkBudget(sizes, budget) {
  const size = sizes.reduce((sum, bytes) => sum + bytes, 0) / 1000;
  if (size <= budget) return;
  throw new Error(
    `The download is ${size.toFixed(1)} KB with Brotli at quality ${QUALITY}, and its budget is ${budget} KB. ` +
      'Find what grew with a build that has FOOTFALL_NAMES=1, or raise the budget in web/build/budget.mjs.',
  );
}
