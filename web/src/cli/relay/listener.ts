// Decides who may connect: loopback, an allowed origin, and the token in good time.

import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { RELAY_PAIRING_MS } from '../../generated/rules.js';
import { answerHello, parseGreeting } from '../../transport/relay/handshake.js';
import { Close, PROTOCOL } from '../../transport/relay/protocol.js';
import { log } from '../command.js';
import type { PairingToken } from '../token.js';
import { LocalHub } from './hub.js';
import { Link, MAX_PAYLOAD, type Message, readMessage } from './link.js';
import { isAllowed, RELAY_ORIGIN } from './origins.js';
import { Peer } from './peer.js';
import { serveRelay } from './remote-hub.js';
import { Tabs } from './tabs.js';

export interface ListenerOptions {
  port: number;
  origins: readonly string[];
  token: PairingToken;
}

const HOST = '127.0.0.1';
const MAX_UNPAIRED = 16;
const MAX_COMPLAINTS = 50;

export class Listener {
  readonly hub = new LocalHub(new Tabs(), () => this.#howToConnect());
  readonly #options: ListenerOptions;
  readonly #http = createServer((_, response) => response.writeHead(426).end('This is a footfall relay. Use connectRelay.\n'));
  readonly #sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_PAYLOAD });
  /** Each with its deadline, oldest first. */
  readonly #unpaired = new Map<Duplex, NodeJS.Timeout>();
  readonly #complaints = new Set<string>();
  /** The origins that each of the other relays allows. */
  readonly #otherOrigins = new Map<Link, string[]>();
  #metOtherVersion = false;

  constructor(options: ListenerOptions) {
    this.#options = options;
    this.#http.on('connection', (stream) => this.#awaitPairing(stream));
    this.#http.on('upgrade', (request, stream, head) => this.#upgrade(request, stream, head));
    this.#http.on('error', (error) => this.#http.listening && this.complain(error.message));
  }

  /** Gives the error's code if it cannot listen, and can then be called again. */
  async listen(): Promise<string | undefined> {
    try {
      await once(this.#http.listen(this.#options.port, HOST), 'listening');
      return undefined;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code ?? String(error);
    }
  }

  get url(): string {
    return `ws://${HOST}:${(this.#http.address() as AddressInfo | null)?.port ?? this.#options.port}`;
  }

  get howToPair(): string {
    return `open the app and connect it to ${this.url} with ${this.#options.token.whereToFind}`;
  }

  #howToConnect(): string {
    const hint = this.#metOtherVersion
      ? 'A page was refused because it and the relay are from different versions of footfall: both need the same one.'
      : "An app that is not on localhost also needs the relay's --allow-origin.";
    return `No tab is connected. Ask the person to ${this.howToPair}. ${hint}`;
  }

  /** At the limit the oldest goes, so that idle connections cannot lock a tab out. */
  #awaitPairing(stream: Duplex) {
    const [oldest] = this.#unpaired.keys();
    if (oldest && this.#unpaired.size >= MAX_UNPAIRED) this.#endWait(oldest.destroy());
    const deadline = setTimeout(() => stream.destroy(), RELAY_PAIRING_MS);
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
    const isRelay = origin === RELAY_ORIGIN;
    if (!isRelay && !isAllowed(origin, [this.#options.origins, ...this.#otherOrigins.values()].flat())) {
      this.complain(`refused ${who}. If that is your app, start the relay with --allow-origin and that origin.`);
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () => stream.destroy());
      return;
    }
    this.#sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', (error) => this.complain(`closed ${who}: ${error.message}.`));
      this.#pair(socket, who, (link, join) => {
        this.#endWait(stream);
        if (isRelay) this.#admitRelay(link, join);
        else this.hub.tabs.admit(new Peer(link, join), join.tab);
      });
    });
  }

  #pair(socket: WebSocket, who: string, admit: (link: Link, join: Message) => void) {
    const refuse = (code: number, cause: string) => {
      this.complain(`refused ${who}: ${cause}.`);
      socket.close(code, cause);
    };
    socket.once('close', (code) => code === Close.wrongToken && this.complain(`refused ${who}: wrong pairing token.`));
    socket.once('message', (first) => {
      const hello = parseGreeting(String(first));
      if (hello?.type === 'hello' && hello.protocol !== PROTOCOL) {
        this.#metOtherVersion = true;
        return refuse(Close.wrongProtocol, 'it and this relay are from different versions of footfall');
      }
      if (hello?.type !== 'hello' || typeof hello.nonce !== 'string') return refuse(Close.malformed, 'it did not begin by pairing');

      const { answer, ciphers } = answerHello(this.#options.token.accepted, this.url, hello.nonce);
      socket.send(answer);
      socket.once('message', (second: Buffer) => {
        for (const cipher of ciphers) {
          const join = readMessage(cipher, second);
          if (join?.type === 'join') return admit(new Link(socket, cipher), join);
        }
        refuse(Close.wrongToken, 'wrong pairing token');
      });
    });
  }

  #admitRelay(link: Link, { origins, tabs }: Message) {
    if (Array.isArray(origins)) this.#otherOrigins.set(link, origins);
    link.closed.then(() => this.#otherOrigins.delete(link));
    if (Array.isArray(tabs)) this.hub.tabs.inherit(tabs);
    serveRelay(this.hub, link);
  }

  /** Says each thing once, since a page that is refused may retry for as long as it is open. */
  complain(message: string) {
    if (this.#complaints.has(message) || this.#complaints.size >= MAX_COMPLAINTS) return;
    this.#complaints.add(message);
    log(message);
  }
}
