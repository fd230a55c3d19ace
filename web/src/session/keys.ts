/** The key of a session's Go half. A private field could not be read through a reactive proxy. */
export const scope = Symbol('scope');
