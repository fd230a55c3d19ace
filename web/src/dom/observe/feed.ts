import type { Stop } from '../events.js';
import type { Signal } from './facts.js';
import { type Signals, signalsOf } from './signals.js';

/** A document's signals on their way to one session. They wait until the call that joins the session to its page has returned. */
export class Feed {
  readonly #signals: Signals | undefined;
  readonly #send: (signal: Signal) => void;
  readonly #stop: Stop | undefined;
  #waiting: Signal[] | undefined = [];

  constructor({ defaultView: view }: Document, send: (signal: Signal) => void) {
    this.#send = send;
    this.#signals = view ? signalsOf(view) : undefined;
    this.#stop = this.#signals?.hear((signal) => (this.#waiting ? this.#waiting.push(signal) : send(signal)));
    queueMicrotask(() => this.open());
  }

  get departure(): number {
    return this.#signals?.departure ?? 0;
  }

  open(): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const signal of waiting) this.#send(signal);
  }

  flush(): void {
    this.#signals?.flush();
  }

  stop(): void {
    this.#waiting = undefined;
    this.#stop?.();
  }
}
