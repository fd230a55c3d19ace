// One tab's connection to the relay. It touches no page, so it also runs in a service worker and in Node.

import { OWN } from '../../bridge/own.js';
import { RELAY_LONGEST_RETRY_MS, RELAY_PAIRING_MS } from '../../generated/rules.js';
import { type CallPort, TabCalls } from './calls.js';
import { type Cipher, greet } from './handshake.js';
import {
  boundDescription,
  Close,
  DEFAULT_PORT,
  isLoopback,
  parseMessage,
  type RelayMessage,
  type TabDescription,
  type TabMessage,
} from './protocol.js';

/** Only `stopped` is final: what refused may have had the relay's port for just a moment. */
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
  port: CallPort;
  /** How long the port's calls wait, if that is not the default. */
  waitMs?: number | undefined;
  tabId: TabIdStore;
  /** The relay asks before each call, and holds the call back until this has answered. */
  describe(): TabDescription | Promise<TabDescription>;
  /** By default, the global `WebSocket`. */
  openSocket?: ((url: string) => WebSocket) | undefined;
}

export interface RelayClient {
  /** Disconnects until `resume`. The relay takes the tab to be loading a page, unless `isLoading` is false. */
  pause(isLoading?: boolean): void;
  resume(): void;
  stop(): void;
}

const FIRST_RETRY_MS = 250;

const WRONG_TOKEN =
  'The relay refused the pairing token, or the program on its port is not your relay. Connect again with the token that `npx --no footfall token` prints.';
const WRONG_VERSION = 'The relay and this page are from different versions of footfall. Use one version for both.';

/** Connects, answers the relay's requests, and reconnects until it is stopped. */
export function relayClient(options: RelayClientOptions): RelayClient {
  const { url, token } = readPairing(options);
  const { openSocket = (address) => Object.assign(new WebSocket(address), { [OWN]: true }) } = options;
  const calls = new TabCalls(options.port);
  let socket: WebSocket | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;
  let state: RelayStatus['state'] | undefined;
  const isOver = () => state === 'stopped';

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
    opened.binaryType = 'arraybuffer';
    const { hello, accept } = greet(token, url);
    let cipher: Cipher | undefined;
    // An answer goes only where its question came from, since ids start again on each connection.
    const send = (message: TabMessage) => {
      if (socket === opened && cipher) opened.send(cipher.encrypt(JSON.stringify(message)));
    };
    opened.onopen = () => {
      opened.send(hello);
      if (socket === opened) retry = setTimeout(lost, RELAY_PAIRING_MS);
    };
    opened.onmessage = async ({ data }) => {
      if (socket !== opened) return;
      if (cipher) return receive(parseMessage(cipher.decrypt(data)) as RelayMessage | undefined, send);
      clearTimeout(retry);
      cipher = accept(data);
      if (!cipher) return refuse(Close.wrongToken, WRONG_TOKEN);
      send({ type: 'join', tab: options.tabId.get(), description: await describe(), waitMs: options.waitMs });
    };
    opened.onclose = ({ code }) => {
      if (socket !== opened) return;
      // A relay of the first protocol takes a hello without a token to be malformed.
      const isOtherVersion = !cipher && (code === Close.wrongProtocol || code === Close.malformed);
      if (isOtherVersion) refuse(Close.stopped, WRONG_VERSION);
      else lost();
    };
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
    if (!message) {
      lost();
    } else if (message.type === 'welcome') {
      options.tabId.set(message.tab);
      retryMs = FIRST_RETRY_MS;
      report({ state: 'connected', tab: message.tab });
    } else if (message.type === 'describe') {
      send({ type: 'reply', id: message.id, value: await describe() });
    } else {
      calls.receive(message, send);
    }
  }

  function refuse(code: number, message: string) {
    tryLater(code);
    report({ state: 'refused', message });
  }

  function tryLater(code: number) {
    disconnect(code);
    retry = setTimeout(connect, retryMs);
    retryMs = Math.min(retryMs * 2, RELAY_LONGEST_RETRY_MS);
  }

  function lost() {
    tryLater(Close.malformed);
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
    calls.cancelAll();
  }

  function resume() {
    if (socket || isOver()) return;
    clearTimeout(retry);
    if (state !== 'refused') report({ state: 'connecting' });
    if (!isOver()) connect();
  }

  resume();
  return {
    pause(isLoading = true) {
      disconnect(isLoading ? Close.loading : Close.left);
      calls.forget();
    },
    resume,
    stop() {
      disconnect(Close.stopped);
      report({ state: 'stopped' });
    },
  };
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
