// Builds the classic script in two parts: footfall-loader.js, and footfall-rest.js, which it fetches with the core.
//
// A classic script cannot share a chunk. So the parts are first split as modules. The loader then takes the shared chunk in,
// and leaves its exports on the document, where the rest finds them: modules that keep state exist once.

import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';

/**
 * Makes a plugin that bundles one file in place of another.
 * @param {RegExp} filter
 * @param {string} path
 * @returns {esbuild.Plugin}
 */
export const inPlaceOf = (filter, path) => ({ name: path, setup: (bundler) => bundler.onResolve({ filter }, () => ({ path })) });

/**
 * @param {Record<string, string>} files
 * @returns {esbuild.Plugin}
 */
const fromMemory = (files) => ({
  name: 'footfall:parts',
  setup(bundler) {
    bundler.onResolve({ filter: /^/ }, ({ path }) => (basename(path) in files ? { path: basename(path), namespace: 'part' } : undefined));
    bundler.onLoad({ filter: /^/, namespace: 'part' }, ({ path }) => ({ contents: String(files[path]) }));
  },
});

/**
 * @param {string} root
 * @param {esbuild.BuildOptions} common
 */
export async function buildLoader(root, common) {
  const { outputFiles } = await esbuild.build({
    ...common,
    entryPoints: { first: 'web/src/loader/first.ts', rest: 'web/src/loader/rest.ts' },
    plugins: [...(common.plugins ?? []), inPlaceOf(/\/load-core\.js$/, join(root, 'web/src/loader/load-core.ts'))],
    format: 'esm',
    splitting: true,
    chunkNames: 'shared',
    write: false,
  });
  const parts = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  const hash = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
  const slot = `document[Symbol.for('footfall.loader.${hash}')]`;
  const joined = { ...common, minify: true, define: { PARTS_BUILD: `'${hash}'` } };
  await Promise.all([
    esbuild.build({
      ...joined,
      entryPoints: { 'footfall-loader': 'loader.js' },
      inject: ['web/src/bridge/load/script-address.ts'],
      plugins: [fromMemory({ ...parts, 'loader.js': `import * as shared from 'shared.js'; import 'first.js'; ${slot} = shared;` })],
    }),
    esbuild.build({
      ...joined,
      entryPoints: { 'footfall-rest': 'rest.js' },
      format: 'esm',
      plugins: [
        fromMemory({
          ...parts,
          'shared.js': `module.exports = ${slot}; if (!module.exports) throw new Error('The loader is of another build.');`,
        }),
      ],
    }),
  ]);
}
