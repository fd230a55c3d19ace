import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { icon, zip } from './package.mjs';

const ICON_SIZES = [16, 32, 48, 128];

/**
 * Builds web/dist/extension and its zip, once the wasm is there.
 * @param {string} root
 * @param {esbuild.BuildOptions} common
 */
export async function buildExtension(root, common) {
  const read = (/** @type {string[]} */ ...path) => readFileSync(join(root, ...path), 'utf8');
  const outdir = join(root, 'web/dist/extension');
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  const bundles = await Promise.all([
    esbuild.build({
      ...common,
      outdir,
      metafile: true,
      entryPoints: { worker: 'web/extension/worker/main.ts', panel: 'web/extension/panel/main.tsx' },
      format: 'esm',
    }),
    // They are parsed at the start of each page, so they are kept small.
    esbuild.build({
      ...common,
      outdir,
      metafile: true,
      entryPoints: { content: 'web/extension/content/main.ts', hooks: 'web/extension/content/hooks.ts' },
      minify: true,
    }),
  ]);

  const icons = Object.fromEntries(ICON_SIZES.map((size) => [size, `icon-${size}.png`]));
  for (const size of ICON_SIZES) writeFileSync(join(outdir, `icon-${size}.png`), icon(size));
  const manifest = { ...JSON.parse(read('web/extension/manifest.json')), version: JSON.parse(read('package.json')).version, icons };
  writeFileSync(join(outdir, 'manifest.json'), JSON.stringify(manifest, null, 2));
  copyFileSync(join(root, 'web/extension/panel/panel.html'), join(outdir, 'panel.html'));
  copyFileSync(join(root, 'web/dist/footfall.wasm'), join(outdir, 'footfall.wasm'));
  const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const bundled = new Set(inputs.flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...bundled].sort().flatMap((name) =>
    readdirSync(join(root, 'node_modules', name))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${name}\n\n${read('node_modules', name, file)}`),
  );
  const go = `Go\n\n${read('web/package/go-license.txt')}`;
  writeFileSync(join(outdir, 'licenses.txt'), [`footfall\n\n${read('LICENSE')}`, go, ...notices].join('\n\n'));

  const files = readdirSync(outdir).sort();
  writeFileSync(join(root, 'web/dist/footfall-extension.zip'), zip(files.map((file) => [file, readFileSync(join(outdir, file))])));
}
