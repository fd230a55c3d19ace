import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { GO_LAYERS, TS_LAYERS } from '../../tools/layer-order.mjs';

const root = new URL('../../../', import.meta.url);

test('the architecture page lists the layers in the order that is enforced, and each is a folder', () => {
  const section = readFileSync(new URL('docs/architecture.md', root), 'utf8').split('## The layers')[1].split('\n## ')[0];
  const rows = Array.from(section.matchAll(/^\| (`.*?) +\|/gm), ([, folders]) => folders.match(/[\w/]+/g));
  assert.deepEqual(rows, [...GO_LAYERS, ...TS_LAYERS]);
  for (const folder of rows.flat()) assert.ok(existsSync(new URL(folder, root)), `${folder} does not exist`);
});
