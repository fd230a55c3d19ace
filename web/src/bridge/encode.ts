import { MAX_DEPTH } from '../generated/rules.js';
import { classOf, describe, isData, tagsByName, tagsByPrototype } from './kinds.js';
import { Class, float, floatWords, lent, MAX_WORDS, SMALL_BIT, Tag } from './protocol.js';

const FIRST_WORDS = 1024;
const LARGEST_KEPT = 2 ** 16;
/** Up to this many objects, searching the ones already written is quicker than indexing them. */
const LARGEST_SCANNED = 24;

const SHORTEST_UTF8 = 128;
const LONE_SURROGATE = /\p{Surrogate}/u;
let textEncoder: TextEncoder | undefined;

const TOO_LARGE = 'the data is larger than 32 MB';
const TOO_DEEP = `the data is nested more than ${MAX_DEPTH} deep`;

class PastLimit extends Error {}

/** Writes one message for Go. Reading the app's objects can start another call, so each call in progress has its own. */
export class Encoder {
  words = new Uint16Array(FIRST_WORDS);
  length = 0;
  /** Where the objects of the value being written start in `lent`, and an index of them once they are many. */
  #first = 0;
  #index: Map<unknown, number> | undefined;
  #private = false;

  begin(): void {
    if (this.words.length > LARGEST_KEPT) this.words = new Uint16Array(FIRST_WORDS);
    this.length = 0;
    this.#count(lent.length);
  }

  word(word: number): void {
    if (this.length === this.words.length) this.#grow(1);
    this.words[this.length++] = word;
  }

  /** Writes plain data in full, and lends whatever else is in it. Runs none of the app's getters. */
  view(value: unknown): void {
    this.#whole(value, false);
  }

