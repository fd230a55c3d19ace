/** Holds each function once for a topic, however often it subscribes. Only JavaScript can tell two functions apart. */
export class Subscriptions {
  readonly #topics = new Map<unknown, Map<unknown, () => void>>();

  /** Calls `subscribe` unless the listener is held already, and returns a function that lets it go. */
  add(topic: unknown, listener: unknown, subscribe: () => () => void): () => void {
    const listeners = this.#topics.get(topic) ?? new Map<unknown, () => void>();
    this.#topics.set(topic, listeners);
    const existing = listeners.get(listener);
    if (existing) return existing;
    const unsubscribe = subscribe();
    const off = () => {
      if (listeners.get(listener) === off) listeners.delete(listener);
      unsubscribe();
    };
    listeners.set(listener, off);
    return off;
  }
}
