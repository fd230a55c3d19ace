import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where the apps are installed. Several checkouts can share it. */
export const CACHE = resolve(process.env.FOOTFALL_APPS_CACHE ?? fileURLToPath(new URL('../../.tools/apps', import.meta.url)));

const scratch = [];
process.on('exit', () => {
  for (const folder of scratch) rmSync(folder, { recursive: true, force: true });
});

/** Makes a folder in the cache that is removed when the process exits. */
export function scratchFolder() {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'run-'));
  scratch.push(folder);
  return folder;
}
