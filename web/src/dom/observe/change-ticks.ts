import { parentOf } from '../read/tree.js';

/** Knows when each element was last inserted, rewritten or revealed. */
export class ChangeTicks {
  readonly #arrived = new WeakMap<Node, number>();
  readonly #rewritten = new WeakMap<Node, number>();

  /** Notes that an element was inserted or revealed, with all that is in it. */
  arrived(element: Node, tick: number): void {
    this.#arrived.set(element, Math.max(tick, this.#arrived.get(element) ?? 0));
  }

  /** Notes new text in a node, which is new text in all that is around it. */
  rewritten(node: Node | null, tick: number): void {
    for (let at = node; at && (this.#rewritten.get(at) ?? 0) < tick; at = parentOf(at)) this.#rewritten.set(at, tick);
  }

  of(element: Element): number {
    let tick = this.#rewritten.get(element) ?? 0;
    for (let at: Node | null = element; at; at = parentOf(at)) tick = Math.max(tick, this.#arrived.get(at) ?? 0);
    return tick;
  }
}
