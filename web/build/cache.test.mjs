import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeIfStale } from './cache.mjs';

test('a file is made again when its input changes or making it failed, and not otherwise', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-cache-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [input, output] = [join(folder, 'in'), join(folder, 'out')];
  const copy = t.mock.fn(() => copyFileSync(input, output));
  const build = (text, make) => {
    writeFileSync(input, text);
    return makeIfStale(output, [input], make);
  };

  for (const text of ['a', 'a', 'b']) await build(text, copy);
  assert.equal(copy.mock.callCount(), 2);

  const failHalfway = () => {
    writeFileSync(output, 'half');
    throw new Error('failed');
  };
  await assert.rejects(build('c', failHalfway), /failed/);
  await build('b', copy);
  assert.equal(readFileSync(output, 'utf8'), 'b');
});
