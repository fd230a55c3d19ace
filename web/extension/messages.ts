// What a content script and the worker say to each other, over one port for each document.

import type { MapFile } from '../src/api/types/index.js';
import type { Command, Plan, Query } from '../src/dom/read/protocol.js';
import type { Lesson } from '../src/dom/teach/observe.js';

export const PAGE_PORT = 'page';
/** Is sent to a tab, outside any port, to have its content script connect. */
export const SUMMONS = 'summons';

/** A gesture, with the standing queries as they were answered before the app's handlers. */
export interface Heard {
  gesture: { held?: boolean };
  queries: Query[];
  answer: object | undefined;
}

/** What must not be lost. Each is numbered, and sent again until the worker has stored it. */
export type Report =
  | { type: 'gesture'; heard: Heard }
  /** It repeats the held gestures, for a worker that has started since. */
  | { type: 'land'; held: Heard[] }
  | { type: 'lesson'; lesson: Lesson }
  | { type: 'personIsBack' };

export interface Hello {
  type: 'hello';
  /** Names this run of the content script, whose reports are numbered from 1. */
  script: string;
  /** The document was reloaded or gone back to, or has said hello before. */
  revisited: boolean;
  /** The page runs footfall itself. */
  native: boolean;
}

export type FromPage =
  | Hello
  | { type: 'report'; number: number; report: Report }
  | { type: 'changed' | 'stayAwake' }
  | { type: 'answer'; visit: string; id: number; answer: unknown };

export interface Description {
  title: string;
  url: string;
  /** Numbers the load of another document that has begun, or is 0. */
  departure: number;
}

/** What Go wants to hear, and to know at each gesture. */
export interface Hearing {
  plan: Plan;
  moments: string[];
  standing: Query[];
}

/** Each of these names its visit, and is answered only to that one. */
export type Errand = { visit: string } & ({ type: 'command'; command: Command } | { type: 'describe'; id: number });

export type ToPage =
  | Errand
  | { type: 'off' }
  /** With no map there is no session. `paired` asks even a hidden tab to bring a stopped worker back. */
  | { type: 'orders'; map: MapFile | undefined; teaching: boolean; paired: boolean }
  | { type: 'hear'; hearing: Hearing }
  | { type: 'stored'; number: number }
  | { type: 'navigate'; href: string }
  | { type: 'outline'; refs: number[] };
