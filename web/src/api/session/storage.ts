// What the core needs from JavaScript in order to store a session.

import type { InteractionSessionOptions, PersistOptions, SessionStore } from '../types/data.js';
import { shared } from './keys.js';

/** Texts by name, for all the tabs of an origin. `once.SharedStore` in the core has the contract. */
export interface SharedStore {
  read(): Record<string, string>;
  write(name: string, text: string): void;
  exclusively(decide: () => void): Promise<void>;
  erase(): void;
}

const BUILT_IN = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError } as Record<string, typeof Error>;

/** Stands in for a thrown error, of which only the class was stored. */
function errorOfClass(name: string): Error {
  const error = Object.hasOwn(BUILT_IN, name) ? new (BUILT_IN[name] as typeof Error)() : new Error();
  return Object.assign(error, { name, stack: name });
}

/** Merely naming `sessionStorage` throws where it is blocked, so that is left until each use. */
export function placeOf(
  persist: InteractionSessionOptions['persist'],
): { key: string; store: () => SessionStore; own: boolean } | undefined {
  if (!persist) return undefined;
  const { key, store } = (typeof persist === 'string' ? { key: persist } : persist) as PersistOptions;
  const methods = ['getItem', 'setItem', 'removeItem'] as const;
  if (typeof key !== 'string' || !key || (store !== undefined && methods.some((name) => typeof store?.[name] !== 'function'))) {
    throw new TypeError(
      'footfall: the option "persist" must be a key, or {key, store} where the store has getItem, setItem and removeItem.',
    );
  }
  return { key, store: () => store ?? sessionStorage, own: store !== undefined };
}

export function wasRevisited(): boolean {
  const [load] = (globalThis.performance?.getEntriesByType?.('navigation') ?? []) as PerformanceNavigationTiming[];
  return load?.type === 'reload' || load?.type === 'back_forward';
}

export function storageFor(options: InteractionSessionOptions | undefined): object {
  const place = placeOf(options?.persist);
  if (!place) return options?.resume ? { errorOfClass, revisited: wasRevisited() } : {};
  const { key, store, own } = place;
  const withTabs = (options as { [shared]?: SharedStore })[shared];
  return {
    ...(withTabs && { shared: withTabs, seed: crypto.getRandomValues(new Uint32Array(4)).join() }),
    errorOfClass,
    revisited: (options?.persist as PersistOptions | undefined)?.revisited ?? wasRevisited(),
    key,
    inTab: !own,
    get: (name: string) => store().getItem(name),
    set: (name: string, text: string) => void store().setItem(name, text),
    remove: (name: string) => void store().removeItem(name),
    flush: own && store().flush ? () => store().flush?.() : undefined,
  };
}
