// Reads what imports what, in the project in the current directory.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** @typedef {Map<string, string[]>} Imports Each package or file of the project, with those of the project that it imports. */

/**
 * Lists the packages that the patterns match and all that they depend on, as compiled for the browser.
 * @param {string[]} patterns
 */
export function goPackages(...patterns) {
  const format = '{{.ImportPath}} {{.Standard}} {{with .Module}}{{if .Main}}{{.Path}}{{end}}{{end}} {{join .Imports " "}}';
  const listing = execFileSync('go', ['list', '-deps', '-f', format, ...patterns], {
    env: { ...process.env, GOOS: 'js', GOARCH: 'wasm' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return listing
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [path = '', standard, ownModule, ...imports] = line.split(' ');
      return { path, standard: standard === 'true', ownModule, imports };
    });
}

/**
 * Names Go packages by their folders. What only tests import is left out.
 * @param {string[]} patterns
 * @returns {Imports}
 */
export function goImports(...patterns) {
  const own = goPackages(...patterns).filter(({ ownModule }) => ownModule);
  const folders = new Map(own.map(({ path, ownModule }) => [path, path.slice(`${ownModule}/`.length)]));
  return new Map(own.map(({ path, imports }) => [String(folders.get(path)), imports.flatMap((other) => folders.get(other) ?? [])]));
}

/** Read from the text, because a bundler drops the imports of types. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;
const COMMENT = /^\s*(?:\/\/.*|\/\*[\s\S]*?\*\/)/gm;

const withoutExtension = (/** @type {string} */ path) => path.replace(/\.[jt]sx?$/, '');

/**
 * Covers imports of values and of types, re-exports and `import()`.
 * @param {string[]} folders
 * @returns {Imports}
 */
export function tsImports(...folders) {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file.replaceAll(sep, '/')}`))
    .filter((file) => /\.tsx?$/.test(file))
    .sort();
  const byName = new Map(files.map((file) => [withoutExtension(file), file]));

  /** @param {string} file */
  function importsOf(file) {
    const code = readFileSync(file, 'utf8').replace(COMMENT, '');
    const paths = Array.from(code.matchAll(RELATIVE_IMPORT), ([, path = '']) => posix.join(posix.dirname(file), path));
    return [...new Set(paths.flatMap((path) => byName.get(withoutExtension(path)) ?? []))];
  }
  return new Map(files.map((file) => [file, importsOf(file)]));
}
