// Whose doing an event is, where `isTrusted` does not tell.

/** `touching` is set while the driver is sending events, and `target` while it moves on one element. */
export const driver: { touching: boolean; target?: Element | undefined } = { touching: false };

/** The fields whose latest edit was no person's, though the browser will vouch for its `change`. */
export const scripted = new WeakSet<EventTarget>();

/** The fields that a person has typed in since they came to them. */
export const typedIn = new WeakSet<EventTarget>();

/** The driver is about to take the focus from a field, so whatever that sets off is not the person's. */
export function disown(field: EventTarget): void {
  typedIn.delete(field);
  scripted.add(field);
}
