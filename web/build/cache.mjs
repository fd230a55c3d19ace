// Spares the build the slow steps whose inputs have not changed.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Has `make` write the file at `path`, unless it was last made from inputs with the same content.
 * @param {string} path
 * @param {string[]} inputs The paths of all that the file depends on.
 * @param {() => unknown} make
 */
export async function makeIfStale(path, inputs, make) {
  const stamp = `${path}.inputs`;
  const digests = inputs.map((input) => createHash('sha256').update(readFileSync(input)).digest('hex')).join('\n');
  if (existsSync(path) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digests) return;
  rmSync(stamp, { force: true });
  mkdirSync(dirname(path), { recursive: true });
  await make();
  writeFileSync(stamp, digests);
}
