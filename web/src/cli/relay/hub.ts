// What the relay that has the port does for each client, its own and the other relays'.

import type { Unfinished } from '../../api/tools.js';
import type { ServeResult } from '../../api/types/index.js';
import { type Call, Close, type Outcome, type RelayRequest } from '../../transport/relay/protocol.js';
import { type Answer, advise, answer, cutShort, failure } from './answers.js';
import type { Peer } from './peer.js';
import type { Tabs } from './tabs.js';

/** Which tab a call is for. With no `tab`, it is the only one. */
export interface Choice {
  tab?: string | undefined;
  /** The client has used that tab, so if it is missing it has closed. */
  wasUsed: boolean;
}

export interface RunOptions {
  signal: AbortSignal;
  /** Hears the best answer so far. */
  onProgress(first: ServeResult): void;
}

/** The tabs, as a client reaches them. Only `run` does anything in one. */
export interface Hub {
  list(): Promise<Answer>;
  choose(choice: Choice): Promise<{ tab: string } | Answer>;
  run(tab: string, call: Call, options: RunOptions): Promise<Outcome>;
  /** Gives the outcome of a call that went through a relay that has exited since. */
  recall(tab: string, key: string): Promise<Outcome | undefined>;
}

/** How many pages in a row may go away before they have taken a call. */
const MAX_PAGES = 3;

export class LocalHub implements Hub {
  constructor(
    readonly tabs: Tabs,
    private readonly howToConnect: () => string,
  ) {}

  async list(): Promise<Answer> {
    const tabs = await this.tabs.list();
    return answer({ tabs, ...(tabs.length === 0 && { howToAct: this.howToConnect() }) });
  }

  async choose({ tab, wasUsed }: Choice): Promise<{ tab: string } | Answer> {
    if (tab !== undefined) return (await this.tabs.find(tab)) ? { tab } : this.#missing(tab, wasUsed);
    const tabs = await this.tabs.open();
    if (tabs.length > 1) return advise('AMBIGUOUS_TAB', { tabs });
    return tabs[0] ? this.choose({ tab: tabs[0].tab, wasUsed: true }) : this.#noTab();
  }

  /** Sends a call at most once, and only to a page that has just shown that it is running. So none waits in a frozen tab to run later. */
  async run(tab: string, call: Call, options: RunOptions): Promise<Outcome> {
    for (let page = 0; page < MAX_PAGES; page++) {
      const peer = await this.tabs.find(tab);
      if (!peer) return this.#missing(tab, true);
      const state = await peer.probe();
      if (state === 'frozen') return advise('TAB_NOT_RESPONDING', { tab });
      options.signal.throwIfAborted();
      if (state === 'running') return this.#follow(tab, peer, call, options);
    }
    return advise('TAB_LOADING', { tab });
  }

  async recall(tab: string, key: string): Promise<Outcome | undefined> {
    return (await this.tabs.find(tab))?.recall(key);
  }

  /** Sends a call, and has each later page of the tab go on from where the last one stopped. */
  async #follow(tab: string, firstPeer: Peer, call: Call, { signal, onProgress }: RunOptions): Promise<Outcome> {
    let unfinished: Unfinished | undefined;
    let first: ServeResult | undefined;
    const keep = (latest: Unfinished | undefined) => {
      unfinished = latest;
      if (!latest) return;
      first = latest.first;
      onProgress(first);
    };

    let peer: Peer | undefined = firstPeer;
    let request: RelayRequest = { type: 'call', call };
    while (peer && !signal.aborted) {
      const outcome = await peer.run(request, signal, keep);
      if (outcome === 'frozen') return cutShort('CALL_TIMED_OUT', tab, first);
      if (outcome !== 'closed') return outcome;
      // After any other close some progress may be lost, and to go on from an earlier point would repeat a step.
      const code = await peer.closed;
      if (code !== Close.loading && code !== Close.left) return (await this.recall(tab, call.key)) ?? cutShort('CALL_CUT_OFF', tab, first);
      if (!unfinished) break;
      request = { type: 'resume', call, unfinished };
      peer = await this.tabs.find(tab);
    }
    return cutShort('CALL_CUT_OFF', tab, first);
  }

  #missing(tab: string, wasUsed: boolean): Answer {
    if (this.tabs.has(tab)) return advise('TAB_LOADING', { tab });
    const tabs = this.tabs.known();
    if (tabs.length === 0) return this.#noTab();
    return wasUsed ? advise('TAB_CLOSED', { tab, tabs }) : advise('UNKNOWN_TAB', { tabs });
  }

  #noTab(): Answer {
    return failure('NO_TAB', { howToAct: this.howToConnect() });
  }
}
