import type { ServeResult } from '../../src/api/types/index.js';
import { type RelayClient, type RelayStatus, relayClient } from '../../src/transport/relay/client.js';
import type { TabDescription } from '../../src/transport/relay/protocol.js';
import type { TabState } from '../requests.js';
import type { Shelf } from './mirror.js';
import { type Visit, VisitOver } from './visit.js';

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
/** How long a call waits for a page that is loading, and then for its fire to settle. The relay allows ten seconds in all. */
const NEXT_PAGE_MS = 3000;
const SETTLE_MS = 3000;
/** How long calls are held back once a load has begun. Some loads bring no page, such as a download. */
const LEAVING_MS = 2000;
/** Any call to the browser puts off the stopping of an idle worker, which would drop the socket. */
const STAY_AWAKE_MS = 20_000;

const pause = (visit: Visit, ms: number, cutShort?: Promise<unknown>) =>
  visit.until<void>((resolve) => {
    setTimeout(resolve, ms);
    cutShort?.then(
      () => resolve(),
      () => resolve(),
    );
  });

/** Offers one tab to the relay while it has a session. A call can outlast the page on which it began. */
export class TabRelay {
  status: RelayStatus | undefined;
  #client: RelayClient | undefined;
  #pairing: Pairing | undefined;
  #stopped = false;
  #calls = 0;
  #awaited: string | undefined;
  #heartbeat: ReturnType<typeof setInterval> | undefined;

  constructor(
    readonly tab: Tab,
    readonly shelf: Shelf,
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
      port: { call: (name, args) => this.#call(name, args) },
      tabId: { get: () => this.shelf.getItem(TAB_ID), set: (id) => this.shelf.note(TAB_ID, id) },
      describe: () => this.tab.during(NEXT_PAGE_MS, (visit) => this.#describe(visit)),
      onStatus: (status) => {
        this.status = status;
        this.changed();
      },
    });
  }

  async #describe(visit: Visit): Promise<TabDescription> {
    const { title, url, departure } = await visit.describe();
    if (departure && this.#awaited !== `${visit.id} ${departure}`) {
      this.#awaited = `${visit.id} ${departure}`;
      await pause(visit, LEAVING_MS);
    }
    return { title, url, graph: visit.session.graphId };
  }

  async #call(name: string, args: unknown): Promise<ServeResult> {
    const { action, step, instance, input } = Object(args);
    const intent = { action: name === 'journey' ? step : action, instance, input };
    this.#calls++;
    try {
      const result = await this.tab.during(NEXT_PAGE_MS, (visit) => visit.readAhead(intent, () => visit.relayPort.port.call(name, args)));
      await this.shelf.flush().catch(() => {}); // What the agent has heard of has to outlast the worker.
      return result.transitionId === undefined ? result : await this.#settled(result, result.transitionId);
    } finally {
      this.#calls--;
      // The answer has to be sent before the socket is closed.
      if (!this.tab.visit) setTimeout(() => this.update(this.#pairing));
    }
  }

  /** The fire has been made, so whatever goes wrong here the agent is told at least that. */
  async #settled(result: ServeResult, transitionId: string): Promise<ServeResult> {
    const deadline = Date.now() + SETTLE_MS;
    const graph = this.tab.visit?.session.graphId;
    const fold = async (visit: Visit) => {
      if (graph !== undefined && visit.session.graphId !== graph) return result;
      await pause(visit, deadline - Date.now(), visit.session.settlementOf(transitionId));
      await this.shelf.flush();
      if (visit.over) throw new VisitOver();
      return visit.relayPort.fold(result);
    };
    return this.tab.during(SETTLE_MS, fold).catch(() => result);
  }
}
