import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where the apps are installed. Several checkouts can share it. */
export const CACHE = resolve(process.env.FOOTFALL_APPS_CACHE ?? fileURLToPath(new URL('../../.tools/apps', import.meta.url)));

const cleanups = [];
process.on('exit', () => {
  for (const cleanup of cleanups.reverse()) cleanup();
});

/** Runs a cleanup when the process exits, before those that were given earlier. */
export const atExit = (cleanup) => void cleanups.push(cleanup);

/** Makes a folder in the cache that is removed when the process exits. */
export function scratchFolder() {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, 'run-'));
  atExit(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