  /** Writes a view of each field of an options object, which has no identity worth keeping. */
  options(value: unknown): void {
    if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) {
      this.view(value);
      return;
    }
    this.#first = lent.length;
    this.#private = false;
    this.word(Tag.Options);
    for (const key in value) {
      this.#string(key);
      this.#value((value as Record<string, unknown>)[key], 1);
    }
    this.word(Tag.End);
    this.#index = undefined;
  }

  /** Writes a primitive, or lends an object. */
  reference(value: unknown): void {
    if (typeof value === 'object' && value !== null) this.#lend(value);
    else this.#value(value, 0);
  }

  /** As `reference`, but quicker for a long text, such as a page from storage. */
  answer(value: unknown): void {
    if (typeof value !== 'string' || value.length < SHORTEST_UTF8 || value.length > MAX_WORDS / 2 || !this.#utf8(value)) {
      this.reference(value);
    }
  }

  /** Writes a structured clone, or why there can be none. */
  clone(value: unknown): void {
    this.#copy(() => structuredClone(value));
  }

  /** As `clone`, for the own entries of an object. */
  cloneEntries(value: unknown): void {
    if (typeof value !== 'object' || value === null || classOf(value) === Class.Array) this.reference(value);
    else {
      this.#copy(() => {
        const entries = { ...value };
        return Object.values(entries).every(isData) ? entries : structuredClone(entries);
      });
    }
  }

  /** Writes data that the app cannot reach. */
  private(value: unknown): void {
    this.word(Tag.Private);
    this.#whole(value, true);
  }

  /** Opens an array or object whose contents the caller writes. */
  open(tag: Tag.Array | Tag.Object, container: unknown): void {
    lent.push(container);
    this.word(tag);
  }

  #copy(make: () => unknown): void {
    let copy: unknown;
    try {
      copy = make();
    } catch (thrown) {
      this.#unreadable(describe(thrown));
      return;
    }
    this.private(copy);
  }

  #whole(value: unknown, isPrivate: boolean): void {
    this.#first = lent.length;
    this.#private = isPrivate;
    this.#value(value, 0);
    this.#index = undefined;
  }

  #value(value: unknown, depth: number): void {
    switch (typeof value) {
      case 'string':
        if (this.length + value.length <= MAX_WORDS) this.#string(value);
        else this.#pastLimit(new PastLimit(TOO_LARGE), depth);
        break;
      case 'number':
        if ((value & (SMALL_BIT - 1)) === value && !Object.is(value, -0)) this.word(SMALL_BIT | value);
        else this.#float(Tag.Float, value);
        break;
      case 'boolean':
        this.word(value ? Tag.True : Tag.False);
        break;
      case 'undefined':
        this.word(Tag.Undefined);
        break;
      case 'bigint':
        this.word(Tag.BigInt);
        this.#string(String(value));
        break;
      default:
        if (value === null) this.word(Tag.Null);
        else if (typeof value === 'object') this.#object(value, depth);
        else this.#lend(value);
    }
  }

  #object(value: object, depth: number): void {
    const earlier = this.#index ? (this.#index.get(value) ?? -1) : lent.indexOf(value, this.#first);
    if (earlier >= 0 && lent[earlier] === value) {
      this.word(Tag.Again);
      this.#count(earlier);
      return;
    }
    const length = this.length;
    const objects = lent.length;
    let limit: PastLimit | undefined;
    try {
      if (this.#inline(value, depth)) return;
    } catch (thrown) {
      if (thrown instanceof PastLimit) limit = thrown; // Anything else came from a proxy, which is lent instead.
    }
    this.length = length;
    lent.length = objects;
    if (limit) this.#pastLimit(limit, depth);
    else this.#lend(value);
  }

  /** Gives up on a whole argument or one of its fields, so that the other fields still arrive. */
  #pastLimit(limit: PastLimit, depth: number): void {
    if (depth > 1) throw limit;
    this.#unreadable(limit.message);
  }

  /** Writes an object's contents, and returns whether they are all there is to it. */
  #inline(value: object, depth: number): boolean {
    const tag = this.#tagOf(value);
    if (tag === undefined) return false;
    if (tag === Tag.Date) {
      this.#float(Tag.Date, (value as Date).getTime());
      return true;
    }
    if (depth > MAX_DEPTH) throw new PastLimit(TOO_DEEP);
    this.#meet(value);
    this.word(tag);
    if (!(tag === Tag.Object ? this.#fields(value, depth + 1) : this.#items(tag, value, depth + 1))) return false;
    this.word(Tag.End);
    return true;
  }

  #tagOf(value: object): Tag | undefined {
    if (Array.isArray(value)) return Tag.Array;
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null) return Tag.Object;
    return this.#private ? tagsByName[Object.prototype.toString.call(value)] : tagsByPrototype.get(prototype);
  }

  #fields(value: object, depth: number): boolean {
    for (const key of Object.keys(value)) {
      const field = Object.getOwnPropertyDescriptor(value, key);
      if (!field || field.get) return false;
      if (this.length + key.length > MAX_WORDS) throw new PastLimit(TOO_LARGE);
      this.#string(key);
      this.#value(field.value, depth);
    }
    return true;
  }

  #items(tag: Tag, value: object, depth: number): boolean {
    if (tag === Tag.Array) {
      const { length } = value as unknown[];
      if (length > MAX_WORDS) throw new PastLimit(TOO_LARGE);
      const keys = Object.keys(value);
      const regular = keys.length === length && (length === 0 || keys[length - 1] === String(length - 1));
      if (!regular) return false;
    }
    for (const item of value as Iterable<unknown>) {
      if (this.length > MAX_WORDS) throw new PastLimit(TOO_LARGE);
      if (tag === Tag.Map) for (const half of item as unknown[]) this.#value(half, depth);
      else this.#value(item, depth);
    }
    return true;
  }

  #meet(value: unknown): void {
    lent.push(value);
    if (this.#index) this.#index.set(value, lent.length - 1);
    else if (lent.length - this.#first > LARGEST_SCANNED) {
      this.#index = new Map(lent.slice(this.#first).map((met, at) => [met, this.#first + at]));
    }
  }

  #lend(value: unknown): void {
    lent.push(value);
    this.#index?.set(value, lent.length - 1);
    this.word(Tag.Lent);
    this.word(classOf(value));
  }

  #unreadable(why: string): void {
    this.word(Tag.Unreadable);
    this.#string(why.slice(0, 500));
  }

  #string(text: string): void {
    this.word(Tag.String);
    this.#count(text.length);
    if (this.length + text.length > this.words.length) this.#grow(text.length);
    const { words, length } = this;
    for (let i = 0; i < text.length; i++) words[length + i] = text.charCodeAt(i);
    this.length += text.length;
  }

  /** Writes nothing if the text has half a surrogate pair, or would be longer this way. */
  #utf8(text: string): boolean {
    if (this.length + 3 + text.length > this.words.length) this.#grow(3 + text.length);
    const bytes = new Uint8Array(this.words.buffer, 2 * (this.length + 3));
    textEncoder ??= new TextEncoder();
    const { read, written } = textEncoder.encodeInto(text, bytes);
    if (read < text.length || (written > read && LONE_SURROGATE.test(text))) return false;
    this.word(Tag.Utf8);
    this.#count(written);
    this.length += (written + 1) >>> 1;
    return true;
  }

  #float(tag: Tag, number: number): void {
    this.word(tag);
    float[0] = number;
    for (let i = 0; i < 4; i++) this.word(floatWords[i] as number);
  }

  #count(count: number): void {
    this.word(count & 0xffff);
    this.word(count >>> 16);
  }

  #grow(more: number): void {
    const words = new Uint16Array(Math.max(2 * this.words.length, this.length + more));
    words.set(this.words);
    this.words = words;
  }
}
