import { obeyIn } from '../../src/dom/drive/obey.js';
import { Departures } from '../../src/dom/read/address.js';
import { followChanges } from '../../src/dom/read/changes.js';
import { describerFor } from '../../src/dom/read/describe.js';
import type { Command, Query } from '../../src/dom/read/protocol.js';
import { readPage } from '../../src/dom/read/reader.js';
import { elementOf } from '../../src/dom/read/refs.js';
import { Territory } from '../../src/dom/read/territory.js';
import { Gestures } from '../../src/dom/sense/gestures.js';
import { isByPerson } from '../../src/dom/sense/origin.js';
import { drawOutline } from '../../src/ui/inspector/outline.js';
import type { Description, Errand, Heard, Hearing } from '../messages.js';
import type { Line } from './line.js';
import { fillIn, type Stop } from './standing.js';

interface Gesture {
  type: string;
  trusted: boolean;
  held?: boolean;
  turn: number;
  path: Stop[];
}

/** Go never judges these, and only notes where they were. */
const PASSING = ['prelude', 'pointerover'];

/** Senses and drives a document for the session in the worker. */
export class Stage {
  readonly territory = new Territory(document);
  readonly #departures = new Departures();
  readonly #gestures: Gestures;
  readonly #obey: (command: Command) => void;
  #describe = describerFor({ selectors: [], namedSelectors: [], roles: [], rows: [] });
  #standing: Query[] = [];
  readonly #rows = new Map<string, string>();
  #held: { turn: number; heard: Heard[] } | undefined;
  /** Who waits for each command. Go's own ids start again with each visit, so these are numbered here. */
  readonly #askers = new Map<number, { visit: string; id: number }>();
  #lastAsker = 0;
  #eraseOutline: (() => void) | undefined;

  constructor(readonly line: Line) {
    const { territory } = this;
    this.#departures.watch(territory, document);
    followChanges(territory, () => line.tell({ type: 'changed' }));
    this.#gestures = new Gestures(territory, {
      describe: (target, pressed) => this.#describe(target, document, undefined, pressed),
      trusts: ({ isTrusted }) => isTrusted,
      gesture: this.gesture,
      land: this.land,
      fail: console.error,
    });
    this.#obey = obeyIn(territory, {
      read: ({ id, read = [] }) => {
        this.#gestures.beforeChange(); // The answer may change the session, and a gesture that counts has to come first.
        this.#answer(id, this.#read(read));
      },
      answer: (id, answer) => this.#answer(id, answer),
      personIsBack: () => line.report({ type: 'personIsBack' }),
    });
  }

  hear({ plan, moments, standing }: Hearing): void {
    this.#describe = describerFor(plan);
    this.#gestures.wanted = moments;
    this.#standing = standing;
  }

  readonly gesture = (given: object): void => {
    const gesture = given as Gesture;
    for (const { rows = [] } of gesture.path.toReversed()) for (const [node, key] of rows) this.#rows.set(node, key);
    const judged = isByPerson(gesture) && !PASSING.includes(gesture.type);
    const queries = judged ? fillIn(this.#standing, gesture.path, this.#rows) : [];
    const heard = { gesture, queries, answer: judged ? this.#read(queries) : undefined };
    if (gesture.held) this.#held = { turn: gesture.turn, heard: [...(this.#held?.turn === gesture.turn ? this.#held.heard : []), heard] };
    this.line.report({ type: 'gesture', heard });
  };

  readonly land = (): void => {
    this.line.report({ type: 'land', held: this.#held?.heard ?? [] });
    this.#held = undefined;
  };

  outline(refs: number[]): void {
    this.#eraseOutline?.();
    this.#eraseOutline = drawOutline(refs.flatMap((ref) => elementOf(ref) ?? []));
  }

  run(errand: Errand): void {
    const id = ++this.#lastAsker;
    this.#askers.set(id, { visit: errand.visit, id: errand.type === 'command' ? errand.command.id : errand.id });
    try {
      if (errand.type === 'command') this.#obey({ ...errand.command, id });
      else this.#answer(id, { title: document.title, url: location.href, departure: this.#departures.current } satisfies Description);
    } catch (thrown) {
      console.error(thrown);
      this.#answer(id, undefined);
    }
  }

  #read(queries: Query[]): object {
    return readPage(queries, [this.territory], this.#departures);
  }

  #answer(id: number, answer: unknown): void {
    const asker = this.#askers.get(id);
    this.#askers.delete(id);
    if (asker) this.line.post({ type: 'answer', ...asker, answer });
  }

  close(): void {
    this.territory.close();
    this.#eraseOutline?.();
    this.#askers.clear();
  }
}
