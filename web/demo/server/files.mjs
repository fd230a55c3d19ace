// Serves the demo's files, under the strictest policy that footfall supports.
import { readFile } from 'node:fs/promises';

/** @import { ServerResponse } from 'node:http' */

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' ws://127.0.0.1:* ws://localhost:*", // For the relay.
  "frame-src 'self' http://127.0.0.1:*", // For the back office.
  'frame-ancestors http://127.0.0.1:* http://localhost:*',
  "object-src 'none'",
  "base-uri 'none'",
].join('; ');

/** @type {Record<string, string>} */
const TYPES = {
  html: 'text/html; charset=utf-8',
  css: 'text/css; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  json: 'application/json',
  svg: 'image/svg+xml',
  wasm: 'application/wasm',
};

// A path is a known folder and one plain file name. Nothing is decoded, so none can lead elsewhere.
const SERVED = /^\/(?<folder>art\/|dist\/|)(?<name>[\w-]+)\.(?<extension>html|css|js|json|svg|wasm)$/;

/** @param {string} path */
async function load(path) {
  const { folder, name, extension } = SERVED.exec(path)?.groups ?? {};
  if (!extension) return undefined;
  const file = new URL(`${folder === 'dist/' ? '../../' : '../'}${folder}${name}.${extension}`, import.meta.url);
  const body = await readFile(file).catch(() => undefined);
  return body && { body, type: TYPES[extension] };
}

/** @type {(response: ServerResponse, path: string) => Promise<void>} */
export async function sendFile(response, path) {
  const file = await load(path);
  response.writeHead(file ? 200 : 404, {
    'content-type': file?.type ?? 'text/plain',
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  response.end(file?.body ?? 'Not found\n');
}
