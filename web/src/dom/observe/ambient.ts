// Learns what a page changes when it is left alone: a ticker, a feed, a carousel.

import { AMBIENT_AFTER_MS, AMBIENT_REPEATS, MOST_AMBIENT } from '../../generated/rules.js';
import { idleMs } from './tick.js';

/** The elements whose text or children keep changing, and those whose styles do. */
export interface Ambient {
  rewritten: ReadonlySet<Node>;
  restyled: ReadonlySet<Node>;
}

export const NOTHING_AMBIENT: Ambient = { rewritten: new Set(), restyled: new Set() };

interface Run {
  count: number;
  tick: number;
  at: number;
  longestGap: number;
}

/** Counts the changes to each element that no gesture accounts for. */
export class Repeats {
  readonly #runs = new Map<Node, Run>();

  note(node: Node, tick: number): void {
    const run = this.#runs.get(node);
    if (run?.tick === tick) return;
    const [idle, at] = [idleMs(), performance.now()];
    const gap = run ? at - run.at : 0;
    const goesOn = run !== undefined && isGoing(run, at);
    if (!goesOn && idle < AMBIENT_AFTER_MS) return;
    // Late answers to several gestures are no run, however regular.
    const follows = run !== undefined && (goesOn || gap < idle);
    this.#runs.delete(node);
    this.#runs.set(node, { count: follows ? run.count + 1 : 1, tick, at, longestGap: follows ? Math.max(gap, run.longestGap) : 0 });
    if (this.#runs.size > MOST_AMBIENT) this.#runs.delete(this.#runs.keys().next().value as Node);
  }

  /** Those that are still at it. Anything can be put in the body, so it is never among them. */
  going(): Set<Node> {
    const now = performance.now();
    return new Set([...this.#runs].filter(([node, run]) => isGoing(run, now) && node.nodeName !== 'BODY').map(([node]) => node));
  }
}

const isGoing = (run: Run, now: number) => run.count >= AMBIENT_REPEATS && now - run.at < 2 * run.longestGap + AMBIENT_AFTER_MS;
