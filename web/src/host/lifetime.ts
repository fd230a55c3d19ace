/** What a start has set up, to be taken down last first. */
export class Lifetime {
  ended = false;
  readonly #cleanups: (() => unknown)[] = [];

  add(...cleanups: (() => unknown)[]): void {
    this.#cleanups.push(...cleanups);
  }

  readonly end = (): void => {
    this.ended = true;
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
  };
}
