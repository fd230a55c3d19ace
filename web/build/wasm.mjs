// Compiles a Go program for WebAssembly, and has it rewritten if the Go release is the pinned one.

import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { makeIfStale } from './cache.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = join(here, '../..');
const run = promisify(execFile);

/** Holds what one build leaves for the next. The modules as Go linked them are in plain/. */
export const workFolder = join(root, '.tools/build');

/** On one thread, the older garbage collector is both quicker and smaller. */
const forWasm = { cwd: root, env: { ...process.env, GOOS: 'js', GOARCH: 'wasm', GOEXPERIMENT: 'nogreenteagc' } };

/**
 * Runs Go for WebAssembly.
 * @param {string[]} args
 */
export const go = (...args) => execFileSync('go', args, { ...forWasm, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

export const goVersion = String(/go[\w.]+/.exec(go('env', 'GOVERSION')));
export const pinnedGo = JSON.parse(go('mod', 'edit', '-json')).Toolchain;

/** Keeps the names of functions, for a profiler or a stack trace. */
const withNames = Boolean(process.env.FOOTFALL_NAMES);

/** Inlining makes Go's wasm a sixth larger and quicker. These packages run seldom, or wait for a page, so they go without. */
const NOT_INLINED = [
  ...['sensor/drive', 'sensor/lesson', 'sensor/live', 'sensor/outline', 'sensor/teach', 'sensor/watch', 'sensor/wording'],
  ...['core/agent/...', 'core/input/schema', 'core/policy/approval', 'core/policy/explore', 'core/policy/journey', 'core/tools/...'],
].map((pattern) => `-gcflags=footfall/${pattern}=-l`);

/** The rewriting relies on what one release's compiler and linker write. */
export const isRewritten = goVersion === pinnedGo && !withNames;

/**
 * @param {string} main The folder of the main package.
 * @param {string} path Where to write the module.
 * @param {string} mark What the loader checks at start-up.
 */
export async function buildWasm(main, path, mark) {
  const plain = join(workFolder, 'plain', basename(path));
  const linkerFlags = `-ldflags=${withNames ? '' : '-s'} -w -X main.build=${mark}`;
  await run('go', ['build', '-trimpath', '-buildvcs=false', ...NOT_INLINED, linkerFlags, '-o', plain, main], forWasm);
  if (!isRewritten) return copyFileSync(plain, path);

  // In a process of its own, so that two modules can be rewritten at once.
  const rewritten = join(workFolder, 'rewritten', basename(path));
  const steps = readdirSync(here).map((file) => join(here, file));
  await makeIfStale(rewritten, [plain, ...steps], () => run(process.execPath, [join(here, 'rewrite.mjs'), plain, rewritten]));
  copyFileSync(rewritten, path);
}
