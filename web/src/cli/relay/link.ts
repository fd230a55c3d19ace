import type { WebSocket } from 'ws';
import { RELAY_MOST_BYTES, RELAY_MOST_DEPTH, UPLOAD_MOST_BYTES } from '../../generated/rules.js';
import type { Cipher } from '../../transport/relay/handshake.js';
import { Close, parseMessage } from '../../transport/relay/protocol.js';
import { JsonShape } from './json-shape.js';

export type Message = Record<string, unknown>;

/** Why a request has no reply. */
export type Silence = 'closed' | 'frozen';

export interface RequestOptions {
  /** How long the other end may say nothing of the request. After that it is cancelled. */
  withinMs?: number | undefined;
  signal?: AbortSignal | undefined;
  onProgress?(message: Message): void;
}

/** The largest call or answer, with room for what it is wrapped in. */
export const MAX_PAYLOAD = RELAY_MOST_BYTES + 2 ** 16;

/** A call with files that were read by path is larger. A relay sends it to another in parts, so that no stranger may send as much. */
const PART_LENGTH = 2 ** 19;
const MAX_JOINED_LENGTH = MAX_PAYLOAD + 2 * UPLOAD_MOST_BYTES;

/** Decrypts a message. Gives `undefined` for one that is forged, malformed, or too deep to be written out again. */
export function readMessage(cipher: Cipher, data: Buffer): Message | undefined {
  return parseShallow(cipher.decrypt(data));
}

function parseShallow(text: string): Message | undefined {
  return new JsonShape().add(Buffer.from(text)).depth > 2 * RELAY_MOST_DEPTH ? undefined : parseMessage(text);
}

/** A paired connection, to a tab or to another relay, that carries requests and their replies. */
export class Link {
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  /** Hears each message that is not about a request of this end's. */
  onMessage: ((message: Message) => void) | undefined;
  readonly #socket: WebSocket;
  readonly #cipher: Cipher;
  readonly #waiting = new Map<unknown, (heard: Message | Silence) => void>();
  readonly #sendsParts: boolean;
  #parts = '';
  #lastId = 0;
  #isClosed = false;

  constructor(socket: WebSocket, cipher: Cipher, { sendsParts = false } = {}) {
    this.#sendsParts = sendsParts;
    this.#socket = socket;
    this.#cipher = cipher;
    this.closed = new Promise((resolve) => {
      const end = (code: number) => {
        this.#isClosed = true;
        resolve(code);
        for (const hear of this.#waiting.values()) hear('closed');
      };
      socket.once('close', end).on('error', () => end(0));
      socket.on('message', (data: Buffer) => {
        if (this.#isClosed || this.#receive(data)) return;
        socket.close(Close.malformed);
        end(Close.malformed);
      });
    });
  }

  send(message: object): void {
    if (this.#isClosed) return;
    const text = JSON.stringify(message);
    if (!this.#sendsParts || text.length <= PART_LENGTH) {
      this.#socket.send(this.#cipher.encrypt(text));
      return;
    }
    for (let at = 0; at < text.length; at += PART_LENGTH) {
      const part = { type: 'part', text: text.slice(at, at + PART_LENGTH), isLast: at + PART_LENGTH >= text.length };
      this.#socket.send(this.#cipher.encrypt(JSON.stringify(part)));
    }
  }

  request(request: object, { withinMs, signal, onProgress }: RequestOptions = {}): Promise<{ value: unknown } | Silence> {
    if (this.#isClosed) return Promise.resolve('closed');
    const id = ++this.#lastId;
    const cancel = () => this.send({ type: 'cancel', id });
    return new Promise((resolve) => {
      this.send({ ...request, id });
      const hear = (heard: Message | Silence) => {
        if (typeof heard === 'object' && heard.type === 'progress') {
          timer?.refresh();
          onProgress?.(heard);
          return;
        }
        if (heard === 'frozen') cancel();
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        this.#waiting.delete(id);
        resolve(typeof heard === 'object' ? { value: heard.value } : heard);
      };
      const timer = withinMs === undefined ? undefined : setTimeout(hear, withinMs, 'frozen');
      this.#waiting.set(id, hear);
      signal?.addEventListener('abort', cancel);
    });
  }

  /** Says whether the message could be read. */
  #receive(data: Buffer): boolean {
    let message = readMessage(this.#cipher, data);
    if (message?.type === 'part' && typeof message.text === 'string') {
      this.#parts += message.text;
      if (!message.isLast) return this.#parts.length <= MAX_JOINED_LENGTH;
      message = parseShallow(this.#parts);
      this.#parts = '';
    }
    if (message?.type === 'reply' || message?.type === 'progress') this.#waiting.get(message.id)?.(message);
    else if (message) this.onMessage?.(message);
    return message !== undefined;
  }
}
