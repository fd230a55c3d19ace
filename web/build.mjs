// Builds web/dist: the wasm, the ES modules and the classic script.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'web/dist');

/** @param {string[]} args */
const go = (...args) =>
  execFileSync('go', args, { cwd: root, env: { ...process.env, GOOS: 'js', GOARCH: 'wasm' }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const goRuntime = readFileSync(join(go('env', 'GOROOT').trim(), 'lib/wasm/wasm_exec.js'), 'utf8');

/** Identifies all that the script and the wasm have to agree on. */
function hashSources() {
  const hash = createHash('sha256').update(go('env', 'GOVERSION'));
  for (const folder of ['core', 'jsbridge', 'sensor', 'wasm', 'web/src']) {
    const files = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).filter((file) => /(?<!_test)\.(go|ts)$/.test(file));
    for (const file of files.sort()) hash.update(readFileSync(join(root, folder, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

const build = hashSources();

/** @type {esbuild.Plugin} */
const buildModule = {
  name: 'footfall:build',
  setup(bundler) {
    bundler.onResolve({ filter: /^footfall:build$/ }, () => ({ path: 'build', namespace: 'footfall' }));
    bundler.onLoad({ filter: /^/, namespace: 'footfall' }, () => ({
      contents: `export const build = '${build}';\nexport function defineGo(globalThis, setTimeout, fs) {\n${goRuntime}\n}`,
    }));
  },
};

/** @type {esbuild.BuildOptions} */
const common = { absWorkingDir: root, outdir: dist, bundle: true, target: 'es2022', plugins: [buildModule], logLevel: 'warning' };

mkdirSync(dist, { recursive: true });
go('build', '-trimpath', '-buildvcs=false', `-ldflags=-s -w -X main.build=${build}`, '-o', join(dist, 'footfall.wasm'), './wasm/footfall');

for (const file of readdirSync(dist)) if (file.startsWith('chunk-')) rmSync(join(dist, file));
await Promise.all([
  esbuild.build({
    ...common,
    entryPoints: { index: 'web/src/index.ts', sensor: 'web/src/sensor/index.ts', bridge: 'web/src/bridge/index.ts' },
    format: 'esm',
    splitting: true,
  }),
  esbuild.build({
    ...common,
    entryPoints: { footfall: 'web/src/script.ts' },
    globalName: 'Footfall',
    inject: ['web/src/load/script-address.ts'],
    minify: true,
  }),
]);
