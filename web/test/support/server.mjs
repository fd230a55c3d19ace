import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

/** @import { AddressInfo } from 'node:net' */
/** @typedef {{body?: string | Uint8Array, status?: number, headers?: Record<string, string>}} Reply Header names are in lower case. */
/** @typedef {Record<string, string | Reply | (() => Reply | Promise<Reply>)>} Pages Replies by path. A string is a body. */

/** The folder that the build writes. */
export const dist = new URL('../../dist/', import.meta.url);

/** With CHANNEL=messages each session is a message away from its page, as in the extension. */
export const OVER_MESSAGES = process.env.CHANNEL === 'messages';

/** The options of a test that needs the session and the page to share a realm. */
export const DIRECT_ONLY = { skip: OVER_MESSAGES && 'it needs what only a direct channel carries' };

/** @type {Record<string, string>} */
const TYPES = { '': 'text/html; charset=utf-8', '.js': 'text/javascript', '.json': 'application/json', '.wasm': 'application/wasm' };
const NOT_FOUND = { status: 404, body: 'Not found', headers: { 'content-type': 'text/plain' } };

/**
 * Serves `pages` on a free loopback port, and the build under `/dist/` wherever the table has no entry.
 * The table is read at each request, so a test can change it. `requests` lists the paths asked for.
 * @param {Pages} pages
 */
export async function serve(pages) {
  /** @type {string[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = (request.url ?? '').replace(/\?.*/, '');
    requests.push(path);
    const listed = pages[path] ?? (() => built(path));
    const entry = typeof listed === 'function' ? await listed() : listed;
    const { body, status = 200, headers } = typeof entry === 'string' ? /** @type {Reply} */ ({ body: entry }) : entry;
    response.writeHead(status, { 'content-type': TYPES[extname(path)] ?? 'text/plain', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`,
    pages,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * @param {string} path
 * @returns {Promise<Reply>}
 */
async function built(path) {
  if (OVER_MESSAGES && path === '/dist/footfall.js') return { body: await readFile(new URL('over-messages.js', import.meta.url)) };
  const file = /^\/dist\/((?:[\w-]+\/)*[\w-]+(?:\.\w+)+)$/.exec(path)?.[1];
  if (!file) return NOT_FOUND;
  return readFile(new URL(file, dist)).then(
    (body) => ({ body }),
    () => NOT_FOUND,
  );
}
