/** Somewhere to keep a session. `sessionStorage` and `localStorage` both fit. */
export interface SessionStore {
  getItem(key: string): string | null | undefined;
  /** Throws if there is no room. */
  setItem(key: string, text: string): unknown;
  removeItem(key: string): unknown;
  /** For a store that writes later. No handler starts until the promise has resolved. */
  flush?(): PromiseLike<unknown>;
  /** With these, `forget()` also finds what was set aside as unreadable. */
  readonly length?: number;
  key?(index: number): string | null;
}

export interface PersistOptions {
  /** The session uses this key, and others that start with it and `#`. */
  key: string;
  /** By default, `sessionStorage`. */
  store?: SessionStore | undefined;
  /** For a session outside its page: the document was seen before, so the errors that it shows are no answer to an open fire. */
  revisited?: boolean | undefined;
}

export type LedgerName = 'transitions' | 'settlements' | 'commits' | 'gaps' | 'confirms' | 'asks' | 'frames' | 'focusHistory';

export interface RetentionOptions {
  /** How many rows each ledger keeps. The default is 20,000, and `Infinity` keeps all. */
  rows?: number | undefined;
  /** Is given the rows as they are dropped, oldest first. */
  onDrop?: ((rows: object[], ledger: LedgerName) => unknown) | undefined;
}

export type RetentionCounts = { rows: number } & Record<LedgerName, { kept: number; dropped: number }>;
