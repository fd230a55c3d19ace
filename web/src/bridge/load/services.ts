// What Go's runtime asks of its host. At a module's top level, where apps build their graphs,
// workerd has no random numbers and no timers, and its clock stands at zero.

/** Go only seeds its hash tables from this, so nothing secret depends on the fallback. */
export function getRandomValues(bytes: Uint8Array<ArrayBuffer>): void {
  try {
    crypto.getRandomValues(bytes);
  } catch {
    for (const at of bytes.keys()) bytes[at] = Math.random() * 256;
  }
}

let stoppedAt = 0;

/** Go will not start while the time is zero, so a clock that has stopped there is nudged along. */
export function now(): number {
  const time = performance.now();
  if (time > 0) return time;
  stoppedAt += 0.001;
  return stoppedAt;
}

/** Go's own timers only tidy up its memory, so they can be missed, and must not keep Node running. */
export function setIdleTimeout(task: () => void, ms: number): unknown {
  try {
    const timer: number | { unref?(): void } = setTimeout(task, ms);
    if (typeof timer === 'object') timer.unref?.();
    return timer;
  } catch {
    return undefined;
  }
}
