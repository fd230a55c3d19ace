// Builds web/dist: the two wasm modules, the ES modules, the classic script, the command and the extension.

import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { BUDGET_KB, checkBudget, downloadBytes, LOADER_BUDGET_KB } from './build/budget.mjs';
import { buildLoader, inPlaceOf } from './build/loader.mjs';
import { buildWasm, go, goVersion, isRewritten, pinnedGo, workFolder } from './build/wasm.mjs';
import { buildExtension } from './extension/build.mjs';
import { noteBundled, notices } from './package/notices.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'web/dist');

const goRuntime = readFileSync(join(go('env', 'GOROOT').trim(), 'lib/wasm/wasm_exec.js'), 'utf8');

const sources = ['core', 'jsbridge', 'sensor', 'wasm']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(root, folder, file)))
  .filter((file) => /(?<!_test)\.go$/.test(file))
  .sort()
  .map((file) => readFileSync(file, 'utf8'))
  .join('');

/** Identifies the wasm that the script was built for. */
const build = createHash('sha256').update(goVersion).update(sources).digest('hex').slice(0, 16);

/** @param {RegExp} pattern */
const findAll = (pattern) => [...new Set(Array.from(sources.matchAll(pattern), (match) => String(match[1])))];

// An engine stores to a field that the code names several times faster than to a computed key. So each
// row that Go opens and each field that it writes gets a line of its own. A field that this misses is only slower.
const rows = findAll(/\.Row\("([\w ]+)"\)/g);
const fields = findAll(/(?:\.Key\(|Put\w*\(w, |r\.set\w*\()"(\w+)"/g);

const generated = `
export const build = '${build}';
export const fieldNumbers = new Map(${JSON.stringify(fields)}.map((name, at) => [name, at + 1]));
export const rowBuilders = new Map([
  ${rows.map((names) => `['${names}', (source) => ({ ${names.replace(/\w+/g, '$&: source.value(),')} })],`).join('\n')}
]);
export function setField(object, number, value) {
  switch (number) {
    ${fields.map((name, at) => `case ${at + 1}: object.${name} = value; break;`).join('\n')}
    default: return false;
  }
  return true;
}
export function defineGo(globalThis, setTimeout, fs) {
const { crypto, performance } = globalThis;
${goRuntime}
}`;

/** @type {esbuild.Plugin} */
const buildModule = {
  name: 'footfall:build',
  setup(bundler) {
    bundler.onResolve({ filter: /^footfall:build$/ }, () => ({ path: 'build', namespace: 'footfall' }));
    bundler.onLoad({ filter: /^/, namespace: 'footfall' }, () => ({ contents: generated }));
  },
};

/** @type {esbuild.BuildOptions} */
const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  target: 'es2022',
  plugins: [noteBundled, buildModule],
  logLevel: 'warning',
};

/** A classic script has no chunks, so it fetches the inspector as a file of its own. */
const classic = {
  ...common,
  plugins: [noteBundled, buildModule, inPlaceOf(/\/inspector\/load\.js$/, join(root, 'web/src/ui/inspector/load-beside.ts'))],
};

/** Bundles the command with the packages that it needs. */
const buildCommand = () =>
  esbuild.build({
    ...common,
    entryPoints: { cli: 'web/src/cli/main.ts' },
    platform: 'node',
    format: 'esm',
    // ws is CommonJS, and tries two native add-ons that it can do without.
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
    external: ['bufferutil', 'utf-8-validate'],
  });

mkdirSync(dist, { recursive: true });
copyFileSync(join(root, 'web/map.schema.json'), join(dist, 'map.schema.json'));
await Promise.all([
  buildWasm('./wasm/footfall', join(dist, 'footfall.wasm'), build),
  buildWasm('./wasm/schema', join(dist, 'footfall-schema.wasm'), `schema-${build}`),
]);

for (const file of readdirSync(dist)) if (file.startsWith('chunk-')) rmSync(join(dist, file));
await Promise.all([
  esbuild.build({
    ...common,
    entryPoints: {
      index: 'web/src/index.ts',
      workerd: 'web/src/workerd.ts',
      'workerd-schema': 'web/src/workerd-schema.ts',
      sensor: 'web/src/sensor.ts',
      schema: 'web/src/api/schema/index.ts',
      mcp: 'web/src/transport/mcp.ts',
      testing: 'web/src/api/testing/index.ts',
      'testing-lint': 'web/src/api/testing/lint.ts',
      react: 'web/src/api/react/index.ts',
      otel: 'web/src/api/otel.ts',
      webmcp: 'web/src/transport/webmcp.ts',
      relay: 'web/src/relay.ts',
      'relay-client': 'web/src/transport/relay/client.ts',
      inspector: 'web/src/ui/inspector/index.ts',
      internals: 'web/src/internals.ts',
    },
    format: 'esm',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    external: ['*.wasm', '@modelcontextprotocol/sdk', 'react'],
  }),
  esbuild.build({
    ...classic,
    entryPoints: { footfall: 'web/src/script.ts' },
    globalName: 'Footfall',
    inject: ['web/src/bridge/load/script-address.ts'],
    minify: true,
  }),
  esbuild.build({ ...common, entryPoints: { 'footfall-inspector': 'web/src/ui/inspector/inspect.ts' }, format: 'esm', minify: true }),
  buildLoader(root, classic),
  buildCommand(),
  buildExtension(root, common),
]);
writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), notices(go));

checkBudget([await downloadBytes(join(dist, 'footfall-loader.js'), workFolder)], LOADER_BUDGET_KB);
if (isRewritten) {
  const sizes = ['footfall.js', 'footfall.wasm'].map((file) => downloadBytes(join(dist, file), workFolder));
  checkBudget(await Promise.all(sizes), BUDGET_KB);
} else if (goVersion !== pinnedGo) {
  console.warn(
    `footfall: built with ${goVersion}, so the wasm is as Go linked it: it works, but is larger and slower. ` +
      `For the usual one, build with GOTOOLCHAIN=${pinnedGo}.`,
  );
}
