import { startWired } from './sessions.mjs';

/** Stands in for sessionStorage. A test may set `quota`, in characters, and `blocked`. */
export class MemoryStore {
  items = new Map();
  quota = Number.POSITIVE_INFINITY;
  blocked = false;

  get length() {
    return this.items.size;
  }

  get text() {
    return [...this.items.values()].join('');
  }

  key(at) {
    return [...this.items.keys()][at];
  }

  getItem(key) {
    if (this.blocked) throw new DOMException('Access is denied', 'SecurityError');
    return this.items.get(key) ?? null;
  }

  setItem(key, text) {
    const replaced = this.getItem(key) ?? '';
    if (this.text.length - replaced.length + text.length > this.quota) throw new DOMException('No room', 'QuotaExceededError');
    this.items.set(key, text);
  }

  removeItem(key) {
    this.items.delete(key);
  }
}

export const nextTask = () => new Promise(setImmediate);

/** A browser tab. Each `load` starts a new session on its one store, as `startWired` does. */
export function newTab(actions, options, store = new MemoryStore()) {
  async function load(more) {
    await nextTask();
    const started = startWired(actions, { persist: { key: 'app', store }, ...options, ...more });
    await nextTask();
    return started;
  }
  return { store, load };
}

/** Returns what a model is told when it asks after an id. */
export const didItWork = (port, transitionId) => port.call('app.did_it_work', { transitionId });

/** Asks about a fire of an action, and returns the id of the person's answer. */
export function answered(session, answer, action, input) {
  const { askId } = session.confirmAsk(action, { input });
  session[answer](askId, { by: 'Ada' });
  return askId;
}
