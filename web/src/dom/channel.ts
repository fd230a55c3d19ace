// What a session and its page say to each other. Go's end is sensor/link. All of it is JSON, but for `Nearby`.

import type { Claim } from './drive/claims.js';
import type { Signal } from './observe/facts.js';
import type { Plan, Query, Touch } from './read/protocol.js';
import type { Root } from './read/tree.js';
import type { Orders } from './teach/recorder.js';

/** What only a member in the page's own realm can bring. Without it the member has the whole document. */
export interface Nearby {
  root: Root;
  trust?: ((event: Event) => unknown) | undefined;
  declarations?: WeakMap<object, number>;
}

/** A member is one watcher, or the driver. */
export type Role = 'watch' | 'drive';

/** These are answered, under their id. Member 0 reads what all the members can see. */
export type Question = { id: number; member: number } & (
  | { type: 'read'; queries: Query[] }
  | { type: 'touch'; touch: Touch }
  | { type: 'person' }
  /** Is answered once the page has run the tasks that it has queued. */
  | { type: 'drained' }
  | { type: 'claim'; claim: Claim | '' }
);

/** These say what a watcher wants to hear. */
export type WatchCommand = { member: number } & (
  | { type: 'listen'; moments: string[] }
  | { type: 'prepare'; plan: Plan }
  /** What to read at each gesture, but for those of the types in `unjudged`. */
  | { type: 'standing'; queries: Query[]; unjudged: string[] }
  | { type: 'nudge' }
);

export type Command =
  | Question
  | WatchCommand
  /** A member that has joined already stays as it is, so that a session which starts again loses nothing. */
  | { type: 'join'; member: number; role: Role; nearby?: Nearby | undefined }
  | { type: 'leave'; member: number }
  /** From now on, say when the page changes. */
  | { type: 'follow' }
  /** The session is ready for the gestures that were made before it. */
  | { type: 'begin' }
  | { type: 'teach'; orders: Orders }
  | { type: 'navigate'; href: string };

/** A gesture. From a late page it comes with the standing queries, as they were answered before the app's handlers. */
export interface Heard {
  gesture: object;
  queries?: Query[];
  read?: object;
}

export type PageEvent =
  /** With no answer, the page could not be read. */
  | { type: 'answer'; id: number; answer?: unknown }
  | ({ type: 'gesture'; member: number } & Heard)
  | { type: 'land'; member: number; held: Heard[] }
  | { type: 'fail'; member: number; thrown: unknown }
  | { type: 'signal'; signal: Signal }
  | { type: 'lesson'; lesson: object }
  | { type: 'changed' | 'personIsBack' };

/** `secrets` is what the secret fields hold or have held. Go masks it in the rest, and keeps it only in memory. */
export type Emit = (event: PageEvent & { secrets?: string[] }) => void;

/** The session's end of a channel. */
export interface Channel {
  /** The page is a message away, so nothing is answered at once. */
  readonly late: boolean;
  send(command: Command): void;
}
