// Each case needs a process in which nothing is loaded yet.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('../../..', import.meta.url));

const prelude = `import { buildNavigationGraph, init } from 'footfall';
  import { initSchema } from 'footfall/schema';
  const start = (input = { type: 'string', format: 'email' }) =>
    buildNavigationGraph('app', { pages: { home: { actions: { act: { does: 'Act', input } } } } })
      .createSession({ checkPayloadShape: 'strict' });
  const issues = (session, payload) => session.fire('home.act', { source: 'user', payload }).issues;`;

/** Runs a module after the prelude, and returns the lines that it printed. The timeout only ends a hang. */
const run = (program) =>
  execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', prelude + program], {
    cwd,
    encoding: 'utf8',
    timeout: 120_000,
  })
    .trim()
    .split('\n');

test('strict checking before initSchema is an error that names it', () => {
  const [message] = run('try { start(); } catch (error) { console.log(error.message); }');
  assert.match(message, /^footfall: checkPayloadShape: 'strict'.*'footfall\/schema'.*await initSchema\(\)/);
});

test('the validator adds no global, and does not keep Node running', () => {
  const program = `const before = new Set(Object.getOwnPropertyNames(globalThis));
    await initSchema();
    const session = start();
    for (let i = 0; i < 20; i++) issues(session, 'x'.repeat(200_000));
    console.log(issues(session, 'x'));
    console.log(JSON.stringify(Object.getOwnPropertyNames(globalThis).filter((name) => !before.has(name))));`;
  assert.deepEqual(run(program), ['the payload fails format', '[]']);
});

test('a failed load names its cause and can be tried again, and neither module passes for the other', () => {
  const [missing, wrongFile, core, validator, checked] = run(`const report = (error) => console.log(error.message);
    for (const wasm of ['missing.wasm', 'package.json', 'web/dist/footfall.wasm']) await initSchema({ wasm }).catch(report);
    await init({ wasm: 'web/dist/footfall-schema.wasm' }).catch(report);
    await initSchema({ wasm: new URL(import.meta.resolve('footfall/footfall-schema.wasm')) });
    console.log(issues(start(), 'x'));`);
  assert.match(missing, /missing\.wasm was not found.*initSchema\(\{wasm\}\)/);
  assert.match(wrongFile, /not a whole WebAssembly module.*footfall-schema\.wasm/);
  assert.match(core, /version mismatch\. This footfall-schema\.wasm/);
  assert.match(validator, /version mismatch\. This footfall\.wasm/);
  assert.equal(checked, 'the payload fails format');
});

test('compiled schemas are freed with their sessions, and not before', () => {
  const [grown, checked] = run(`const { instantiate } = WebAssembly;
    let memory;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      memory = instance.exports.mem;
      return instance;
    };
    await initSchema();
    const kept = start();
    async function useSessions(count) {
      for (let i = 0; i < count; i++) {
        start({ type: 'string', pattern: '^' + 'a{1000}'.repeat(20) });
        await new Promise(setImmediate);
        gc();
      }
      return memory.buffer.byteLength;
    }
    const warm = await useSessions(30);
    console.log((await useSessions(100)) - warm);
    console.log(issues(kept, 'x'));`);
  // Each of the hundred patterns compiles to about a megabyte.
  assert.ok(Number(grown) < 40e6, `the validator's memory grew by ${grown} bytes`);
  assert.equal(checked, 'the payload fails format');
});
