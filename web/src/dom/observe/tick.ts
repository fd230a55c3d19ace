// The order of what happens in a document. Gestures, signals and changes of the page take their
// ticks from one counter, so the core can tell which came first without comparing clocks.

let tick = 0;
let lastGesture = 0;
let flushing = false;
const hooks = new Set<() => void>();

/** Takes the next tick, after all that happened earlier has taken its own. The first is 1. */
export function nextTick(): number {
  if (!flushing) {
    flushing = true;
    try {
      for (const hook of hooks) hook();
    } finally {
      flushing = false;
    }
  }
  tick += 1;
  return tick;
}

/**
 * Runs `hook` before each tick is taken, so that a watcher which hears of things late can catch up.
 * The hook may take ticks itself. Returns the function that removes it.
 */
export function beforeTick(hook: () => void): () => void {
  hooks.add(hook);
  return () => hooks.delete(hook);
}

/** Notes a gesture, a person's or the driver's. */
export function noteGesture(): void {
  lastGesture = performance.now();
}

/** The time since the last gesture, or since the document began. */
export function idleMs(): number {
  return Math.round(performance.now() - lastGesture);
}
