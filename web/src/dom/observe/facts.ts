// What a page tells its session of its own doings. Go's end, with the meaning of each field, is sensor/protocol/signal.go.

export type Via = 'script' | 'socket' | 'blind' | 'unseen';
export type Errors = 'noData' | 'someData' | 'ownError';

export interface Details {
  id?: number;
  method?: string;
  host?: string;
  path?: string;
  via?: Via;
  graphql?: 'query' | 'mutation' | '';
  operation?: string;
  status?: number;
  data?: boolean;
  errors?: Errors | '' | 'unread';
  submit?: boolean;
  revisit?: boolean;
  dialog?: string;
  text?: string;
  declined?: boolean;
  unshown?: boolean;
}

type Kind =
  'sent' | 'answered' | 'loading' | 'stayed' | 'gone' | 'dialogOpened' | 'dialogClosed' | 'tabOpened' | 'downloading' | 'denied' | 'acted';

/** What a hook has seen. `answering` is the arrival of an answer's headers, from which the app may act on it. */
export interface Fact extends Details {
  kind: Kind | 'answering';
  /** How long ago it began, if it was noticed late. */
  agoMs?: number;
}

export interface SubmissionFacts {
  tick: number;
  form: string;
  standing: string;
}

export interface Signal extends Details {
  kind: Kind;
  tick: number;
  at: number;
  inGesture: boolean;
  idleMs: number;
  ageMs: number;
  submission?: SubmissionFacts;
}

export type Tell = (fact: Fact) => void;
export type View = Window & typeof globalThis;

export const LONGEST_TEXT = 500;

let lastId = 0;

/** Returns a number that pairs a request with its answer. */
export const nextId = (): number => ++lastId;

export function parseAddress(address: unknown, base: string): URL | undefined {
  try {
    return new URL(String(address), base);
  } catch {
    return undefined;
  }
}

export const isWeb = ({ protocol }: URL): boolean => protocol === 'http:' || protocol === 'https:';

/** All that is kept of an address. A parameter in a path, such as `;jsessionid`, can be as secret as a query. */
export function placeOf({ host, pathname }: URL): { host: string; path: string } {
  return { host: host === location.host ? '' : host, path: pathname.replace(/;[^/]*/g, '').slice(0, LONGEST_TEXT) };
}
