import { randomBytes } from 'node:crypto';
import { Close, type TabDescription } from '../../transport/relay/protocol.js';
import type { Peer } from './peer.js';

export interface TabRow extends TabDescription {
  tab: string;
  /** The page did not answer, so the description is an earlier one. */
  frozen?: true;
}

/** How long a tab that has gone is expected back. A browser does not say whether it was closed or is loading. */
const AWAY_MS = 5000;

const newId = () => `t${randomBytes(4).toString('hex')}`;
const isId = (id: unknown): id is string => typeof id === 'string' && /^t[0-9a-f]{8}$/.test(id);

/** Knows which connection is which tab, across page loads. */
export class Tabs {
  readonly #connected = new Map<string, Peer>();
  readonly #away = new Map<string, { over: Promise<void>; end(): void }>();

  /** Gives a page the id that it claims, unless another page still has it. */
  async admit(peer: Peer, claimed: unknown): Promise<void> {
    let id = isId(claimed) ? claimed : newId();
    // A page's hello can overtake the close of the page before it.
    await this.#connected.get(id)?.probe();
    if (this.#connected.has(id)) id = newId();

    this.#connected.set(id, peer);
    this.#away.get(id)?.end();
    peer.welcome(id);
    peer.closed.then((code) => {
      this.#connected.delete(id);
      if (code !== Close.stopped) this.#expect(id);
    });
  }

  #expect(id: string) {
    let resolve: () => void;
    const over = new Promise<void>((given) => {
      resolve = given;
    });
    const end = () => {
      clearTimeout(timer);
      this.#away.delete(id);
      resolve();
    };
    const timer = setTimeout(end, AWAY_MS);
    this.#away.set(id, { over, end });
  }

  /** Returns a tab's connection. If the tab is between pages, that is once it is back or given up. */
  async find(id: string): Promise<Peer | undefined> {
    await this.#away.get(id)?.over;
    return this.#connected.get(id);
  }

  /** Returns the id of every tab. It waits for those between pages, so that a load never makes another tab the only one. */
  async ids(): Promise<string[]> {
    if (this.#connected.size < 2) await Promise.all(Array.from(this.#away.values(), ({ over }) => over));
    return [...this.#connected.keys(), ...this.#away.keys()];
  }

  /** Asks each tab for its current description. */
  async list(): Promise<TabRow[]> {
    const ids = [...this.#connected.keys(), ...this.#away.keys()];
    return (await Promise.all(ids.map((id) => this.#row(id)))).flat();
  }

  async #row(tab: string): Promise<TabRow[]> {
    let peer = await this.find(tab);
    const state = await peer?.probe();
    if (state === 'closed') peer = await this.find(tab);
    return peer ? [{ tab, ...peer.description, ...(state === 'frozen' && { frozen: true }) }] : [];
  }

  /** The connected tabs as last described. */
  known(): TabRow[] {
    return Array.from(this.#connected, ([tab, peer]) => ({ tab, ...peer.description }));
  }
}
