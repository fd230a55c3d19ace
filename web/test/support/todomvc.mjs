import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';

const examples = join(dirname(createRequire(import.meta.url).resolve('todomvc/package.json')), 'examples');
const TYPES = { css: 'text/css', html: 'text/html', js: 'text/javascript' };

export const todoMap = JSON.parse(readFileSync(new URL('../../examples/todomvc/map.json', import.meta.url), 'utf8'));

/** Returns one build's files, unmodified, as pages to serve. */
export function todoPages(build, headers = {}) {
  const folder = join(examples, build);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const pages = Object.fromEntries(
    files.map(({ parentPath, name }) => [
      `/${relative(folder, join(parentPath, name))}`,
      { body: readFileSync(join(parentPath, name)), headers: { 'content-type': TYPES[name.split('.').pop()] ?? 'text/plain', ...headers } },
    ]),
  );
  return { ...pages, '/': pages['/index.html'] };
}
