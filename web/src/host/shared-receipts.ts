// Where the tabs of an origin keep their once-receipts. Go decides what is written.
//
// `localStorage` can be read at once, and takes a write from a page that is about to go. But a tab in another process sees that write
// late, even under a Web Lock. So each item also goes to IndexedDB, whose transactions take turns, on insecure origins too.

import type { SharedStore } from '../api/session/storage.js';

const TABLE = 'receipts';

export function sharedInOrigin(key: string): SharedStore {
  const name = `${key}#shared`;
  const prefix = `${name}#`;
  /** What the database held at the last turn. */
  let lastSeen = new Map<string, string>();
  let turn: IDBObjectStore | undefined;
  let connection: Promise<IDBDatabase> | undefined;

  const open = () =>
    new Promise<IDBDatabase>((resolve, reject) => {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        database.onversionchange = database.onclose = () => {
          database.close();
          connection = undefined;
          lastSeen.clear();
        };
        resolve(database);
      };
    });

  async function transact(work: (table: IDBObjectStore) => void): Promise<void> {
    connection ??= open();
    const database = await connection.catch((error) => {
      connection = undefined;
      throw error;
    });
    const transaction = database.transaction(TABLE, 'readwrite');
    work(transaction.objectStore(TABLE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  const localKeys = () => Object.keys(localStorage).filter((item) => item.startsWith(prefix));

  return {
    read() {
      const local = localKeys().map((item) => [item.slice(prefix.length), localStorage.getItem(item) ?? '']);
      return Object.fromEntries([...lastSeen, ...local]);
    },
    write(item, text) {
      const change = (table: IDBObjectStore) => void (text ? table.put([item, text], item) : table.delete(item));
      if (turn) change(turn);
      else transact(change).catch(() => {}); // No agent's fire gets its turn while the database fails.
      if (text) {
        lastSeen.set(item, text);
        localStorage.setItem(prefix + item, text);
      } else {
        lastSeen.delete(item);
        localStorage.removeItem(prefix + item);
      }
    },
    exclusively: (decide) =>
      transact((table) => {
        const all = table.getAll();
        all.onsuccess = () => {
          lastSeen = new Map(all.result);
          turn = table;
          try {
            decide();
          } finally {
            turn = undefined;
          }
        };
      }),
    erase() {
      lastSeen.clear();
      for (const item of localKeys()) localStorage.removeItem(item);
      indexedDB.deleteDatabase(name);
    },
  };
}
