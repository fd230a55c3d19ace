// Both ends of the connection by which a relay without the port goes through the one that has it.

import type { ServeResult } from '../../api/types/index.js';
import type { Call, Outcome } from '../../transport/relay/protocol.js';
import type { Answer } from './answers.js';
import type { Choice, Hub, LocalHub, RunOptions } from './hub.js';
import type { Link, RequestOptions } from './link.js';
import type { TabRow } from './tabs.js';

type HubRequest =
  | { type: 'list' }
  | { type: 'choose'; choice: Choice }
  | { type: 'run'; tab: string; call: Call }
  | { type: 'recall'; tab: string; key: string };

/** The relay that had the port went away before it replied. */
export class HubLost extends Error {
  constructor() {
    super('the relay that serves the tabs exited. Call again.');
  }
}

export class RemoteHub implements Hub {
  /** The tabs as last heard of, for whoever has the port next. */
  tabs: TabRow[] = [];

  constructor(readonly link: Link) {
    link.onMessage = ({ type, tabs }) => {
      if (type === 'tabs' && Array.isArray(tabs)) this.tabs = tabs;
    };
  }

  list(): Promise<Answer> {
    return this.#ask({ type: 'list' });
  }

  choose(choice: Choice): Promise<{ tab: string } | Answer> {
    return this.#ask({ type: 'choose', choice });
  }

  run(tab: string, call: Call, { signal, onProgress }: RunOptions): Promise<Outcome> {
    return this.#ask({ type: 'run', tab, call }, { signal, onProgress: ({ first }) => onProgress(first as ServeResult) });
  }

  recall(tab: string, key: string): Promise<Outcome | undefined> {
    return this.#ask({ type: 'recall', tab, key });
  }

  async #ask<Value>(request: HubRequest, options?: RequestOptions): Promise<Value> {
    const reply = await this.link.request(request, options);
    if (typeof reply === 'string') throw new HubLost();
    return reply.value as Value;
  }
}

async function perform(hub: Hub, request: HubRequest, options: RunOptions) {
  switch (request.type) {
    case 'list':
      return hub.list();
    case 'choose':
      return hub.choose(request.choice);
    case 'run':
      return hub.run(request.tab, request.call, options);
    case 'recall':
      return hub.recall(request.tab, request.key);
    default:
      throw new Error('the relay knows no such request.');
  }
}

/** Serves another relay until it goes, which cancels its calls. */
export function serveRelay(hub: LocalHub, link: Link): void {
  const running = new Map<unknown, AbortController>();
  const sendTabs = () => link.send({ type: 'tabs', tabs: hub.tabs.known() });
  hub.tabs.events.on('change', sendTabs);
  sendTabs();

  link.onMessage = async (message) => {
    const { id } = message;
    if (message.type === 'cancel') return running.get(id)?.abort();
    const cancel = new AbortController();
    running.set(id, cancel);
    const options: RunOptions = { signal: cancel.signal, onProgress: (first) => link.send({ type: 'progress', id, first }) };
    const value = await perform(hub, message as HubRequest, options).catch((thrown) => ({ thrown: String(thrown) }));
    running.delete(id);
    link.send({ type: 'reply', id, value });
  };
  link.closed.then(() => {
    hub.tabs.events.off('change', sendTabs);
    for (const cancel of running.values()) cancel.abort();
  });
}
