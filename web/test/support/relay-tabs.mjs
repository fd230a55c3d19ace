// Tabs for a relay, in Node. To import this gives every WebSocket a page's origin.

import assert from 'node:assert/strict';
import WebSocket from 'ws';
import { connectRelay } from '../../dist/relay.js';
import { relayClient } from '../../dist/relay-client.js';
import { eventually } from './relay.mjs';
import { startWired } from './sessions.mjs';

export const ORIGIN = 'http://localhost:3000';

globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url, { origin: ORIGIN });
  }
};

/** Connects a stand-in for a page, which echoes the calls that it gets. `options` replace its parts. */
export async function openTab(t, { url, token }, { id, ...options } = {}) {
  const tab = { id, calls: [], states: [] };
  const client = relayClient({
    url,
    token,
    tabId: { get: () => tab.id, set: (given) => Object.assign(tab, { id: given }) },
    describe: () => ({ title: 'Home', url: ORIGIN, graph: 'app' }),
    port: { call: async (name, args) => ({ ok: tab.calls.push(name) > 0, args }) },
    onStatus: ({ state }) => tab.states.push(state),
    ...options,
  });
  t.after(client.stop);
  await eventually(() => tab.states.length > 1);
  return Object.assign(tab, client);
}

/** Connects a real session with the high-effect action `pay`. */
export async function openSession(t, { url, token, settleWithinMs }, options) {
  const started = startWired({ look: { does: 'Look' }, pay: { does: 'Pay', confirm: true } }, options);
  const statuses = [];
  t.after(connectRelay(started.session, { url, token, settleWithinMs, onStatus: (status) => statuses.push(status) }).stop);
  await eventually(() => statuses.length > 1);
  return { ...started, statuses };
}

export async function assertServes(t, relay) {
  const tab = await openTab(t, relay);
  assert.equal((await relay.call('whats_here', { tab: tab.id })).ok, true);
}
