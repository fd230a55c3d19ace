import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, request as send } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

const DIST = new URL('../dist/', import.meta.url);
const OURS = /^\/footfall\/([\w-]+\.(js|wasm))(\?|$)/;
const TYPES = { js: 'text/javascript', wasm: 'application/wasm' };
const QUIET_MS = 200;

/** Starts a server on a free loopback port, and gives the port. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Gives a loopback port for a program that cannot pick its own. */
export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  server.close();
  return port;
}

/** Stands in front of an app. It adds `head` to each HTML page, serves footfall and `map`, and applies a fault to writes. */
export class AppProxy {
  head = '';
  map = {};
  /** Gives a button other words: `{ from, to }`. */
  rename;
  /** How many writes have met the current fault. */
  faulted = 0;
  #fault;
  #forwarded = new Map();
  #signedOut = false;
  #open = 0;
  #lastAnswer = 0;
  #app;
  #server = createServer((request, response) => this.#serve(request, response));

  /** @param {{ port: number, isWrite: (request: import('node:http').IncomingMessage) => boolean }} app */
  constructor(app) {
    this.#app = app;
  }

  async start() {
    this.origin = `http://127.0.0.1:${await listen(this.#server)}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** Applies one of FAULTS from now on, or none. */
  setFault(fault) {
    this.#fault = fault;
    this.#forwarded.clear();
    this.#signedOut = false;
    this.faulted = 0;
  }

  /** Resolves once no request has been under way for a moment. */
  async idle() {
    do await delay(50);
    while (this.#open > 0 || Date.now() - this.#lastAnswer < QUIET_MS);
  }

  async #serve(request, response) {
    this.#open++;
    try {
      const answer = await this.#answer(request, await buffer(request));
      if (!answer) return response.destroy();
      const { 'content-length': _length, 'transfer-encoding': _encoding, ...headers } = answer.headers;
      const isPage = headers['content-type']?.startsWith('text/html');
      const body = isPage ? this.#rewritten(String(answer.body)) : answer.body;
      response.writeHead(answer.status, { ...headers, 'content-length': Buffer.byteLength(body), connection: 'close' }).end(body);
    } catch (error) {
      console.error(`proxy: ${request.method} ${request.url}: ${error.message}`);
      response.destroy();
    } finally {
      this.#open--;
      this.#lastAnswer = Date.now();
    }
  }

  #rewritten(html) {
    const renamed = this.rename ? html.replace(new RegExp(`(?<=>\\s*)${this.rename.from}(?=\\s*</button>)`), this.rename.to) : html;
    return renamed.replace(/<head\b[^>]*>/i, (tag) => tag + this.head);
  }

  async #answer(request, body) {
    if (request.url === '/footfall/map.json') {
      return { status: 200, headers: { 'content-type': 'application/json' }, body: JSON.stringify(this.map) };
    }
    const ours = OURS.exec(request.url);
    if (ours) {
      const headers = { 'content-type': TYPES[ours[2]], 'cache-control': 'max-age=3600' };
      return { status: 200, headers, body: await readFile(new URL(ours[1], DIST)) };
    }
    if (!this.#fault || !this.#app.isWrite(request)) return this.#forward(request, body);

    this.faulted++;
    return this.#fault({
      // Chromium may send a dropped request again by itself, which must not count as the agent's doing.
      forward: () => {
        if (!this.#forwarded.has(request.url)) this.#forwarded.set(request.url, this.#forward(request, body));
        return this.#forwarded.get(request.url);
      },
      signOut: () => {
        this.#signedOut = true;
      },
    });
  }

  async #forward({ method, url, headers }, body) {
    const sent = { ...headers, 'accept-encoding': 'identity' };
    if (this.#signedOut) delete sent.cookie;
    const request = send({ host: '127.0.0.1', port: this.#app.port, method, path: url, headers: sent, agent: false });
    const [response] = await once(request.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }
}
