/** Marks the options of a fetch, or a socket, as footfall's own, so that it is not taken for the app's. */
export const OWN = Symbol.for('footfall.own');

export const OWN_FETCH = { [OWN]: true } as RequestInit;
