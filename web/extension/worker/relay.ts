import { type CallOptions, SessionEnded, type Unfinished } from '../../src/api/tools.js';
import type { ServeResult } from '../../src/api/types/index.js';
import { CALL_AWAITS_PAGE_MS } from '../../src/generated/rules.js';
import { type RelayClient, type RelayStatus, relayClient } from '../../src/transport/relay/client.js';
import type { TabState } from '../requests.js';
import type { TabStore } from './mirror.js';
import type { Visit } from './visit.js';

export interface Pairing {
  url: string;
  token: string;
}

/** What the relay needs of the tab that it offers. */
interface Tab {
  readonly state: TabState;
  readonly visit: Visit | undefined;
  during<Result>(withinMs: number, task: (visit: Visit) => Promise<Result>): Promise<Result>;
}

const TAB_ID = 'relay-tab';
/** Any call to the browser puts off the stopping of an idle worker, which would drop the socket. */
const STAY_AWAKE_MS = 20_000;

/** Offers one tab to the relay while it has a session. A call can outlast the page on which it began. */
export class TabRelay {
  status: RelayStatus | undefined;
  #client: RelayClient | undefined;
  #pairing: Pairing | undefined;
  #stopped = false;
  #calls = 0;
  #heartbeat: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly tab: Tab,
    readonly store: TabStore,
    readonly changed: () => void,
  ) {}

  update(pairing: Pairing | undefined): void {
    const wanted = this.#stopped || (this.tab.state !== 'serving' && this.tab.state !== 'away') ? undefined : pairing;
    if (wanted !== this.#pairing) {
      this.#client?.stop();
      this.#client = this.status = undefined;
      this.#pairing = wanted;
    }
    clearInterval(this.#heartbeat);
    if (wanted && this.tab.visit) {
      this.#client ??= this.#connect(wanted);
      this.#client.resume();
      this.#heartbeat = setInterval(() => chrome.runtime.getPlatformInfo(), STAY_AWAKE_MS);
    } else if (this.#calls === 0) this.#client?.pause();
  }

  stop(): void {
    this.#stopped = true;
  }

  #connect(pairing: Pairing): RelayClient {
    return relayClient({
      ...pairing,
      port: { call: (name: string, args: unknown, options?: CallOptions) => this.#call(name, args, options) },
      tabId: { get: () => this.store.getItem(TAB_ID), set: (id) => this.store.note(TAB_ID, id) },
      describe: () =>
        this.tab.during(CALL_AWAITS_PAGE_MS, async ({ tools, session }) => ({
          ...(await tools.describe()),
          graph: session.graphId,
        })),
      onStatus: (status) => {
        this.status = status;
        this.changed();
      },
    });
  }

  async #call(name: string, args: unknown, options?: CallOptions): Promise<ServeResult> {
    let graph: string | undefined;
    this.#calls++;
    try {
      return await this.tab.during(CALL_AWAITS_PAGE_MS, ({ session, tools }) => {
        graph = session.graphId;
        return tools.call(name, args, options);
      });
    } catch (thrown) {
      if (thrown instanceof SessionEnded && thrown.unfinished) return await this.#resume(thrown.unfinished, graph, options);
      throw thrown;
    } finally {
      this.#calls--;
      // The answer has to be sent before the socket is closed.
      if (!this.tab.visit) setTimeout(() => this.update(this.#pairing));
    }
  }

  /** Finishes a call on the tab's next page. It has run, so whatever goes wrong here the agent is told at least that. */
  async #resume(call: Unfinished, graph: string | undefined, options?: CallOptions): Promise<ServeResult> {
    try {
      return await this.tab.during(CALL_AWAITS_PAGE_MS, async ({ session, tools }) =>
        session.graphId === graph ? tools.resume(call, options) : call.first,
      );
    } catch (thrown) {
      return thrown instanceof SessionEnded && thrown.unfinished ? this.#resume(thrown.unfinished, graph, options) : call.first;
    }
  }
}
