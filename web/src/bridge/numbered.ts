const RUN = 64;

interface Run<Item> {
  key: number;
  count: number;
  items: (Item | undefined)[];
}

/**
 * Items by number, where the numbers rise and most items soon leave. A Map that is used so is copied again and again,
 * and each dead copy keeps the next alive until a full collection.
 */
export class NumberedTable<Item> {
  readonly #runs = new Map<number, Run<Item>>();
  /** The run that was last added to stays even when empty, since the next number is likely to be in it. */
  #latest: Run<Item> | undefined;

  get size(): number {
    return [...this.#runs.values()].reduce((sum, { count }) => sum + count, 0);
  }

  get(number: number): Item | undefined {
    return this.#runOf(number)?.items[number % RUN];
  }

  set(number: number, item: Item): void {
    const run = this.#runOf(number) ?? { key: Math.floor(number / RUN), count: 0, items: new Array(RUN) };
    if (run !== this.#latest) {
      if (this.#latest?.count === 0) this.#runs.delete(this.#latest.key);
      this.#runs.set(run.key, run);
      this.#latest = run;
    }
    if (run.items[number % RUN] === undefined) run.count++;
    run.items[number % RUN] = item;
  }

  /** Removes an item and returns it. */
  take(number: number): Item | undefined {
    const run = this.#runOf(number);
    const item = run?.items[number % RUN];
    if (!run || item === undefined) return undefined;
    run.items[number % RUN] = undefined;
    if (--run.count === 0 && run !== this.#latest) this.#runs.delete(run.key);
    return item;
  }

  clear(): void {
    this.#runs.clear();
    this.#latest = undefined;
  }

  #runOf(number: number): Run<Item> | undefined {
    const key = Math.floor(number / RUN);
    return this.#latest?.key === key ? this.#latest : this.#runs.get(key);
  }
}
