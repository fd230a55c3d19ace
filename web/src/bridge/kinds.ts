// What sort of thing a value is, found without running the app's getters.

import { Class, Tag } from './protocol.js';

/** Says what was thrown, even if it cannot be turned into text. */
export function describe(thrown: unknown): string {
  try {
    return String(thrown);
  } catch {
    return 'an error that cannot be shown as text';
  }
}

export const isData = (value: unknown) =>
  value === null || (typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol');

export function classOf(value: unknown): Class {
  if (typeof value !== 'object') return typeof value === 'function' ? Class.Function : Class.Symbol;
  try {
    if (Array.isArray(value)) return Class.Array;
    const prototype = Object.getPrototypeOf(value);
    return prototype === Object.prototype || prototype === null ? Class.Plain : Class.Instance;
  } catch {
    return Class.Instance; // A revoked proxy.
  }
}

export const tagsByPrototype = new Map<unknown, Tag>([
  [Date.prototype, Tag.Date],
  [Map.prototype, Tag.Map],
  [Set.prototype, Tag.Set],
]);

// A test runner's structuredClone may build its copy in another realm, so copies are told apart by name.
export const tagsByName: Record<string, Tag> = {
  '[object Object]': Tag.Object,
  '[object Date]': Tag.Date,
  '[object Map]': Tag.Map,
  '[object Set]': Tag.Set,
};
