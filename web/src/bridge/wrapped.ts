/** What Go needs to know of each contextful handler. */
export const wrappedHandlers = new WeakMap<object, object>();

export const unwrap = (handler: object) => wrappedHandlers.get(handler);
