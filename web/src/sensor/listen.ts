import type { SensorEvent, SensorRoot } from '../types/sensor.js';
import { isNode, windowOf } from './dom.js';

const MOMENTS = ['click', 'keydown', 'change', 'input'];
const CAPTURE = { capture: true };

export interface Listeners {
  /** Replaces the set of event types that are passed on. */
  listen(moments: string[]): void;
  stop(): void;
}

/**
 * Passes on each event once, as early as it can be seen. On a real page that is at the window, where the
 * listeners stay for good so as to keep their place before the app's. The root's own listeners hear what
 * never gets there, such as events inside a closed shadow root.
 *
 * `heard` returns whether the event happened within the root.
 */
export function listenEarly(root: SensorRoot, heard: (event: SensorEvent) => boolean): Listeners {
  const view = isNode(root) ? windowOf(root) : undefined;
  const heardAtWindow = new WeakSet<SensorEvent>();
  let wanted: string[] = [];

  const atWindow = (event: SensorEvent) => {
    if (wanted.includes(event.type) && heard(event)) heardAtWindow.add(event);
  };
  const atRoot = (event: SensorEvent) => {
    if (!heardAtWindow.delete(event)) heard(event);
  };

  function listen(moments: string[]): void {
    for (const moment of wanted) if (!moments.includes(moment)) root.removeEventListener(moment, atRoot, CAPTURE);
    for (const moment of moments) if (!wanted.includes(moment)) root.addEventListener(moment, atRoot, CAPTURE);
    wanted = moments;
  }

  for (const moment of MOMENTS) view?.addEventListener(moment, atWindow, CAPTURE);
  return {
    listen,
    stop() {
      listen([]);
      for (const moment of MOMENTS) view?.removeEventListener(moment, atWindow, CAPTURE);
    },
  };
}
