// Compiles a Go program for WebAssembly, and makes it smaller and quicker. docs/performance.md lists the steps.

import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { returnInPlace, shareAddresses } from './calls.mjs';
import { withBodies } from './instructions.mjs';
import { jumpDirectly } from './jumps.mjs';
import { dropLineTables, KNOWN_GO } from './line-tables.mjs';
import { readMemory, writeMemory } from './memory.mjs';
import { Section, withSections } from './wasm-file.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs Go for WebAssembly. On one thread, the older garbage collector is both quicker and smaller.
 * @param {string[]} args
 */
export const go = (...args) =>
  execFileSync('go', args, {
    cwd: root,
    env: { ...process.env, GOOS: 'js', GOARCH: 'wasm', GOEXPERIMENT: 'nogreenteagc' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

export const goVersion = go('env', 'GOVERSION').trim();

/** Keeps the names of functions, for a profiler or a stack trace. */
const withNames = Boolean(process.env.FOOTFALL_NAMES);

/** Another release of Go builds a module that works, but is larger. */
export const isSlim = KNOWN_GO.test(goVersion) && !withNames;

/** No fire spends time in these, so inlining there would only cost bytes. */
const COLD = [
  ...['backlog', 'inspect', 'lint', 'mapfile', 'sources', 'telemetry', 'testkit'].map((name) => `core/tools/${name}`),
  ...['driver', 'teach'].map((name) => `sensor/${name}`),
];

// The loader has Go collect garbage only while all else is stopped, so no write barrier would ever be switched on.
const COMPILER_FLAGS = ['-gcflags=footfall/...=-wb=false', ...COLD.map((name) => `-gcflags=footfall/${name}=-l -wb=false`)];

/** @param {Buffer} file */
function improve(file) {
  return withSections(file, (sections) => {
    const section = (/** @type {number} */ id) => /** @type {Buffer} */ (sections.get(id));
    const memory = readMemory(section(Section.data));
    if (isSlim) dropLineTables(memory);
    sections.set(Section.data, writeMemory(memory));
    sections.delete(Section.dataCount);
    if (!withNames) sections.delete(Section.custom);
    const code = withBodies(section(Section.type), section(Section.function), section(Section.code), (body) => {
      for (const step of [jumpDirectly, returnInPlace, shareAddresses]) step(body);
    });
    sections.set(Section.code, code);
  });
}

/**
 * @param {string} main The folder of the main package.
 * @param {string} path Where to write the module.
 * @param {string} mark What the loader checks at start-up.
 */
export function buildWasm(main, path, mark) {
  rmSync(path, { force: true });
  go(
    'build',
    '-trimpath',
    '-buildvcs=false',
    ...COMPILER_FLAGS,
    `-ldflags=${withNames ? '' : '-s'} -w -X main.build=${mark}`,
    '-o',
    path,
    main,
  );
  writeFileSync(path, improve(readFileSync(path)));
}
