// What a tab and the relay say to each other: one JSON object per WebSocket message, encrypted after the first two.

import type { Unfinished } from '../../api/tools.js';
import type { ServeResult } from '../../api/types/index.js';

/** Changes whenever an older peer would misread a message. */
export const PROTOCOL = 2;

export const DEFAULT_PORT = 7423;

/** WebSocket close codes. After any but the first two, the relay expects the tab back for a short while. */
export const Close = {
  /** The tab will not be back. */
  stopped: 1000,
  /** The tab is loading a page. Its calls have stopped, and it has sent all their progress. */
  loading: 4000,
  wrongToken: 4001,
  wrongProtocol: 4002,
  malformed: 4003,
  /** As `loading`, but no load was seen to begin, so the tab was probably closed. */
  left: 4004,
} as const;

/** What `list_tabs` shows of a tab. */
export interface TabDescription {
  title: string;
  url: string;
  graph: string;
}

/** One tool call. Its `key` is the same on every connection that carries it. */
export interface Call {
  key: string;
  name: string;
  args: unknown;
  client: string | undefined;
  /** Differs for each relay, since several may serve clients of one name. */
  instance: string;
}

/** What came of a call: the tool's answer, or the text of what it threw. */
export type Outcome = { result: ServeResult } | { thrown: string };

export type TabMessage =
  | { type: 'join'; tab: string | undefined; description: TabDescription; waitMs: number | undefined }
  | { type: 'progress'; id: number; unfinished: Unfinished | undefined }
  | { type: 'reply'; id: number; value: TabDescription | Outcome | undefined };

export type RelayRequest =
  | { type: 'describe' }
  | { type: 'call'; call: Call }
  /** Finishes a call that began on an earlier page. */
  | { type: 'resume'; call: Call; unfinished: Unfinished }
  /** Asks for the outcome of a call whose connection was lost. It runs nothing. */
  | { type: 'recall'; key: string };

export type RelayMessage = { type: 'welcome'; tab: string } | { type: 'cancel'; id: number } | (RelayRequest & { id: number });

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
