import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const root = new URL('../../../', import.meta.url);

test('the architecture page lists every package of core, below all that it imports', () => {
  const table = readFileSync(new URL('docs/architecture.md', root), 'utf8').split('## The packages of core')[1].split('##')[0];
  const rows = Array.from(table.matchAll(/^\| (`.*?) +\|/gm), ([, names]) => names.match(/\w+/g));
  const rowOf = (name) => rows.findIndex((row) => row.includes(name));
  const listing = execFileSync('go', ['list', '-f', '{{.ImportPath}} {{.Imports}}', './core/...'], { cwd: root, encoding: 'utf8' });
  const packages = listing
    .split('\n')
    .filter((line) => /^footfall\/core\/\w+ /.test(line))
    .map((line) => line.match(/(?<=footfall\/core\/)\w+(?=[ \]])/g));
  assert.deepEqual(rows.flat().sort(), packages.map(([name]) => name).sort());
  for (const [name, ...imports] of packages) {
    for (const other of imports) assert.ok(rowOf(other) < rowOf(name), `${name} imports ${other}, which is not above it`);
  }
});
