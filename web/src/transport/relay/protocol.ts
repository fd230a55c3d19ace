// What a tab and the relay say to each other: one JSON object per WebSocket message.

/** Changes whenever an older peer would misread a message. */
export const PROTOCOL = 1;

export const DEFAULT_PORT = 7423;

/** The largest message that the relay takes from a tab. */
export const MAX_MESSAGE_BYTES = 4 * 2 ** 20;

/** WebSocket close codes. */
export const Close = {
  /** The tab will not be back. After any other close the relay expects it for a while. */
  stopped: 1000,
  paused: 4000,
  wrongToken: 4001,
  wrongProtocol: 4002,
  malformed: 4003,
} as const;

/** What `list_tabs` shows of a tab. */
export interface TabDescription {
  title: string;
  url: string;
  graph: string;
}

export type TabMessage =
  | { type: 'hello'; protocol: number; token: string; tab: string | undefined; description: TabDescription }
  | { type: 'description'; id: number; description: TabDescription }
  | { type: 'answer'; id: number; text: string; isError: boolean };

export type RelayRequest = { type: 'describe' } | { type: 'call'; name: string; args: unknown };

export type RelayMessage = { type: 'welcome'; tab: string } | (RelayRequest & { id: number });

/** Gives `undefined` for text that is not a JSON object. The fields are not checked. */
export function parseMessage(text: string): Record<string, unknown> | undefined {
  try {
    const message = JSON.parse(text);
    return typeof message === 'object' && message !== null ? message : undefined;
  } catch {
    return undefined;
  }
}

/** Cuts a description down to three short strings, whatever was given. */
export function boundDescription(given: unknown): TabDescription {
  const { title, url, graph } = Object(given);
  return { title: clip(title, 200), url: clip(url, 500), graph: clip(graph, 100) };
}

function clip(text: unknown, length: number): string {
  if (typeof text !== 'string') return '';
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Takes a host name as `URL` gives it. */
export const isLoopback = (hostname: string): boolean => /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
