// The panel's way to the worker.

import type { InspectorSource } from '../../src/ui/inspector/source.js';
import { PANEL_PORT, type Place, type Reply, type Requests } from '../requests.js';

const RECONNECT_MS = 200;

export async function request<Name extends keyof Requests>(name: Name, request: Parameters<Requests[Name]>[0]) {
  const reply: Reply = await chrome.runtime.sendMessage({ name, request });
  if ('error' in reply) throw new Error(reply.error);
  return reply.value as Awaited<ReturnType<Requests[Name]>>;
}

const listeners = new Set<() => void>();

export function subscribe(changed: () => void): () => void {
  listeners.add(changed);
  return () => void listeners.delete(changed);
}

/** Hears of changes from now on, also from a worker that has been stopped and started again. */
export function connect(): void {
  const changed = () => {
    for (const listener of [...listeners]) listener();
  };
  const port = chrome.runtime.connect({ name: PANEL_PORT });
  port.onMessage.addListener(changed);
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Unread, it would be logged.
    setTimeout(connect, RECONNECT_MS);
  });
  changed();
}

export const sourceFor = (place: Place, graph: string): InspectorSource => ({
  ask: (question) => request('ask', { ...place, graph, question }),
  subscribe,
  outline: (action) => void request('outline', { ...place, action }).catch(() => {}),
});

/** Stands in while the tab has no session, so that only the extension's own tabs show. */
export const NO_SOURCE: InspectorSource = { ask: () => new Promise(() => {}), subscribe: () => () => {}, outline() {} };
