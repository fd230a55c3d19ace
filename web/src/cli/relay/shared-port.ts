import { setTimeout as delay } from 'node:timers/promises';
import { log } from '../command.js';
import { dial } from './dial.js';
import type { Hub } from './hub.js';
import { Link } from './link.js';
import { Listener, type ListenerOptions } from './listener.js';
import { RemoteHub } from './remote-hub.js';
import type { TabRow } from './tabs.js';

const MAX_TRIES = 5;
const RETRY_MS = 50;

/** Its message gives the cause and the fix. */
export class PortUnavailable extends Error {}

/** Lets any number of relays use one port. Whichever has it serves the tabs, the others go through that one, and when it exits they race for it. */
export class SharedPort {
  readonly #options: ListenerOptions;
  readonly #listener: Listener;
  #hub: Promise<Hub> | undefined;
  #earlierTabs: TabRow[] = [];

  constructor(options: ListenerOptions) {
    this.#options = options;
    this.#listener = new Listener(options);
  }

  /** Gives the way to the tabs. If that rejects with `PortUnavailable`, the next call tries again. */
  hub(): Promise<Hub> {
    this.#hub ??= this.#connect().catch((error) => {
      this.#hub = undefined;
      this.#listener.complain(error.message);
      throw error;
    });
    return this.#hub;
  }

  /** Connects ahead of any call. A failure is logged, and left for a tool's answer, where the user is sure to see it. */
  async start(): Promise<void> {
    await this.hub().catch(() => {});
  }

  async #connect(): Promise<Hub> {
    const { port, token } = this.#options;
    const unavailable = (cause: string) =>
      new PortUnavailable(`the relay cannot listen on port ${port}: ${cause} give this relay another --port and connect the tab to that.`);

    for (let tries = 1; ; tries++) {
      const code = await this.#listener.listen();
      if (code === undefined) return this.#serve();
      if (code !== 'EADDRINUSE') throw unavailable(`${code}. Instead,`);
      const link = await dial(this.#listener.url, token.value);
      if (link instanceof Link) return this.#goThrough(link);
      if (!link.isWorthRetrying || tries === MAX_TRIES) throw unavailable(`it is in use by ${link.holder}. Close that, or`);
      await delay(RETRY_MS * tries);
    }
  }

  #serve(): Hub {
    log(`the relay is listening. To pair a tab, ${this.#listener.howToPair}.`);
    this.#listener.hub.tabs.inherit(this.#earlierTabs);
    return this.#listener.hub;
  }

  #goThrough(link: Link): Hub {
    log(`another relay has the port, and this one shares its tabs. To pair a tab, ${this.#listener.howToPair}.`);
    const hub = new RemoteHub(link);
    hub.tabs = this.#earlierTabs;
    link.send({ type: 'join', origins: this.#options.origins, tabs: this.#earlierTabs });
    link.closed.then(() => {
      this.#earlierTabs = hub.tabs;
      this.#hub = undefined;
      this.start();
    });
    return hub;
  }
}
