import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { RELAY_AWAY_MS, RELAY_FORGETS_LOADING_MS, RELAY_LOADING_MS, RELAY_LONGEST_RETRY_MS } from '../../generated/rules.js';
import { boundDescription, Close, type TabDescription } from '../../transport/relay/protocol.js';
import type { Peer } from './peer.js';

export interface TabRow extends TabDescription {
  tab: string;
  /** The page did not answer, so the description is an earlier one. */
  frozen?: true;
  /** The tab is between pages, and the description is of the last one. */
  loading?: true;
}

const newId = () => `t${randomBytes(4).toString('hex')}`;
export const isTabId = (id: unknown): id is string => typeof id === 'string' && /^t[0-9a-f]{8}$/.test(id);

/** Knows which connection is which tab, across page loads. */
export class Tabs {
  /** Emits `change` when a tab comes or goes, and a tab's id when it is back or given up. */
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly #connected = new Map<string, Peer>();
  readonly #away = new Map<string, { row: TabRow; timer: NodeJS.Timeout }>();
  /** Ends once a page that was waiting for a relay has had time to try again and pair. */
  readonly #starting = AbortSignal.timeout(RELAY_LONGEST_RETRY_MS + 500);

  /** Gives a page the id that it claims, unless another page still has it. */
  async admit(peer: Peer, claimed: unknown): Promise<void> {
    let id = isTabId(claimed) ? claimed : newId();
    // A page's hello can overtake the close of the page before it.
    await this.#connected.get(id)?.probe();
    if (this.#connected.has(id)) id = newId();

    this.#connected.set(id, peer);
    peer.welcome(id);
    this.#endWait(id);
    peer.closed.then((code) => {
      this.#connected.delete(id);
      if (code !== Close.stopped) this.#expect(id, peer.description, code === Close.loading);
      this.events.emit('change');
    });
  }

  /** Expects the tabs of the relay that had the port before, so that the first to come back is not taken for the only one. */
  inherit(rows: readonly TabRow[]): void {
    for (const row of rows) {
      if (isTabId(row?.tab) && !this.has(row.tab)) this.#expect(row.tab, boundDescription(row), row.loading === true);
    }
    this.events.emit('change');
  }

  #expect(tab: string, description: TabDescription, isLoading: boolean) {
    const timer = setTimeout(() => this.#endWait(tab), isLoading ? RELAY_FORGETS_LOADING_MS : RELAY_AWAY_MS);
    this.#away.set(tab, { row: { tab, ...description, ...(isLoading && { loading: true }) }, timer });
  }

  #endWait(id: string) {
    clearTimeout(this.#away.get(id)?.timer);
    this.#away.delete(id);
    this.events.emit(id);
    this.events.emit('change');
  }

  /** Says whether a tab is connected or expected. */
  has(id: string): boolean {
    return this.#connected.has(id) || this.#away.has(id);
  }

  /** Returns a tab's connection. If the tab is between pages, that is once it is back or given up, or the time is over. */
  async find(id: string, withinMs = RELAY_LOADING_MS): Promise<Peer | undefined> {
    if (this.#away.has(id)) await once(this.events, id, { signal: AbortSignal.timeout(withinMs) }).catch(() => {});
    return this.#connected.get(id);
  }

  /** As `known`, once the tabs that may have closed are back or given up. One that is loading counts, so a load never makes another the only one. */
  async open(): Promise<TabRow[]> {
    if (this.known().length === 0) await once(this.events, 'change', { signal: this.#starting }).catch(() => {});
    const doubtful = this.#connected.size < 2 ? [...this.#away.values()].filter(({ row }) => !row.loading) : [];
    await Promise.all(doubtful.map(({ row }) => this.find(row.tab)));
    return this.known();
  }

  /** Asks each tab for its current description. */
  async list(): Promise<TabRow[]> {
    return (await Promise.all(this.known().map(({ tab }) => this.#row(tab)))).flat();
  }

  async #row(tab: string): Promise<TabRow[]> {
    const state = await (await this.find(tab, RELAY_AWAY_MS))?.probe();
    if (state === 'closed') await this.find(tab, RELAY_AWAY_MS);
    const rows = this.known().filter((row) => row.tab === tab);
    return state === 'frozen' ? rows.map((row) => ({ ...row, frozen: true })) : rows;
  }

  /** The tabs that are connected or expected, as last described. */
  known(): TabRow[] {
    const connected = Array.from(this.#connected, ([tab, peer]) => ({ tab, ...peer.description }));
    return [...connected, ...Array.from(this.#away.values(), ({ row }) => row)];
  }
}
