import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const tool = fileURLToPath(new URL('layers.mjs', import.meta.url));

/** Go packages with their imports, and TypeScript files with their text. */
const sound = {
  'core/base/text': [],
  'core/value': ['time', 'sample/core/base/text'],
  'core/graph': [],
  'sensor/protocol': ['sample/core/value'],
  'sensor/live': [],
  'sensor/drive': ['sample/sensor/live', 'sample/sensor/protocol'],
  jsbridge: ['syscall/js'],
  'wasm/footfall': ['sample/jsbridge', 'sample/sensor/drive'],
  'web/src/bridge/a.ts': "/** @example import { b } from '../api/b.js'; */",
  'web/src/api/b.ts': "import { a } from '../bridge/a.js';",
  'web/src/api/c.tsx': "import { a } from '../bridge/a.js';\nimport type { B } from './b.js';",
  'web/src/ui/d.ts': '',
  'web/src/index.ts': "export * from './api/c.js';",
  'web/extension/e.ts': "import '../src/ui/d.js';",
};

/** Runs the check on the sound project with some changes. */
function check(t, changes) {
  const root = mkdtempSync(join(tmpdir(), 'footfall-layers-'));
  t.after(() => rmSync(root, { recursive: true }));
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  write('go.mod', 'module sample\n');
  for (const [path, content] of Object.entries({ ...sound, ...changes })) {
    if (typeof content === 'string') write(path, content);
    else write(`${path}/only_js.go`, [`package ${basename(path)}`, ...content.map((other) => `import _ "${other}"`)].join('\n'));
  }
  return spawnSync(process.execPath, [tool], { cwd: root, encoding: 'utf8' });
}

/** Folders to add to the three that core has. */
const moreFolders = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`core/more${at}/notes.txt`, '']));

test('the layering check passes a project whose imports all point down, with 14 folders in core', (t) => {
  const { status, stderr } = check(t, moreFolders(11));
  assert.equal(status, 0, stderr);
});

for (const [name, changes, message] of [
  ['core imports syscall/js', { 'core/value': ['syscall/js'] }, /sample\/core\/value imports syscall\/js/],
  ['sensor reaches syscall/js through the bridge', { 'sensor/live': ['sample/jsbridge'] }, /sample\/jsbridge imports syscall\/js/],
  ['the wasm links regexp', { 'core/value': ['regexp'] }, /link regexp, but it is imported by sample\/core/],
  ['the wasm links fmt through the standard library', { jsbridge: ['log'] }, /link fmt, but it is imported by log/],
  ['core has 15 folders', moreFolders(12), /core has 15 folders/],
  ['a Go package is in no layer', { 'core/extra': [] }, /core\/extra is in no layer/],
  ['a Go package imports a higher layer', { 'core/base/text': ['sample/core/graph'] }, /core\/base\/text imports core\/graph/],
  ['a Go package imports one beside it', { 'core/world': ['sample/core/graph'] }, /core\/world imports core\/graph/],
  ['core imports sensor', { 'core/tools/lint': ['sample/sensor/live'] }, /core\/tools\/lint imports sensor\/live/],
  ['the protocol imports its users', { 'sensor/protocol': ['sample/sensor/live'] }, /sensor\/protocol imports sensor\/live/],
  ['sensor imports a pure part of the bridge', { 'jsbridge/wire': [], 'sensor/live': ['sample/jsbridge/wire'] }, /imports jsbridge\/wire/],
  ['a script is in no layer', { 'web/src/extra/f.ts': '' }, /extra\/f.ts is in no layer/],
  ['a script imports a higher type', { 'web/src/dom/f.ts': "import type {\n  B,\n} from '../api/b.js';" }, /f.ts imports web\/src\/api/],
  ['a script loads a higher one', { 'web/src/transport/f.ts': "await import('../ui/d.js');" }, /f.ts imports web\/src\/ui/],
  ['a script imports an entry file', { 'web/src/host/f.ts': "import '../index.js';" }, /f.ts imports web\/src\/index/],
  ['an entry file imports the extension', { 'web/src/f.ts': "import '../extension/e.js';" }, /f.ts imports web\/extension/],
  ['types form a cycle', { 'web/src/api/b.ts': "export type * from './c.js';" }, /cycle: \S+b.ts -> \S+c.tsx -> \S+b.ts\./],
]) {
  test(`the layering check fails when ${name}`, (t) => {
    const { status, stderr } = check(t, changes);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
