import type { WebSocket } from 'ws';
import { CALL_AWAITS_PAGE_MS, DESCRIBE_AWAITS_LOAD_MS, RELAY_LONGEST_WAIT_MS } from '../../generated/rules.js';
import type { McpResult } from '../../transport/mcp-result.js';
import {
  boundDescription,
  parseMessage,
  type RelayMessage,
  type RelayRequest,
  type TabDescription,
} from '../../transport/relay/protocol.js';

/** Why a request has no reply. */
export type Silence = 'closed' | 'frozen';

type Reply = Record<string, unknown> | Silence;

/** A healthy tab can wait for its page, and then for a load that begins there. */
const PROBE_MS = CALL_AWAITS_PAGE_MS + DESCRIBE_AWAITS_LOAD_MS + 1000;
const CALL_MS = RELAY_LONGEST_WAIT_MS + 5000;

/** The relay's end of one paired connection, which lasts for at most one page. */
export class Peer {
  /** The latest that the page gave. */
  description: TabDescription;
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<unknown, (reply: Reply) => void>();
  #lastId = 0;
  #isClosed = false;

  constructor(socket: WebSocket, description: unknown) {
    this.#socket = socket;
    this.description = boundDescription(description);
    socket.on('message', (data) => {
      const reply = parseMessage(String(data));
      if (reply) this.#waiting.get(reply.id)?.(reply);
    });
    this.closed = new Promise((resolve) => {
      const end = (code: number) => {
        this.#isClosed = true;
        resolve(code);
        for (const settle of this.#waiting.values()) settle('closed');
      };
      socket.once('close', end).once('error', () => end(0));
    });
  }

  welcome(tab: string): void {
    this.#send({ type: 'welcome', tab });
  }

  /** Finds out whether the page is running, and updates its description. A ping would not do: a browser answers those for a frozen page. */
  async probe(): Promise<'running' | Silence> {
    const reply = await this.#request({ type: 'describe' }, PROBE_MS);
    if (typeof reply === 'string') return reply;
    this.description = boundDescription(reply.description);
    return 'running';
  }

  async call(name: string, args: unknown): Promise<McpResult | Silence> {
    const reply = await this.#request({ type: 'call', name, args }, CALL_MS);
    if (typeof reply === 'string') return reply;
    if (typeof reply.text !== 'string') {
      this.#socket.terminate();
      return 'closed';
    }
    return { content: [{ type: 'text', text: reply.text }], ...(reply.isError === true && { isError: true }) };
  }

  #request(request: RelayRequest, withinMs: number): Promise<Reply> {
    if (this.#isClosed) return Promise.resolve('closed');
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#send({ ...request, id });
      const settle = (reply: Reply) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(settle, withinMs, 'frozen');
      this.#waiting.set(id, settle);
    });
  }

  #send(message: RelayMessage) {
    this.#socket.send(JSON.stringify(message));
  }
}
