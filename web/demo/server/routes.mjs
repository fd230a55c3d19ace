// The shop's server, and the back office that watches it and makes it fail. Neither knows of footfall.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sendFile } from './files.mjs';

/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */
/** @import { Answer, Store } from './store.mjs' */

const SLOW_MS = 3000;
const MOST_BYTES = 4096;

/** @type {(store: Store, backOffice: string) => Server} */
export function shopServer(store, backOffice) {
  return serverFor(async (method, path, response) => {
    const [, product, quantity] = /^\/api\/cart\/(\w+)\/(\d+)$/.exec(path) ?? [];
    if (product && method === 'PUT') return write(store, response, () => store.setQuantity(product, Number(quantity)));
    if (method === 'POST' && path === '/api/orders') {
      const order = await bodyOf(response.req);
      if (!order) return send(response, [400, { error: `An order is a JSON object of up to ${MOST_BYTES} bytes.` }]);
      return write(store, response, () => store.placeOrder(order.note));
    }
    if (path === '/api/cart') return send(response, [200, { cart: store.stored.cart }]);
    if (path === '/back-office') return response.writeHead(302, { location: backOffice }).end();
    return sendFile(response, path === '/' ? '/index.html' : path);
  });
}

/** @type {(store: Store) => Server} */
export function backOfficeServer(store) {
  store.setMaxListeners(0); // One for each open tab.
  return serverFor((method, path, response) => {
    if (method === 'PUT' && path.startsWith('/mode/')) return send(response, store.setMode(path.slice('/mode/'.length)));
    if (method === 'DELETE' && path === '/stored') return send(response, store.clear());
    if (path === '/stored') return sendChanges(store, response);
    return sendFile(response, path === '/' ? '/back-office.html' : path);
  });
}

/**
 * Makes a change, or fails to, as the back office has chosen.
 * @type {(store: Store, response: ServerResponse, change: () => Answer) => Promise<void>}
 */
async function write(store, response, change) {
  const { mode } = store.stored;
  if (mode === 'refuses') return send(response, [422, { error: 'Sorry, the shop is closed for stocktaking.' }]);
  if (mode === 'fails') return send(response, [500, { error: 'Something went wrong on our side.' }]);
  if (mode === 'slow') await sleep(SLOW_MS);
  const answer = change();
  if (mode === 'hangs-up') response.destroy();
  else send(response, answer);
}

/** @type {(store: Store, response: ServerResponse) => void} */
function sendChanges(store, response) {
  const tell = () => response.write(`data: ${JSON.stringify(store.stored)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  response.on('close', () => store.off('change', tell));
  store.on('change', tell);
  tell();
}

/** @type {(route: (method: string, path: string, response: ServerResponse) => unknown) => Server} */
function serverFor(route) {
  return createServer(({ method = 'GET', url = '', headers: { origin, host } }, response) => {
    if (origin && origin !== `http://${host}`) send(response, [403, { error: 'Only the demo’s own pages may use this server.' }]);
    else route(method, url.replace(/\?.*/, ''), response);
  });
}

/** @type {(request: IncomingMessage) => Promise<{note?: unknown} | undefined>} */
async function bodyOf(request) {
  const fits = Number(request.headers['content-length']) <= MOST_BYTES;
  const body = fits && (await json(request).catch(() => undefined));
  return body && typeof body === 'object' ? body : undefined;
}

/** @type {(response: ServerResponse, answer: Answer) => void} */
function send(response, [status, body]) {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(JSON.stringify(body));
}
