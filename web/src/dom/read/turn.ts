// Numbers the gestures on a real page. Microtasks run between the listeners of one event, so they cannot mark its end.

import { nextTask } from './task.js';
import { isElement, labelledBy } from './tree.js';

const OPENING = ['pointerdown', 'keydown', 'beforeinput'];

const turns = new WeakMap<Event, number>();
const seen = new Set<string>();
const waiting: (() => void)[] = [];
let turn = 0;
let outermost: Event | undefined;
/** The control to which a label is about to forward its click. */
let forwardedTo: { control: Element; from: Event } | undefined;
const forwarders = new WeakMap<Event, Event>();

function endTask(): void {
  outermost = forwardedTo = undefined;
  for (const task of waiting.splice(0)) task();
}

/** Runs a task once the app has handled the current event, and before the person's next input is. */
export function afterEvent(task: () => void): void {
  if (waiting.length === 0) nextTask(endTask);
  waiting.push(task);
}

/** As `afterEvent`, but for an edit, and sooner: once its last event has bubbled all the way up, if nothing stops it. */
export function afterEdit(task: () => void): void {
  const [field] = outermost?.composedPath() ?? [];
  const endsWithChange = isElement(field) && field.matches('select,input:is([type=checkbox],[type=radio])');
  const type = endsWithChange ? 'change' : (outermost?.type ?? '');
  const top = outermost?.composedPath().at(-1);
  let done = false;
  const finish = () => {
    top?.removeEventListener(type, finish);
    if (done) return;
    done = true;
    task();
  };
  if (type === 'change' || type === 'input') top?.addEventListener(type, finish);
  afterEvent(finish);
}

/** Returns the number of the gesture that an event belongs to. */
export function turnOf(event: Event): number {
  const known = turns.get(event);
  if (known) return known;
  const [target] = event.composedPath();
  const from = event.type === 'click' && forwardedTo?.control === target ? forwardedTo?.from : undefined;
  if (from) forwarders.set(event, from);
  else if (!outermost?.eventPhase) {
    if (OPENING.includes(event.type) || seen.has(event.type) || turn === 0) {
      endTask();
      seen.clear();
      turn++;
    }
    seen.add(event.type);
    outermost = event;
    afterEvent(() => {});
  }
  if (event.type === 'click' && isElement(target)) {
    const control = labelledBy(event);
    forwardedTo = control && control !== target ? { control, from: event } : undefined;
  }
  turns.set(event, turn);
  return turn;
}

/** Returns the click on a label that this one was forwarded from, if it was. */
export const forwarderOf = (event: Event) => forwarders.get(event);

/** Returns the number of the gesture that the app is handling now, or 0. */
export const currentTurn = () => (outermost ? turn : 0);
