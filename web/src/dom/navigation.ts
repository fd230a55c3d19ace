// The Navigation API, for which TypeScript's DOM types have no declarations.

export interface NavigateEvent extends Event {
  destination: { sameDocument: boolean; url: string };
  downloadRequest: string | null;
  formData: FormData | null;
  navigationType: string;
  signal: AbortSignal;
  userInitiated: boolean;
  sourceElement?: Element | null;
}

interface HistoryEntry {
  index: number;
  sameDocument: boolean;
  url: string | null;
}

export interface Navigation extends EventTarget {
  transition: unknown;
  currentEntry: HistoryEntry | null;
  entries(): HistoryEntry[];
}

/** In a browser without the API, the name may stand for an element or a variable of the app's. */
export function navigationOf(view: Window & typeof globalThis): Navigation | undefined {
  const navigation: unknown = Reflect.get(view, 'navigation');
  return navigation instanceof view.EventTarget && 'transition' in navigation ? (navigation as Navigation) : undefined;
}

/** Returns the entry that is some steps from the current one. The browser lists only the adjoining entries of this origin. */
export function historyEntry(view: Window & typeof globalThis, steps: number): HistoryEntry | undefined {
  const navigation = navigationOf(view);
  return navigation?.currentEntry ? navigation.entries()[navigation.currentEntry.index + steps] : undefined;
}
