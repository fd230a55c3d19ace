// Gathers the licences of all that the build puts into web/dist.

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** @type {Set<string>} */
const bundled = new Set();

/**
 * Notes the folder of each npm package that a build reads.
 * @type {import('esbuild').Plugin}
 */
export const noteBundled = {
  name: 'footfall:notices',
  setup(bundler) {
    bundler.initialOptions.metafile = true;
    bundler.onEnd(({ metafile }) => {
      for (const input of Object.keys(metafile?.inputs ?? {})) {
        const folder = /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0];
        if (folder) bundled.add(resolve(bundler.initialOptions.absWorkingDir ?? '', folder));
      }
    });
  },
};

/** @param {string} title @param {string} text */
const section = (title, text) => `${'='.repeat(80)}\n${title}\n\n${text.trim()}\n`;

/** @param {string} title @param {string} folder */
function noticeIn(title, folder) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|patents)/i.test(file));
  if (files.length === 0) throw new Error(`${title} is bundled, but ${folder} has no licence file to ship with it.`);
  return section(title, files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n'));
}

/**
 * Returns the notices for Go, the Go modules in the wasm, and the packages that `noteBundled` has seen.
 * @param {(...args: string[]) => string} go Runs Go as the build does.
 */
export function notices(go) {
  const listed = go('list', '-deps', '-f', '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}', './wasm/...');
  const modules = [...new Set(listed.split('\n').filter(Boolean))].map((line) => line.split('\t'));
  const packages = [...bundled].map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return [`${name} ${version}`, folder];
  });
  return [
    "footfall's scripts and WebAssembly modules include the software below, under these terms.\n",
    // Some distributions leave the licence out of GOROOT, so there is a copy here.
    section(
      `Go ${go('env', 'GOVERSION').trim().replace(/^go/, '')}: the runtime, the standard library and wasm_exec.js`,
      readFileSync(new URL('go-license.txt', import.meta.url), 'utf8'),
    ),
    ...[...modules.sort(), ...packages.sort()].map(([title = '', folder = '']) => noticeIn(title, folder)),
  ].join('\n');
}
