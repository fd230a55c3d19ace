import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { firstProgram, folderWith, pack, project, root, run, tabsOfRelay } from '../support/installed.mjs';

const tarball = pack();
const app = project({ 'main.js': firstProgram.body }, '--offline', tarball);
const read = (file) => readFileSync(join(app, 'node_modules/footfall', file), 'utf8');
const manifest = JSON.parse(read('package.json'));
const tool = (name, ...args) => run(root, join(root, 'node_modules/.bin', name), ...args);

test('it installs alone, with no sources and nothing to build', () => {
  const visible = (folder) => readdirSync(join(app, folder)).filter((name) => !name.startsWith('.'));
  assert.deepEqual(visible('node_modules'), ['footfall']);
  assert.deepEqual(visible('node_modules/footfall'), ['LICENSE', 'README.md', 'package.json', 'web']);
  assert.deepEqual(visible('node_modules/footfall/web'), ['dist']);
  assert.equal(JSON.parse(readFileSync(join(app, 'package-lock.json'))).packages['node_modules/footfall'].hasInstallScript, undefined);
});

test("the manual's first example settles a fire", () => {
  assert.equal(run(app, process.execPath, 'main.js'), firstProgram.prints);
});

test('the relay starts and answers', async (t) => {
  assert.deepEqual(await tabsOfRelay(t, app), []);
});

test('only the entries that are made for a peer need one', () => {
  const entries = Object.keys(manifest.exports).filter((entry) => !/\.\w+$/.test(entry));
  const program = `for (const entry of ${JSON.stringify(entries)}) {
    await import('footfall' + entry.slice(1)).catch((error) => console.log(entry, error.code));
  }`;
  const failed = run(app, process.execPath, '--input-type=module', '-e', program).trim().split('\n');
  assert.deepEqual(failed.sort(), ['./mcp ERR_MODULE_NOT_FOUND', './react ERR_MODULE_NOT_FOUND']);
});

test('it installs beside old and new releases of the packages that it works with', () => {
  const { devDependencies: current } = manifest;
  const old = { '@modelcontextprotocol/sdk': '1.20.0', '@opentelemetry/api-logs': '0.57.2', react: '18.0.0' };
  const names = [...new Set([...Object.keys(old), ...Object.keys(manifest.peerDependencies)])];
  for (const versions of [old, current]) {
    // npm settles peers by name and version alone, so empty packages will do.
    const neighbours = names.map((name) => folderWith({ 'package.json': JSON.stringify({ name, version: versions[name] }) }));
    const beside = project({}, '--offline', '--install-links', '--strict-peer-deps', '--no-legacy-peer-deps', ...neighbours, tarball);
    assert.match(run(beside, 'npm', 'ls', '--install-links'), /footfall@/);
  }
});

test('each peer is a package that it imports', () => {
  const scripts = readdirSync(join(app, 'node_modules/footfall/web/dist')).filter((name) => name.endsWith('.js'));
  const code = scripts.map((name) => read(`web/dist/${name}`)).join('');
  for (const peer of Object.keys(manifest.peerDependencies)) assert.ok(code.includes(` from "${peer}`), peer);
});

test('the notices cover Go, its modules and every bundled package', () => {
  const notices = read('web/dist/THIRD-PARTY-NOTICES.txt');
  const scripts = readdirSync(join(app, 'node_modules/footfall/web/dist')).filter((name) => name.endsWith('.js'));
  // The bundler marks each file that it includes with a comment, and Go leaves its modules' paths in the wasm.
  const found = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const packages = scripts.flatMap((name) => found(read(`web/dist/${name}`), /^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm));
  const modules = found(read('web/dist/footfall-schema.wasm') + read('web/dist/footfall.wasm'), /\ndep\t(\S+)/g);
  assert.ok(packages.includes('ws') && modules.length > 0);
  assert.deepEqual(
    [...new Set(['Go', ...packages, ...modules])].filter((name) => !notices.includes(`=\n${name} `)),
    [],
  );
  assert.match(notices, /Copyright \d+ The Go Authors/);
});

test('publint finds nothing', () => {
  assert.match(tool('publint', 'run', '--strict', tarball), /All good/);
});

test('every entry has the right types for ES modules and bundlers', () => {
  assert.match(
    tool('attw', '--profile', 'esm-only', '--no-definitely-typed', '--no-color', '--format', 'ascii', tarball),
    /node16 \(from ESM\): .*\(ESM\)/,
  );
});
