// Holds the download to its budget.

import { readFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';

/** For `footfall.js` and `footfall.wasm` together. */
export const BUDGET_KB = 1140;
/** Quality 11 gives files about 13% smaller, but would more than double the time of a build. */
const QUALITY = 9;

/**
 * @param {string} path
 * @param {number} quality
 */
export const brotliBytes = (path, quality) =>
  brotliCompressSync(readFileSync(path), { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }).length;

/**
 * @param {string[]} paths
 * @param {number} budget In KB.
 */
export function checkBudget(paths, budget) {
  const size = paths.reduce((sum, path) => sum + brotliBytes(path, QUALITY), 0) / 1000;
  if (size <= budget) return;
  throw new Error(
    `The download is ${size.toFixed(1)} KB with Brotli at quality ${QUALITY}, and its budget is ${budget} KB. ` +
      'Find what grew with a build that has FOOTFALL_NAMES=1, or raise the budget in web/build/budget.mjs.',
  );
}
