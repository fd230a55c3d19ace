import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const tool = fileURLToPath(new URL('layers.mjs', import.meta.url));

const sound = {
  core: ['time'],
  sensor: ['sample/core'],
  jsbridge: ['syscall/js'],
  'wasm/footfall': ['sample/jsbridge', 'sample/sensor'],
};

/** Runs the check on a module whose packages have the given imports. */
function check(t, changes) {
  const root = mkdtempSync(join(tmpdir(), 'footfall-layers-'));
  t.after(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'go.mod'), 'module sample\n');
  for (const [folder, imports] of Object.entries({ ...sound, ...changes })) {
    mkdirSync(join(root, folder), { recursive: true });
    const source = [`package ${basename(folder)}`, ...imports.map((path) => `import _ "${path}"`)].join('\n');
    writeFileSync(join(root, folder, 'only_js.go'), source);
  }
  return spawnSync(process.execPath, [tool], { cwd: root, encoding: 'utf8' });
}

test('the layering check passes a module in which only the bridge imports syscall/js', (t) => {
  const { status, stderr } = check(t, {});
  assert.equal(status, 0, stderr);
});

for (const [name, changes, message] of [
  ['core imports syscall/js', { core: ['syscall/js'] }, /sample\/core imports syscall\/js/],
  ['sensor reaches syscall/js through the bridge', { sensor: ['sample/jsbridge'] }, /sample\/jsbridge imports syscall\/js/],
  ['the wasm links regexp', { core: ['regexp'] }, /link regexp, but it is imported by sample\/core/],
  ['the wasm links fmt through the standard library', { jsbridge: ['log'] }, /link fmt, but it is imported by log/],
]) {
  test(`the layering check fails when ${name}`, (t) => {
    const { status, stderr } = check(t, changes);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
