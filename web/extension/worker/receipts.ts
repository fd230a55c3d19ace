import type { SharedStore } from '../../src/api/session/storage.js';

const PREFIX = 'receipt ';

/**
 * The once-receipts that a site's tabs share, in `chrome.storage.local` and in memory. A key is the prefix, an origin, a session's key
 * and a name. Every session runs in this one worker, so they take turns without a lock.
 */
export class Receipts {
  readonly #texts = new Map<string, string>();

  async load(): Promise<void> {
    for (const [key, text] of Object.entries(await chrome.storage.local.get(null))) {
      if (key.startsWith(PREFIX)) this.#texts.set(key, String(text));
    }
  }

  storeFor(origin: string, key: string): SharedStore {
    const prefix = `${PREFIX}${origin} ${encodeURIComponent(key)} `;
    let writes: Promise<void>[] | undefined;
    return {
      read: () => Object.fromEntries(this.#under(prefix).map(([item, text]) => [item.slice(prefix.length), text])),
      write: (name, text) => {
        const written = this.#write(prefix + name, text);
        written.catch(console.error);
        writes?.push(written);
      },
      async exclusively(decide) {
        await Promise.resolve(); // Go is in mid-call.
        writes = [];
        decide();
        const all = Promise.all(writes);
        writes = undefined;
        await all;
      },
      erase: () => void this.#erase(prefix).catch(console.error),
    };
  }

  forget(origin: string): Promise<void> {
    return this.#erase(`${PREFIX}${origin} `);
  }

  #under(prefix: string): [string, string][] {
    return [...this.#texts].filter(([key]) => key.startsWith(prefix));
  }

  #write(key: string, text: string): Promise<void> {
    if (text) this.#texts.set(key, text);
    else this.#texts.delete(key);
    return text ? chrome.storage.local.set({ [key]: text }) : chrome.storage.local.remove(key);
  }

  async #erase(prefix: string): Promise<void> {
    await Promise.all(this.#under(prefix).map(([key]) => this.#write(key, '')));
  }
}
