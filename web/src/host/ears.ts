import type { SensorEvent, WatchOptions } from '../api/types/sensor.js';
import { describerFor } from '../dom/read/describe.js';
import type { Plan } from '../dom/read/protocol.js';
import type { Territory } from '../dom/read/territory.js';
import { type GestureSink, Gestures } from '../dom/sense/gestures.js';
import { microtaskTurn, readPath } from '../dom/sense/stand-in.js';

const ROOT_MOMENTS = ['click', 'keydown', 'change', 'input'];
const CAPTURE = { capture: true };
const NO_PLAN: Plan = { selectors: [], namedSelectors: [], roles: [], rows: [] };

/** The commands by which Go's watcher says what it wants to hear. */
export interface Ears {
  listen(moments: string[]): void;
  prepare(plan: Plan): void;
  nudge(): void;
}

/**
 * The root has a listener for each moment that is needed. On a real page, which has a territory,
 * nearly every event has been heard before it gets there.
 */
export function createEars(
  { root, trust = (event) => event.isTrusted === true }: WatchOptions,
  territory: Territory | undefined,
  declarations: WeakMap<object, number>,
  watcher: Pick<GestureSink, 'gesture' | 'land' | 'fail'>,
): Ears {
  let describe = describerFor(NO_PLAN);
  const gestures =
    territory &&
    new Gestures(territory, {
      ...watcher,
      describe: (target, pressed) => describe(target, territory.root, declarations, pressed),
      trusts: (event) => Boolean(trust(event)),
    });

  const atRoot = (event: SensorEvent) => {
    if (gestures) return gestures.hear(event as Event);
    try {
      const path = readPath(event, root, declarations);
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
  };
}
