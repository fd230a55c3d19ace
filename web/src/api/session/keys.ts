import type { Scope } from '../../bridge/scope.js';

/**
 * The key of a session's Go half. A private field could not be read through a reactive proxy.
 * It is registered, so that the script tag's inspector, which is bundled apart, has the same one.
 */
export const scope = Symbol.for('footfall.scope');

/** Gives the Go half of what should be a session. `caller` is named in the error. */
export function scopeOf(session: { readonly [scope]: Scope } | undefined, caller: string): Scope {
  const core = session?.[scope];
  if (!core) throw new TypeError(`footfall: ${caller} needs a session. Make one with graph.createSession().`);
  return core;
}

/** Holds a map's closures in the options of its session, for which Go has stricter defaults. */
export const fromMap = Symbol('fromMap');

/** The key, in the options of such a session, of the store that its tabs share. */
export const shared = Symbol('shared');

/** The key, in the inspector's options, of the host whose map it may change. It is registered, as `scope` is. */
export const mapHost = Symbol.for('footfall.mapHost');
