import assert from 'node:assert/strict';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { firstProgram, folderWith, project, root, run, tabsOfRelay } from '../test/support/installed.mjs';

/** Commits the working tree to a new repository, so that changes are tested before they are committed here. */
function snapshot() {
  const folder = folderWith();
  for (const file of run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Snapshot');
  return folder;
}

const repository = snapshot();

test('a git URL builds as it installs', async (t) => {
  const app = project({ 'main.js': firstProgram.body }, '--prefer-offline', `git+${pathToFileURL(repository)}`);
  assert.equal(run(app, process.execPath, 'main.js'), firstProgram.prints);
  assert.deepEqual(await tabsOfRelay(t, app), []);

  rmSync(join(app, 'node_modules'), { recursive: true });
  run(app, 'npm', 'ci', '--prefer-offline');
  assert.equal(run(app, process.execPath, 'main.js'), firstProgram.prints);
});

test('in a checkout, `npm ci` builds nothing and `npm pack` does', () => {
  run(repository, 'npm', 'ci', '--prefer-offline');
  assert.equal(existsSync(join(repository, 'web/dist')), false);
  const [{ files }] = JSON.parse(run(repository, 'npm', 'pack', '--json'));
  assert.ok(files.some(({ path }) => path === 'web/dist/footfall.wasm'));
});
