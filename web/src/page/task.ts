/** Runs a task after the current one and its microtasks. Unlike a timer, this is not slowed in a background tab. */
export function nextTask(task: () => void): void {
  if (typeof MessageChannel === 'undefined') {
    setTimeout(task); // Some test environments have a DOM and no channels.
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    task();
  };
  port2.postMessage(null);
}
