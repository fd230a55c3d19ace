import type { Emit, Heard, Nearby, WatchCommand } from '../channel.js';
import type { Query } from '../read/protocol.js';
import type { Subtree } from '../read/subtree.js';
import { isByPerson, type Origin } from './origin.js';
import { createGestureSource, type GestureSource, type GestureSourceOptions } from './source.js';
import { fillIn, type PathElement } from './standing.js';

export interface ListenerOptions {
  member: number;
  subtree: Subtree;
  nearby: Nearby;
  late: boolean;
  emit: Emit;
  read(queries: Query[]): object;
}

interface Gesture extends Origin {
  type: string;
  held?: boolean;
  turn: number;
  path: PathElement[];
}

/** Hears a subtree for one watcher, and sends each gesture down the channel. */
export class Listener {
  /** Set while something else keeps the gestures. */
  paused = false;
  readonly #options: ListenerOptions;
  readonly #source: GestureSource;
  #standing: WatchCommand & { type: 'standing' } = { type: 'standing', member: 0, queries: [], unjudged: [] };
  /** The key of the row that a gesture was last in, by container. */
  readonly #rows = new Map<string, string>();
  #held: { turn: number; heard: Heard[] } | undefined;

  constructor(options: ListenerOptions) {
    const { member, subtree, nearby, late, emit } = options;
    const fail = (thrown: unknown) => emit({ type: 'fail', member, thrown: late ? String(thrown) : thrown });
    this.#options = options;
    this.#source = createGestureSource(nearby as GestureSourceOptions, subtree, nearby.declarations, {
      gesture: this.gesture,
      land: this.land,
      fail,
      late,
    });
  }

  handle(command: WatchCommand): void {
    if (command.type === 'listen') this.#source.listen(command.moments);
    else if (command.type === 'prepare') this.#source.prepare(command.plan);
    else if (command.type === 'standing') this.#standing = command;
    else this.#source.nudge();
  }

  readonly gesture = (gesture: object): void => {
    const { member, late, emit } = this.#options;
    if (!this.paused) emit({ type: 'gesture', member, ...(late ? this.#withReading(gesture as Gesture) : { gesture }) });
  };

  readonly land = (): void => {
    const held = this.#held?.heard ?? [];
    this.#held = undefined;
    if (!this.paused) this.#options.emit({ type: 'land', member: this.#options.member, held });
  };

  /** Reads what the session would ask at this moment if it could, and keeps a held gesture in case the session starts again. */
  #withReading(gesture: Gesture): Heard {
    for (const { rows = [] } of gesture.path.toReversed()) for (const [node, key] of rows) this.#rows.set(node, key);
    const heard: Heard = { gesture };
    if (isByPerson(gesture) && !this.#standing.unjudged.includes(gesture.type)) {
      heard.queries = fillIn(this.#standing.queries, gesture.path, this.#rows);
      heard.read = this.#options.read(heard.queries);
    }
    const earlier = this.#held?.turn === gesture.turn ? this.#held.heard : [];
    if (gesture.held) this.#held = { turn: gesture.turn, heard: [...earlier, heard] };
    return heard;
  }

  stop(): void {
    this.#source.stop();
  }
}
