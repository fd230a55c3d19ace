import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** @param {string[]} args */
const go = (...args) =>
  execFileSync('go', args, { cwd: new URL('.', import.meta.url), env: { ...process.env, GOOS: 'js', GOARCH: 'wasm' }, encoding: 'utf8' });

/** Builds an unrelated Go module that defines `greet`, and returns it and the stock Go loader as pages to serve. */
export function greeterPages() {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-greeter-'));
  try {
    go('build', '-buildvcs=false', '-ldflags=-s -w', '-o', join(folder, 'greeter.wasm'), './testdata/greeter');
    return {
      '/greeter.wasm': { body: readFileSync(join(folder, 'greeter.wasm')) },
      '/wasm_exec.js': readFileSync(join(go('env', 'GOROOT').trim(), 'lib/wasm/wasm_exec.js'), 'utf8'),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
