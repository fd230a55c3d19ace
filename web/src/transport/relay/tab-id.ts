import type { TabIdStore } from './client.js';

export interface PageTabId extends TabIdStore {
  /** Takes the id that the tab's last page left. */
  take(): void;
  /** Leaves the id for the tab's next page. */
  leave(): void;
}

/**
 * Passes an id from page to page of one tab. It is in `sessionStorage` only between pages, so a duplicate of the tab,
 * which gets a copy of that storage, finds none. Where storage is blocked, the id lasts as long as the page.
 */
export function pageTabId(key: string): PageTabId {
  let id: string | undefined;
  return {
    get: () => id,
    set(given) {
      id = given;
    },
    take() {
      try {
        id = sessionStorage.getItem(key) ?? id;
        sessionStorage.removeItem(key);
      } catch {}
    },
    leave() {
      try {
        if (id) sessionStorage.setItem(key, id);
      } catch {}
    },
  };
}
