import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { examplesOf, pack, project, run } from '../test/support/installed.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const tarball = pack();

/** What app/shop.js returns when all is well. */
export const SHOPPED = { effectStatus: 'performed', verifyHeld: true, refusal: 'PAYLOAD_INVALID' };

export const filesIn = (folder) => Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

/** Makes a copy of app/, with any further files, that has the tarball installed. */
export const consumer = (files) => project({ ...filesIn(join(here, 'app')), ...files }, '--offline', tarball);

const manual = examplesOf('docs/loading.md');

export const documentedFile = (name) => manual.find(({ file }) => file === name).body;

/** Runs the manual's esbuild command for an entry file. */
export function documentedBuild(app, entry) {
  const [, ...args] = manual
    .find(({ body }) => body.startsWith(`esbuild ${entry} `))
    .body.trim()
    .split(' ');
  run(app, join(here, 'node_modules/.bin/esbuild'), ...args);
}
