/**
 * The key of a session's Go half. A private field could not be read through a reactive proxy.
 * It is registered, so that the script tag's inspector, which is bundled apart, has the same one.
 */
export const scope = Symbol.for('footfall.scope');

/** Holds a map's closures in the options of its session, for which Go has stricter defaults. */
export const fromMap = Symbol('fromMap');

/** The key, in the options of such a session, of the store that its tabs share. */
export const shared = Symbol('shared');
