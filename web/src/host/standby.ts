// Stands in for a session until an agent comes. It lists the tools and shows the pairing control, and says when the core is wanted.

import { type HintedTool, serveTools, type Tools } from '../api/tools.js';
import type { Started, StartOptions } from '../api/types/index.js';
import { deferred } from '../bridge/deferred.js';
import { coreIsWanted } from '../bridge/load/wanted.js';
import { listen } from '../dom/events.js';
import { EXPLORING_TOOLS, MAPPED_TOOLS, PLAIN_ID } from '../generated/tools.js';
import { offerTools } from '../transport/model-context.js';
import type { RelayConnection } from '../transport/relay/index.js';
import { type Connect, offerPairing } from '../ui/pairing/offer.js';
import { storedPairing, storePairing } from '../ui/pairing/stored.js';
import { documentIsReady } from './document.js';
import { Lifetime } from './lifetime.js';
import type { Core } from './load-core.js';
import { hasLoadedInTab, noteLoadedInTab, originHoldsSession } from './loaded-before.js';
import type { UncheckedMap } from './map-source.js';

interface Served {
  tools: Tools;
  connect: Connect;
}

export class Standby {
  readonly #options: StartOptions;
  readonly #lifetime = new Lifetime();
  readonly #wanted = deferred<void>();
  readonly #served = deferred<Served>();
  #isWanted = false;
  #mayStore = false;
  /** Resolves when the core is to be loaded. */
  readonly wanted = this.#wanted.promise;

  constructor(options: StartOptions) {
    this.#options = options;
    this.#served.promise.catch(() => {}); // The start rejects too.
    coreIsWanted.promise.then(this.#want);
    if (hasLoadedInTab() || (options.relay && storedPairing())) this.#want();
  }

  /** Takes the map once it has arrived. One that the core would refuse is left to the core, which says why. */
  async open(map: UncheckedMap | undefined, mayStore: boolean): Promise<void> {
    const { webmcp, relay, explore = map?.session?.explore } = this.#options;
    this.#mayStore = mayStore;
    await documentIsReady();
    if (this.#lifetime.ended) return;
    // The tab may have loaded the core while this page was in the back-forward cache.
    this.#lifetime.add(listen(window, ['pageshow'], () => hasLoadedInTab() && this.#want()));
    if (relay && window === top) this.#lifetime.add(offerPairing(this.#connect, { url: relay === true ? undefined : relay }));
    if (typeof map?.id !== 'string') this.#want();
    else if (webmcp !== false) await this.#list(map.id, (explore ?? 'off') !== 'off');
  }

  async #list(id: string, explores: boolean): Promise<void> {
    const registration = new AbortController();
    this.#lifetime.add(() => registration.abort());
    const ahead = ((explores ? EXPLORING_TOOLS : MAPPED_TOOLS) as unknown[] as HintedTool[]).map((tool) => ({
      ...tool,
      name: id.replace(/[^\w-]/g, '_') + tool.name,
    }));
    const call = async (name: string, args: unknown, signal: AbortSignal | undefined) =>
      (await this.#load()).tools.call(name, args, { client: 'WebMCP', signal });
    try {
      if (!PLAIN_ID.test(id))
        console.warn(`footfall: only the core can name the tools of "${id}", so it is loaded now. Give the map a short id in ASCII.`);
      await offerTools(PLAIN_ID.test(id) ? ahead : (await this.#load()).tools.list(), call, registration.signal);
    } catch (error) {
      if (!registration.signal.aborted) console.warn(`footfall: the tools of "${id}" are not on WebMCP: ${error}`);
    }
  }

  readonly #connect: Connect = (options) => {
    let connection: RelayConnection | undefined;
    let stopped = false;
    options.onStatus({ state: 'connecting' });
    this.#load()
      .then(({ connect }) => {
        if (!stopped) connection = connect(options);
      })
      .catch((error: Error) => stopped || options.onStatus({ state: 'refused', message: error.message }));
    return {
      stop() {
        stopped = true;
        connection?.stop();
      },
    };
  };

  readonly #want = (): void => {
    if (this.#lifetime.ended) return;
    this.#isWanted = true;
    this.#wanted.resolve();
  };

  #load(): Promise<Served> {
    this.#want();
    return this.#served.promise;
  }

  /** Passes the calls and the pairing on to the session, and ends with it. */
  handOver(started: Started, core: Core, lifetime: Lifetime): Started {
    const { session, stop } = started;
    const tools = serveTools(session, undefined, 'on-demand');
    lifetime.add(tools.answerBeforeUnload(), this.#lifetime.end);
    if (this.#mayStore) noteLoadedInTab(true);
    this.#served.resolve({ tools, connect: (options) => core.connectRelay(session, options) });
    started.stop = (how) => {
      stop(how);
      if (how?.forget) this.#forget();
    };
    return started;
  }

  /** The tools and the control stay, so that they can say why nothing works. */
  fail(error: unknown): void {
    this.#isWanted = false;
    this.#served.reject(error);
  }

  /** Ends at once, and says whether the start can end without the core. Only the core can erase what a session has stored. */
  dismiss(how: Parameters<Started['stop']>[0]): boolean {
    if (how?.forget && originHoldsSession()) this.#want();
    this.#served.reject(new Error('footfall was stopped on this page before it had loaded, so nothing was done.'));
    this.#lifetime.end();
    if (how?.forget) this.#forget();
    return !this.#isWanted;
  }

  #forget(): void {
    noteLoadedInTab(false);
    if (this.#options.relay) storePairing(undefined);
  }
}
