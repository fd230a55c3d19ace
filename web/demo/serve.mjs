// Serves the demo on loopback, under the strictest policy that footfall supports.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

/** @import { AddressInfo } from 'node:net' */

const HOST = '127.0.0.1';
const DEFAULT_PORT = 4173;
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' ws://127.0.0.1:* ws://localhost:*", // For the relay.
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** @type {Record<string, string>} */
const TYPES = {
  html: 'text/html; charset=utf-8',
  css: 'text/css; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  svg: 'image/svg+xml',
  wasm: 'application/wasm',
};

// A path is a known folder and one plain file name. Nothing is decoded, so none can lead elsewhere.
const SERVED = /^\/(?<folder>art\/|dist\/|)(?<name>[\w-]+)\.(?<extension>html|css|js|svg|wasm)$/;

/** @param {string} path */
async function load(path) {
  const { folder, name, extension } = SERVED.exec(path === '/' ? '/index.html' : path)?.groups ?? {};
  if (!extension) return undefined;
  const file = new URL(`${folder === 'dist/' ? '../' : './'}${folder}${name}.${extension}`, import.meta.url);
  const body = await readFile(file).catch(() => undefined);
  return body && { body, type: TYPES[extension] };
}

const server = createServer(async (request, response) => {
  const file = await load((request.url ?? '').replace(/\?.*/, ''));
  response.writeHead(file ? 200 : 404, {
    'content-type': file?.type ?? 'text/plain',
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  response.end(file?.body ?? 'Not found\n');
});

/** @param {number} port */
const listen = async (port) => once(server.listen(port, HOST), 'listening');

/** @param {string} message */
function fail(message) {
  console.error(`footfall demo: ${message}`);
  process.exit(1);
}

if (!(await load('/dist/footfall.wasm'))) fail('web/dist is not built. Run `make build` first.');

const { PORT } = process.env;
if (PORT) await listen(Number(PORT)).catch((error) => fail(`cannot listen on PORT=${PORT} (${error.code}). Choose another, or unset it.`));
else await listen(DEFAULT_PORT).catch(() => listen(0));

// Whole paths, since a client starts its servers in a folder and with a PATH of its own.
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const entry = { mcpServers: { footfall: { command: process.execPath, args: [cli, 'relay'] } } };

/** @param {string} word */
const forShell = (word) => (/^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

console.log(`footfall demo: http://${HOST}:${/** @type {AddressInfo} */ (server.address()).port}/

To let your own agent shop there, add this to your MCP client's configuration:

  ${JSON.stringify(entry)}

Then press "Connect an agent" in the page, and paste what this prints:

  node ${forShell(cli)} token
`);
