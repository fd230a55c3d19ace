// What JavaScript does for Go.

import type { Encoder } from './encode.js';
import { Order, Tag } from './protocol.js';
import type { Scope } from './scope.js';

type Callback = (...args: unknown[]) => unknown;

// Fake timers may replace queueMicrotask, but not a promise's own queue.
const nextMicrotask = Promise.resolve();

/** The one frozen description of each schema object. */
const descriptions = new WeakMap<object, unknown>();

/** Carries out an order that needs no answer. None of these runs app code. */
export function obey(scope: Scope, order: Order, args: unknown[]): void {
  const id = args[0] as number;
  switch (order) {
    case Order.hold:
      scope.held.set(id, args[1]);
      break;
    case Order.defer:
      nextMicrotask.then(args[0] as Callback);
      break;
    case Order.setTimer:
      setTimer(scope, id, args[1] as Callback, args[2] as number);
      break;
    case Order.watchPage:
      watchDocument(scope, id, args[1] as Callback);
      break;
    case Order.cancel:
      scope.cancellers.get(id)?.();
      scope.cancellers.delete(id);
      break;
    case Order.resolve:
      scope.resolvers.take(id)?.(args[1]);
      break;
    case Order.forgetRecord:
      scope.records.take(id);
      break;
    case Order.updateRecord: // Reading it has done that.
  }
}

function setTimer(scope: Scope, id: number, due: Callback, ms: number): void {
  const timer = setTimeout(() => {
    scope.cancellers.delete(id);
    due();
  }, ms);
  scope.cancellers.set(id, () => clearTimeout(timer));
}

function watchDocument(scope: Scope, id: number, changed: Callback): void {
  if (typeof document === 'undefined' || typeof MutationObserver === 'undefined') return;
  const observer = new MutationObserver(() => changed());
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  scope.cancellers.set(id, () => observer.disconnect());
}

/** Finds the answer to a question. This is where app code runs, and it may throw or call back in. */
export function findAnswer(scope: Scope, question: Order, args: unknown[]): unknown {
  const subject = args[0] as object;
  switch (question) {
    case Order.now: {
      const { now } = scope.surroundings;
      return now ? now() : Date.now();
    }
    case Order.warn: {
      const { onWarn } = scope.surroundings;
      return onWarn ? onWarn(args[0] as string) : console.warn(args[0]);
    }
    case Order.await:
      return passOn(subject, args[1] as Callback);
    case Order.get:
      return (subject as Record<string, unknown>)[args[1] as string];
    case Order.owns:
      return Object.hasOwn(subject, args[1] as string);
    case Order.peek:
      return peek(subject, args[1] as number);
    case Order.call:
      return Reflect.apply(subject as Callback, args[1], args[2] as unknown[]);
    case Order.contents:
      return contents(subject);
    case Order.remember:
      if (!descriptions.has(subject)) descriptions.set(subject, args[1]);
      return descriptions.get(subject);
    case Order.text:
      return String(subject);
    case Order.match:
      return new RegExp(args[0] as string, 'u').test(args[1] as string);
    default:
      return subject;
  }
}

/** Writes what `findAnswer` gave. Objects cross by reference, except where the question is about their contents. */
export function writeAnswer(out: Encoder, question: Order, answer: unknown): void {
  if (question === Order.clone) out.clone(answer);
  else if (question === Order.contents) out.private(answer);
  else if (question === Order.peek) writeEntries(out, answer as Entries);
  else out.answer(answer);
}

/** As in a promise chain that ends with `catch`, a failure comes a turn later than a success would. */
function passOn(result: unknown, then: Callback): void {
  new Promise((resolve) => resolve(result)).then(
    (value) => then(true, value),
    (thrown) => nextMicrotask.then(() => then(false, thrown)),
  );
}

interface Entries {
  subject: object;
  /** Undefined for an array. */
  keys?: string[];
  items: unknown[];
  total: number;
}

function peek(subject: object, limit: number): Entries {
  if (Array.isArray(subject)) {
    return { subject, items: Array.from({ length: Math.min(subject.length, limit) }, (_, at) => subject[at]), total: subject.length };
  }
  const all = Object.keys(subject);
  const keys = all.slice(0, limit);
  return { subject, keys, items: keys.map((key) => (subject as Record<string, unknown>)[key]), total: all.length };
}

function writeEntries(out: Encoder, { subject, keys, items, total }: Entries): void {
  out.open(Tag.Array, undefined);
  out.open(keys ? Tag.Object : Tag.Array, subject);
  items.forEach((item, at) => {
    if (keys) out.reference(keys[at]);
    out.reference(item);
  });
  out.word(Tag.End);
  out.reference(total);
  out.word(Tag.End);
}

/** Returns a kind and the data by which things of that kind are compared. */
function contents(subject: object): [string, unknown] {
  const kind = Object.prototype.toString.call(subject).slice('[object '.length, -1);
  switch (kind) {
    case 'RegExp':
      return [kind, String(subject)];
    case 'Error':
      return [kind, [(subject as Error).name, (subject as Error).message]];
    case 'ArrayBuffer':
      return [kind, [...new Uint8Array(subject as ArrayBuffer)]];
    default:
      return ['', Array.isArray(subject) ? [...subject] : { ...subject }];
  }
}
