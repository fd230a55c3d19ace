import { describerFor } from '../read/describe.js';
import type { Plan } from '../read/protocol.js';
import type { Subtree } from '../read/subtree.js';
import { type GestureSink, Gestures } from './gestures.js';
import type { SensorEvent, SensorRoot } from './shapes.js';
import { microtaskTurn, readPath } from './stand-in.js';

const ROOT_MOMENTS = ['click', 'keydown', 'change', 'input'];
const CAPTURE = { capture: true };
const NO_PLAN: Plan = { selectors: [], namedSelectors: [], roles: [], rows: [] };

export interface GestureSourceOptions {
  root: SensorRoot;
  trust?: ((event: SensorEvent) => unknown) | undefined;
}

/** The commands by which Go's watcher says what it wants to hear. */
export interface GestureSource {
  listen(moments: string[]): void;
  prepare(plan: Plan): void;
  nudge(): void;
  stop(): void;
}

/**
 * The root has a listener for each moment that is needed. On a real page, which has a subtree,
 * nearly every event has been heard before it gets there.
 */
export function createGestureSource(
  { root, trust = (event) => event.isTrusted === true }: GestureSourceOptions,
  subtree: Subtree | undefined,
  declarations: WeakMap<object, number> | undefined,
  watcher: Pick<GestureSink, 'gesture' | 'land' | 'fail' | 'late'>,
): GestureSource {
  let describe = describerFor(NO_PLAN);
  const gestures =
    subtree &&
    new Gestures(subtree, {
      ...watcher,
      describe: (target, pressed) => describe(target, subtree.root, declarations, pressed),
      trusts: (event) => Boolean(trust(event)),
    });

  const atRoot = (event: SensorEvent) => {
    if (gestures) return gestures.hear(event as Event);
    try {
      const path = readPath(event, root, declarations ?? new WeakMap());
      if (path.length > 0)
        watcher.gesture({ type: event.type, key: event.key, trusted: Boolean(trust(event)), turn: microtaskTurn(), path });
    } catch (thrown) {
      watcher.fail(thrown);
    }
  };

  let listening: string[] = [];
  return {
    listen(moments) {
      const wanted = moments.filter((moment) => ROOT_MOMENTS.includes(moment));
      for (const moment of listening) if (!wanted.includes(moment)) root.removeEventListener(moment, atRoot, CAPTURE);
      for (const moment of wanted) if (!listening.includes(moment)) root.addEventListener(moment, atRoot, CAPTURE);
      listening = wanted;
      if (gestures) gestures.wanted = moments;
    },
    prepare(plan) {
      if (gestures) describe = describerFor(plan);
    },
    nudge: () => gestures?.beforeChange(),
    stop() {
      for (const moment of listening.splice(0)) root.removeEventListener(moment, atRoot, CAPTURE);
      gestures?.stop();
    },
  };
}
