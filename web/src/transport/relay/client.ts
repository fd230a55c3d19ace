// One tab's connection to the relay. It touches no page, so it also runs in a service worker and in Node.

import type * as T from '../../api/types/index.js';
import { OWN } from '../../bridge/own.js';
import { mcpResult } from '../mcp-result.js';
import {
  boundDescription,
  Close,
  DEFAULT_PORT,
  isLoopback,
  MAX_MESSAGE_BYTES,
  PROTOCOL,
  parseMessage,
  type RelayMessage,
  type TabDescription,
  type TabMessage,
} from './protocol.js';

/** `waiting` goes on trying. `refused` and `stopped` are final. */
export type RelayStatus =
  { state: 'connecting' | 'stopped' } | { state: 'connected'; tab: string } | { state: 'waiting' | 'refused'; message: string };

export interface RelayPairing {
  /** A loopback address. The default is `ws://127.0.0.1:7423`. */
  url?: string | URL | undefined;
  /** What `npx --no footfall token` prints. */
  token: string;
  /** Called at each change, the first time before the function returns. */
  onStatus?: ((status: RelayStatus) => void) | undefined;
}

/** Keeps the id that the relay gave a tab, for its next connection. */
export interface TabIdStore {
  get(): string | undefined;
  set(id: string): void;
}

export interface RelayClientOptions extends RelayPairing {
  port: { call(name: string, args: unknown): Promise<T.ServeResult> };
  tabId: TabIdStore;
  /** The relay asks before each call, and holds the call back until this has answered. */
  describe(): TabDescription | Promise<TabDescription>;
  /** By default, the global `WebSocket`. */
  openSocket?: ((url: string) => WebSocket) | undefined;
}

export interface RelayClient {
  /** Disconnects until `resume`. The relay takes the tab to be between page loads. */
  pause(): void;
  resume(): void;
  stop(): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** The closes after which trying again would not help. */
const REFUSALS: Record<number, string> = {
  [Close.wrongToken]: 'The relay refused the pairing token. Connect again with the one that `npx --no footfall token` prints.',
  [Close.wrongProtocol]: 'The relay and this page are from different versions of footfall. Use one version for both.',
};

/** Connects, answers the relay's requests, and reconnects until it is stopped or refused. */
export function relayClient(options: RelayClientOptions): RelayClient {
  const { url, token } = readPairing(options);
  const { openSocket = (address) => Object.assign(new WebSocket(address), { [OWN]: true }) } = options;
  let socket: WebSocket | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;
  let state: RelayStatus['state'] | undefined;
  const isOver = () => state === 'refused' || state === 'stopped';

  function report(status: RelayStatus) {
    if (status.state === state) return;
    state = status.state;
    options.onStatus?.(status);
  }

  function connect() {
    let opened: WebSocket;
    try {
      opened = openSocket(url);
    } catch (error) {
      return report({ state: 'refused', message: `No WebSocket to ${url} can be opened from here: ${error}` });
    }
    socket = opened;
    // An answer goes only where its question came from, since ids start again on each connection.
    const send = (message: TabMessage) => socket === opened && opened.send(JSON.stringify(message));
    opened.onopen = async () => send({ type: 'hello', protocol: PROTOCOL, token, tab: options.tabId.get(), description: await describe() });
    opened.onmessage = ({ data }) => socket === opened && receive(parseMessage(String(data)) as RelayMessage | undefined, send);
    opened.onclose = ({ code }) => socket === opened && lost(code);
    // A connection that a Content-Security-Policy blocks gives an error and no close.
    opened.onerror = () => socket === opened && lost();
  }

  async function describe(): Promise<TabDescription> {
    try {
      return boundDescription(await options.describe());
    } catch {
      return boundDescription({});
    }
  }

  async function receive(message: RelayMessage | undefined, send: (reply: TabMessage) => void) {
    if (message?.type === 'welcome') {
      options.tabId.set(message.tab);
      retryMs = FIRST_RETRY_MS;
      report({ state: 'connected', tab: message.tab });
    } else if (message?.type === 'describe') {
      send({ type: 'description', id: message.id, description: await describe() });
    } else if (message?.type === 'call' && state === 'connected') {
      send(await answer(options.port, message));
    }
  }

  function lost(code = 0) {
    disconnect(Close.paused);
    const refusal = REFUSALS[code];
    if (refusal) return report({ state: 'refused', message: refusal });
    retry = setTimeout(connect, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    // A browser does not tell a page why a connection failed.
    report({
      state: 'waiting',
      message: `No relay answers at ${url}. If one is running, check its --allow-origin, this page's connect-src and the browser's local network permission.`,
    });
  }

  function disconnect(code: number) {
    clearTimeout(retry);
    const closing = socket;
    socket = undefined;
    closing?.close(code);
  }

  function resume() {
    if (socket || isOver()) return;
    clearTimeout(retry);
    report({ state: 'connecting' });
    if (!isOver()) connect();
  }

  resume();
  return {
    pause: () => disconnect(Close.paused),
    resume,
    stop() {
      disconnect(Close.stopped);
      if (!isOver()) report({ state: 'stopped' });
    },
  };
}

/** Replaces an answer that is so large that the relay would hang up. */
async function answer(port: RelayClientOptions['port'], { id, name, args }: RelayMessage & { type: 'call' }): Promise<TabMessage> {
  const { content, isError = false } = await mcpResult(name, () => port.call(name, args));
  const message: TabMessage = { type: 'answer', id, text: content[0].text, isError };
  if (new Blob([JSON.stringify(message)]).size <= MAX_MESSAGE_BYTES) return message;
  const text = `The tool ${name} ran, but its answer is over the relay's limit of ${MAX_MESSAGE_BYTES} bytes. Do not repeat an action because of this.`;
  return { type: 'answer', id, text, isError: true };
}

/** Throws unless there is a token, and the address is on this machine. */
export function readPairing({ url = `ws://127.0.0.1:${DEFAULT_PORT}`, token }: RelayPairing): { url: string; token: string } {
  if (typeof token !== 'string' || token.trim() === '') {
    throw new TypeError('footfall: connecting to a relay needs its pairing token. Pass what `npx --no footfall token` prints as {token}.');
  }
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^wss?:$/.test(address.protocol) || !isLoopback(address.hostname)) {
    throw new TypeError(`footfall: "${url}" is not a WebSocket address on this machine. Use one like ws://127.0.0.1:${DEFAULT_PORT}.`);
  }
  return { url: address.origin, token: token.trim() };
}
