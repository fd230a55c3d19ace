// Each case needs a process in which nothing is loaded yet.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('../../..', import.meta.url));

/** Runs a module that imports the package by name, and returns what it printed. The timeout only ends a hang. */
const run = (program) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', program], { cwd, encoding: 'utf8', timeout: 60_000 }).trim();

const build = "footfall.buildNavigationGraph('app', { pages: { home: {} } })";

test('Node loads the core at first use, and an idle session does not keep it running', () => {
  const program = `import * as footfall from 'footfall';
    globalThis.session = ${build}.createSession({ state: {} });
    for (let i = 0; i < 300; i++) session.updateState({ text: 'x'.repeat(100_000) + i });
    console.log(session.version);`;
  assert.equal(run(program), '300');
});

test('importing loads nothing and touches no browser global, so it is safe on a server', () => {
  const program = `for (const name of ['window', 'document', 'location', 'WebAssembly']) {
      Object.defineProperty(globalThis, name, { get() { throw new Error(name + ' was read'); } });
    }
    console.log(typeof (await import('footfall')).init, typeof (await import('footfall/sensor')).watchPage);`;
  assert.equal(run(program), 'function function');
});

test('loading adds no global', () => {
  const program = `import * as footfall from 'footfall';
    const before = new Set(Object.getOwnPropertyNames(globalThis));
    await footfall.init();
    ${build};
    console.log(JSON.stringify(Object.getOwnPropertyNames(globalThis).filter((name) => !before.has(name))));`;
  assert.equal(run(program), '[]');
});

test('a failed load names its cause, and can be tried again with a path', () => {
  const program = `import * as footfall from 'footfall';
    for (const wasm of ['missing.wasm', 'package.json', new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])]) {
      await footfall.init({ wasm }).catch((error) => console.log(error.message));
    }
    await footfall.init({ wasm: 'web/dist/footfall.wasm' });
    console.log(${build}.id);`;
  const [missing, wrongFile, otherModule, loaded] = run(program).split('\n');
  assert.match(missing, /missing\.wasm was not found/);
  assert.match(wrongFile, /not a whole WebAssembly module/);
  assert.match(otherModule, /version mismatch/);
  assert.equal(loaded, 'app');
});
