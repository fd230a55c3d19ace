// Decides who may connect: loopback, an allowed origin, and the token in good time.

import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { Close, MAX_MESSAGE_BYTES, PROTOCOL, parseMessage } from '../../transport/relay/protocol.js';
import { log } from '../command.js';
import type { PairingToken } from '../token.js';
import { isAllowed } from './origins.js';
import { Peer } from './peer.js';
import type { Tabs } from './tabs.js';

export interface ListenerOptions {
  port: number;
  origins: readonly string[];
  token: PairingToken;
}

const HOST = '127.0.0.1';
const MAX_UNPAIRED = 16;
const PAIRING_MS = 5000;
const MAX_COMPLAINTS = 50;

const digest = (text: string) => createHash('sha256').update(text).digest();

export class Listener {
  readonly #options: ListenerOptions;
  readonly #tabs: Tabs;
  readonly #http = createServer((_, response) => response.writeHead(426).end('This is a footfall relay. Use connectRelay.\n'));
  readonly #sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES });
  /** Each with its deadline, oldest first. */
  readonly #unpaired = new Map<Duplex, NodeJS.Timeout>();
  readonly #complaints = new Set<string>();
  #attempt: Promise<string | undefined> | undefined;

  constructor(options: ListenerOptions, tabs: Tabs) {
    this.#options = options;
    this.#tabs = tabs;
    this.#http.on('connection', (stream) => this.#awaitPairing(stream));
    this.#http.on('upgrade', (request, stream, head) => this.#upgrade(request, stream, head));
    this.#http.on('error', (error) => this.#http.listening && this.#complain(error.message));
  }

  /** Listens, unless it does already. If it cannot, it gives the cause and the fix, and can be called again. */
  listen(): Promise<string | undefined> {
    this.#attempt ??= once(this.#http.listen(this.#options.port, HOST), 'listening').then(
      () => void log(`the relay is listening. To pair a tab, ${this.howToPair}.`),
      ({ code }: NodeJS.ErrnoException) => {
        this.#attempt = undefined;
        const cause =
          code === 'EADDRINUSE' ? "it is in use, perhaps by another MCP client's relay. Close that program, or" : `${code}. Instead,`;
        const problem = `the relay cannot listen on port ${this.#options.port}: ${cause} give this relay another --port and connect the tab to that.`;
        this.#complain(problem);
        return problem;
      },
    );
    return this.#attempt;
  }

  /** For use while it listens. */
  get howToPair(): string {
    const { port } = this.#http.address() as AddressInfo;
    return `open the app and connect it to ws://${HOST}:${port} with ${this.#options.token.whereToFind}`;
  }

  /** At the limit the oldest goes, so that idle connections cannot lock a tab out. */
  #awaitPairing(stream: Duplex) {
    const [oldest] = this.#unpaired.keys();
    if (oldest && this.#unpaired.size >= MAX_UNPAIRED) this.#endWait(oldest.destroy());
    const deadline = setTimeout(() => stream.destroy(), PAIRING_MS);
    this.#unpaired.set(stream, deadline);
    stream.once('close', () => this.#endWait(stream)).on('error', () => stream.destroy());
  }

  #endWait(stream: Duplex) {
    clearTimeout(this.#unpaired.get(stream));
    this.#unpaired.delete(stream);
  }

  #upgrade(request: IncomingMessage, stream: Duplex, head: Buffer) {
    const { origin = '' } = request.headers;
    const who = `a connection from the origin "${origin.slice(0, 200).replace(/[^ -~]/g, '?')}"`;
    if (!isAllowed(origin, this.#options.origins)) {
      this.#complain(`refused ${who}. If that is your app, start the relay with --allow-origin and that origin.`);
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () => stream.destroy());
      return;
    }
    this.#sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', (error) => this.#complain(`closed ${who}: ${error.message}.`));
      socket.once('message', (data) => this.#pair(socket, parseMessage(String(data)), who) && this.#endWait(stream));
    });
  }

  #pair(socket: WebSocket, hello: Record<string, unknown> | undefined, who: string): boolean {
    const refuse = (code: number, cause: string) => {
      this.#complain(`refused ${who}: ${cause}.`);
      socket.close(code, cause);
      return false;
    };
    if (hello?.type !== 'hello' || typeof hello.token !== 'string') return refuse(Close.malformed, 'it did not begin by pairing');
    if (!timingSafeEqual(digest(hello.token), digest(this.#options.token.value))) return refuse(Close.wrongToken, 'wrong pairing token');
    if (hello.protocol !== PROTOCOL) return refuse(Close.wrongProtocol, 'it is from another version of footfall');
    this.#tabs.admit(new Peer(socket, hello.description), hello.tab);
    return true;
  }

  /** Says each thing once, since a page that is refused may retry for as long as it is open. */
  #complain(message: string) {
    if (this.#complaints.has(message) || this.#complaints.size >= MAX_COMPLAINTS) return;
    this.#complaints.add(message);
    log(message);
  }
}
