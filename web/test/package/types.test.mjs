import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('../../..', import.meta.url));

test('the built declarations accept the programs in web/test/types, and refuse the mistakes marked there', () => {
  const { status, stdout } = spawnSync('node_modules/.bin/tsc', ['-p', 'web/test/types'], { cwd, encoding: 'utf8' });
  assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
});
