import { fieldNumbers, rowBuilders, setField } from 'footfall:build';
import { copyRecord, type EdgeCopier, edgeCopier } from './copy.js';
import { CACHED_BIT, float, floatWords, lent, SMALL_BIT, Tag } from './protocol.js';
import type { Scope } from './scope.js';

/** `String.fromCharCode` takes its code units as arguments, and the stack holds only so many. */
const LONGEST_RUN = 8192;

type Fields = Record<string, unknown>;

/** Reads Go's messages straight from its memory. It runs no app code, so a message cannot change under it. */
export class Decoder {
  #words: Uint16Array = new Uint16Array();
  #at = 0;
  #scope: Scope | undefined;
  #frozen = false;
  readonly #strings: string[] = new Array(2 ** 13).fill('');
  readonly #rowBuilders: ReturnType<typeof rowBuilders.get>[] = new Array(2 ** 13).fill(undefined);
  readonly #fieldNumbers = new Uint16Array(2 ** 13);
  /** The containers that may come up again, and the number of the next one if it is such. */
  #shared: unknown[] = [];
  #sharedAs = -1;
  #latestLive: Fields | undefined;
  #recalled: Fields | undefined;
  /** The containers of an edge that is to be remembered, as against the app's own objects in it. */
  #made: Set<unknown> | undefined;

  begin(words: Uint16Array, address: number, scope: Scope): void {
    this.#words = words;
    this.#at = address >>> 1;
    this.#scope = scope;
  }

  /** Lets go of all that belongs to a scope, so that it can be collected. */
  end(): void {
    this.#scope = this.#latestLive = undefined;
    if (this.#shared.length > 0) this.#shared = [];
  }

  word(): number {
    return this.#words[this.#at++] as number;
  }

  /** Steps over the end of a list, if that comes next. */
  ended(): boolean {
    if (this.#words[this.#at] !== Tag.End) return false;
    this.#at++;
    return true;
  }

  /** Adds the values up to the end of a list. */
  list(items: unknown[]): unknown[] {
    while (!this.ended()) items.push(this.value());
    return items;
  }

  value(): unknown {
    const word = this.word();
    if (word >= CACHED_BIT) return this.#strings[word - CACHED_BIT];
    if (word >= SMALL_BIT) return word - SMALL_BIT;
    switch (word) {
      case Tag.Undefined:
        return undefined;
      case Tag.Null:
        return null;
      case Tag.False:
        return false;
      case Tag.True:
        return true;
      case Tag.Float:
        return this.#float();
      case Tag.String:
        return this.#string();
      case Tag.Row:
        return this.#close(this.#fields(this.#row()));
      case Tag.Numbered:
        return [this.value(), this.value()].join('#'); // A template would keep its pieces, for as long as the record.
      case Tag.Reoffer:
        return this.#reoffer();
      case Tag.Array:
        return this.#close(this.list(this.#open([])));
      case Tag.Object:
        return this.#close(this.#fields(this.#open({})));
      default:
        return this.#rare(word, this.#scope as Scope);
    }
  }

  #rare(tag: Tag, scope: Scope): unknown {
    switch (tag) {
      case Tag.Define: {
        const slot = this.word();
        const text = this.value() as string;
        this.#strings[slot] = text;
        this.#rowBuilders[slot] = rowBuilders.get(text);
        this.#fieldNumbers[slot] = fieldNumbers.get(text) ?? 0;
        return text;
      }
      case Tag.Live:
        return this.#live(scope);
      case Tag.Copy:
        return this.#fields(copyRecord(this.#latestLive as Fields));
      case Tag.Recall:
        return this.#recall(scope);
      case Tag.Remember:
        return this.#remember(scope);
      case Tag.Held:
        return scope.held.get(this.#count());
      case Tag.Lent:
        return lent[this.#count()];
      case Tag.Closure:
        return scope.closure(this.#count());
      case Tag.Promise:
        return scope.promise(this.#count());
      case Tag.Resolved:
        return Promise.resolve(this.value());
      case Tag.Private:
        return structuredClone(this.value());
      case Tag.Date:
        return this.#close(new Date(this.#float()));
      case Tag.BigInt:
        return BigInt(this.value() as string);
      case Tag.Map: {
        const map = this.#open(new Map());
        while (!this.ended()) map.set(this.value(), this.value());
        return this.#close(map);
      }
      case Tag.Set: {
        const set = this.#open(new Set());
        while (!this.ended()) set.add(this.value());
        return this.#close(set);
      }
      case Tag.Shared:
        this.#sharedAs = this.#count();
        return this.value();
      case Tag.Again:
        return this.#shared[this.#count()];
      case Tag.Frozen: {
        const outer = this.#frozen;
        this.#frozen = true;
        const value = this.value();
        this.#frozen = outer;
        return value;
      }
      default:
        throw new Error(`footfall: the core sent the unknown tag ${tag}.`);
    }
  }

  #live(scope: Scope): object {
    const number = this.#count();
    const fields = this.value() as Fields;
    const record = scope.records.get(number);
    this.#latestLive = fields;
    if (!record) scope.records.set(number, fields);
    else if (Object.isExtensible(record)) Object.assign(record, fields); // The app may have frozen its record.
    return record ?? fields;
  }

  #remember(scope: Scope): Fields {
    const slot = this.#count();
    this.#made = new Set();
    const object = this.value() as Fields;
    scope.copiers[slot] = edgeCopier(object, this.#made);
    this.#made = undefined;
    return object;
  }

  #recall(scope: Scope): Fields {
    const copy = scope.copiers[this.#count()] as EdgeCopier;
    this.#recalled = this.value() as Fields;
    return copy(this.#recalled);
  }

  #reoffer(): Fields {
    const copy = this.#scope?.copiers[this.#count()] as EdgeCopier;
    const offer = { ...this.#recalled };
    const edge = copy(offer);
    offer.offerId = `offer#${this.#count()}`;
    offer.actionId = edge.affordanceId;
    return edge;
  }

  #row(): Fields {
    const word = this.#words[this.#at] as number;
    const names = this.value() as string;
    const build = (word >= CACHED_BIT && this.#rowBuilders[word - CACHED_BIT]) || rowBuilders.get(names);
    if (!build) throw new Error('footfall: the core opened a row that the build did not find in its sources.');
    return build(this);
  }

  #fields(object: Fields): Fields {
    while (!this.ended()) {
      const word = this.#words[this.#at] as number;
      const field = word >= CACHED_BIT ? (this.#fieldNumbers[word - CACHED_BIT] as number) : 0;
      const key = this.value() as string;
      const value = this.value();
      if (setField(object, field, value)) continue;
      if (key === '__proto__') Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
      else object[key] = value;
    }
    return object;
  }

  #open<Container>(container: Container): Container {
    if (this.#sharedAs >= 0) {
      this.#shared[this.#sharedAs] = container;
      this.#sharedAs = -1;
    }
    return container;
  }

  #close<Container>(container: Container): Container {
    if (this.#frozen) return Object.freeze(container);
    this.#made?.add(container);
    return container;
  }

  #string(): string {
    const end = this.#count() + this.#at;
    let text = '';
    while (this.#at < end) {
      const run = this.#words.subarray(this.#at, Math.min(end, this.#at + LONGEST_RUN));
      text += Reflect.apply(String.fromCharCode, undefined, run);
      this.#at += run.length;
    }
    return text;
  }

  #float(): number {
    for (let i = 0; i < 4; i++) floatWords[i] = this.word();
    return float[0] as number;
  }

  #count(): number {
    return this.word() + this.word() * 0x10000;
  }
}
