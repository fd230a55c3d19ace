import type { SessionStore } from '../../src/api/types/index.js';

/** The browser gives 10 MB in all. A store that refuses a write has its session give up old history. */
const ROOM = 9_000_000;
const ROOM_IN_TAB = 4_000_000;
/** About what the browser adds for an entry. */
const OVERHEAD = 100;

const sizeOf = (key: string, text: string | undefined) => (text === undefined ? 0 : new TextEncoder().encode(key + text).length + OVERHEAD);

/** The part of the mirror that belongs to one tab on one site. */
export interface TabStore extends SessionStore {
  getItem(key: string): string | undefined;
  /** Sets a few bytes of the extension's own, even when history has taken all the room. */
  note(key: string, text: string): void;
  /** The same, but they are stored only with the next write. */
  noteLater(key: string, text: string): void;
  flush(): Promise<void>;
}

/**
 * Holds `chrome.storage.session` in memory, so that it can be read at once. All that one task sets is written together.
 * A key is a tab's id, an origin and a name, with spaces between.
 */
export class Mirror {
  readonly #texts = new Map<string, string>();
  readonly #used = new Map<string, number>();
  readonly #changed = new Set<string>();
  #next: Promise<void> | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  async load(): Promise<void> {
    for (const [key, text] of Object.entries(await chrome.storage.session.get(null))) this.#put(key, String(text));
  }

  storeFor(tab: number, origin: string): TabStore {
    const name = `${tab} ${origin}`;
    return {
      getItem: (key) => this.#texts.get(`${name} ${key}`),
      setItem: (key, text) => {
        const growth = sizeOf(`${name} ${key}`, text) - sizeOf(`${name} ${key}`, this.#texts.get(`${name} ${key}`));
        const inAll = [...this.#used.values()].reduce((sum, size) => sum + size, 0);
        if (growth > 0 && (inAll + growth > ROOM || (this.#used.get(name) ?? 0) + growth > ROOM_IN_TAB)) {
          throw new Error("the extension's storage has no more room");
        }
        this.#change(`${name} ${key}`, text);
      },
      note: (key, text) => this.#change(`${name} ${key}`, text),
      noteLater: (key, text) => {
        this.#put(`${name} ${key}`, text);
        this.#changed.add(`${name} ${key}`);
      },
      removeItem: (key) => this.#change(`${name} ${key}`, undefined),
      flush: () => this.flush(),
    };
  }

  /** Erases the items that a test picks out. */
  erase(picks: (tab: number, origin: string, name: string) => boolean): void {
    for (const key of [...this.#texts.keys()]) {
      const [tab, origin = '', name = ''] = key.split(' ');
      if (picks(Number(tab), origin, name)) this.#change(key, undefined);
    }
  }

  /** Resolves once all that is set by the end of this task is stored. */
  flush(): Promise<void> {
    if (!this.#next) {
      this.#next = this.#writing.then(() => new Promise((resolve) => setTimeout(resolve))).then(() => this.#write());
      this.#writing = this.#next.catch(console.error);
    }
    return this.#next;
  }

  #change(key: string, text: string | undefined): void {
    if (this.#texts.get(key) === text) return;
    this.#put(key, text);
    this.#changed.add(key);
    this.flush();
  }

  #put(key: string, text: string | undefined): void {
    const owner = key.split(' ', 2).join(' ');
    const used = (this.#used.get(owner) ?? 0) + sizeOf(key, text) - sizeOf(key, this.#texts.get(key));
    if (used > 0) this.#used.set(owner, used);
    else this.#used.delete(owner);
    if (text === undefined) this.#texts.delete(key);
    else this.#texts.set(key, text);
  }

  async #write(): Promise<void> {
    const keys = [...this.#changed];
    const kept = keys.filter((key) => this.#texts.has(key));
    const gone = keys.filter((key) => !this.#texts.has(key));
    this.#changed.clear();
    this.#next = undefined;
    try {
      if (kept.length > 0) await chrome.storage.session.set(Object.fromEntries(kept.map((key) => [key, this.#texts.get(key)])));
      if (gone.length > 0) await chrome.storage.session.remove(gone);
    } catch (error) {
      for (const key of keys) this.#changed.add(key);
      throw error;
    }
  }
}
