/** In Node, an open port keeps the process alive unless it is told not to. */
type Port = MessagePort & { ref?(): void; unref?(): void };
type Scheduling = { scheduler?: { postTask(task: () => void, options: object): unknown } };

const tasks: (() => void)[] = [];
let channel: { port1: Port; port2: Port } | undefined;

/** Runs a task after the current one and its microtasks. Unlike a timer, this is not slowed in a background tab. */
export function nextTask(task: () => void): void {
  if (typeof MessageChannel === 'undefined') {
    setTimeout(task); // Some test environments have a DOM and no channels.
    return;
  }
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => {
      if (tasks.length === 1) channel?.port1.unref?.();
      tasks.shift()?.();
    };
  }
  tasks.push(task);
  channel.port1.ref?.();
  channel.port2.postMessage(null);
}

/** As `nextTask`, but ahead of any timer that has come due meanwhile. */
export function beforeTimers(task: () => void): void {
  const { scheduler } = globalThis as Scheduling;
  if (scheduler) scheduler.postTask(task, { priority: 'user-blocking' });
  else nextTask(task); // Safari has no priorities.
}

/** Runs a task once the page has none of its own waiting. A framework may draw a view in many short ones, and show nothing until the last. */
export function whenDrained(task: () => void): void {
  const { scheduler } = globalThis as Scheduling;
  if (scheduler) scheduler.postTask(task, { priority: 'background' });
  else task(); // Safari cannot tell.
}
