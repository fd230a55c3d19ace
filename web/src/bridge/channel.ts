import { Decoder } from './decode.js';
import { Encoder } from './encode.js';
import { GraphValidationError } from './errors.js';
import { findAnswer, obey, writeAnswer } from './orders.js';
import { lent, Order, Tag } from './protocol.js';
import type { Operation, Scope } from './scope.js';

/** Running out of stack inside Go cannot be recovered from, so endless re-entry is stopped well before. */
const DEEPEST_REENTRY = 100;
/** Copying this few words one by one is quicker than making a view of them. */
const LARGEST_LOOPED = 128;

const errorClasses: Record<string, new (message: string) => Error> = { Error, TypeError, GraphValidationError };

export interface GoExports {
  mem: WebAssembly.Memory;
  footfallCall(operation: number, scope: number, words: number): number;
  footfallReserve(words: number): number;
}

/** Carries calls into one WebAssembly instance, and answers what it asks on the way. */
export class Channel {
  #go!: GoExports;
  #inbox = 0;
  #inboxWords = 0;
  #memory = new Uint16Array();
  readonly #decoder = new Decoder();
  /** The scope of each call in progress, innermost last, and an encoder for each depth reached so far. */
  readonly #calls: Scope[] = [];
  readonly #encoders: Encoder[] = [];

  connect(go: GoExports, inbox: number, inboxWords: number): void {
    this.#go = go;
    this.#inbox = inbox;
    this.#inboxWords = inboxWords;
  }

  /** Makes the function for one operation. `modes` has a letter for each argument, as in Go's list of operations. */
  bind(operation: number, modes: string): Operation {
    return (scope, ...args) => this.#call(operation, modes, scope, args);
  }

  #call(operation: number, modes: string, scope: Scope, args: unknown[]): unknown {
    const depth = this.#calls.length;
    if (depth === DEEPEST_REENTRY) {
      throw new RangeError(`footfall: calls are nested ${depth} deep. Look for a listener or handler that sets itself off again.`);
    }
    const out = this.#encoders[depth] ?? this.#addEncoder();
    const lentBefore = lent.length;
    this.#calls.push(scope);
    try {
      out.begin();
      for (let i = 0; i < args.length; i++) {
        const mode = modes[Math.min(i, modes.length - 1)];
        if (mode === 'v') out.view(args[i]);
        else if (mode === 'o') out.options(args[i]);
        else if (mode === 'c') out.cloneEntries(args[i]);
        else out.reference(args[i]);
      }
      const words = this.#send(out);
      return this.#readReply(this.#go.footfallCall(operation, scope.id, words), scope);
    } finally {
      this.#calls.pop();
      while (lent.length > lentBefore) lent.pop();
    }
  }

  #addEncoder(): Encoder {
    const encoder = new Encoder();
    this.#encoders.push(encoder);
    return encoder;
  }

  #readReply(address: number, scope: Scope): unknown {
    const order = this.#obeyOrders(address, scope);
    const [result, released] = this.#lastArguments();
    if (released) for (const slot of released as number[]) scope.held.take(slot);
    if (order === Order.return) return result;
    const [className, thrown] = result as [string, string];
    const ErrorClass = errorClasses[className];
    throw ErrorClass ? new ErrorClass(thrown) : thrown;
  }

  /** The time, unless the app has its own clock. That is app code, so Go has to ask for it. */
  readonly now = (): number => (this.#calls[this.#calls.length - 1]?.surroundings.now ? Number.NaN : Date.now());

  /** Answers a question. It must not throw: that would unwind Go's stack behind its back. */
  readonly ask = (address: number): number => {
    const depth = this.#calls.length - 1;
    const scope = this.#calls[depth] as Scope;
    const out = this.#encoders[depth] as Encoder;
    try {
      const question = this.#obeyOrders(address, scope);
      const answer = findAnswer(scope, question, this.#lastArguments());
      out.begin();
      writeAnswer(out, question, answer);
    } catch (thrown) {
      out.begin();
      out.word(Tag.Undefined);
      out.reference(thrown);
    }
    return this.#send(out);
  };

  /** Carries out the orders at the head of a message, and returns the question or reply that ends it. */
  #obeyOrders(address: number, scope: Scope): Order {
    const decoder = this.#decoder;
    decoder.begin(this.#words(), address, scope);
    for (;;) {
      const order: Order = decoder.word();
      if (order >= Order.now) return order;
      obey(scope, order, decoder.list([]));
    }
  }

  #lastArguments(): unknown[] {
    const args = this.#decoder.list([]);
    this.#decoder.end();
    return args;
  }

  /** Puts a message where Go will look for it, and returns its length. */
  #send(out: Encoder): number {
    out.word(Tag.End);
    const { words, length } = out;
    const start = (length > this.#inboxWords ? this.#go.footfallReserve(length) : this.#inbox) >>> 1;
    const memory = this.#words();
    if (length > LARGEST_LOOPED) memory.set(words.subarray(0, length), start);
    else for (let i = 0; i < length; i++) memory[start + i] = words[i] as number;
    return length;
  }

  /** Growing the memory empties every earlier view of it. */
  #words(): Uint16Array {
    if (this.#memory.length === 0) this.#memory = new Uint16Array(this.#go.mem.buffer);
    return this.#memory;
  }
}
