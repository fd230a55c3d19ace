// Teaching a map, and editing one. The rules are in sensor/teach.

import type { MapFile } from './types/map-file.js';

/** An action, or a text to read, that the lessons suggest. */
export interface Draft {
  /** Stays the same as further lessons come. */
  key: string;
  kind: 'action' | 'reading';
  name: string;
  /** What agents will call it, if it is accepted under this name. */
  id: string;
  does: string;
  /** The route of its page. */
  page: string;
  /** What performs it and what proves it, as sentences. With no check, the request and the page's messages decide. */
  gesture: string;
  check?: string;
  fields: { key: string; label: string; type: string; required: boolean; secret: boolean }[];
  /** It will wait for a person's approval. */
  risky: boolean;
  by: 'person' | 'agent';
  /** The places, among the lessons, of the gestures that showed it. */
  lessons: number[];
}

/** A gesture that gave no draft. */
export interface Notice {
  /** Its place among the lessons. */
  lesson: number;
  gesture: string;
  why: string;
}

export interface TeachingState {
  /** The person's gestures are lessons. An agent's uses always are. */
  recording: boolean;
  /** The person's next click picks a text to read, and does nothing else. */
  pointing: boolean;
  /** No more lessons fit until these are discarded. */
  full: boolean;
}

/** What is left out stays as it is. */
export interface ActionChange {
  name?: string;
  does?: string;
  risky?: boolean;
  once?: boolean;
  /** `false` drops the check. */
  check?: boolean;
  /** Whether each of these fields must be given. */
  required?: Record<string, boolean>;
}

/** What a tab has been shown. It outlasts page loads, and a change of map. */
export interface Teaching {
  state(): TeachingState;
  start(): void;
  stop(): void;
  point(pointing?: boolean): void;
  /** Forgets all lessons, or with keys only turns those drafts down. */
  discard(keys?: string[]): void;
  /** Brings back drafts that were turned down. */
  restore(keys: string[]): void;
  /** The drafts that `map` lacks. */
  drafts(map: MapFile): Draft[];
  notices(): Notice[];
  /** Gives `map` with these drafts in it. It may have only its id. A fault, such as a name that is taken, throws. */
  accept(map: MapFile, drafts: (string | ({ key: string } & ActionChange))[]): MapFile;
  /** Plain data, which only sensor/teach reads. */
  lessons(): object[];
  /** Returns the function that unsubscribes. */
  onChange(listener: () => void): () => void;
}

/** An action of a map, as a person reviews it. */
export interface MapAction {
  id: string;
  name: string;
  does: string;
  risky: boolean;
  once: boolean;
  checked: boolean;
  fields: { key: string; required: boolean }[];
}
