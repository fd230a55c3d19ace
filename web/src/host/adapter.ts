import type { AvailableEdge } from '../api/types/index.js';
import type { ControlDeclaration, RecordOnlyFire, SensorReport, SensorSession, SensorTimers, WatchOptions } from '../api/types/sensor.js';
import { sensedFires } from '../bridge/sensed.js';
import { afterEdit } from '../dom/read/turn.js';
import { windowOf } from '../dom/sense/stand-in.js';

type Control = Pick<ControlDeclaration, 'value' | 'commits'>;

/** Go reads its own session's edges directly, so this is for a stand-in. */
function readEdge({ affordanceId, binding, instances, expects, mustCiteOffer, offerRef }: AvailableEdge): object {
  return {
    id: affordanceId,
    binding,
    instances,
    offerId: mustCiteOffer && offerRef.offerId,
    takesValue: expects === undefined ? undefined : expects !== 'none',
  };
}

function timersOf(options: Partial<WatchOptions>): SensorTimers | undefined {
  const timers = options.timers ?? (options.root && windowOf(options.root));
  return timers?.setTimeout && timers.clearTimeout ? (timers as SensorTimers) : undefined;
}

/** The functions through which Go's watcher reaches the session and the app's declarations. */
export function createAdapter(session: SensorSession, options: Partial<WatchOptions>, onRealPage: boolean): object {
  const { onReport } = options;
  const timers = timersOf(options);
  let warned = false;
  return {
    commits: ({ commits }: Control) => commits?.(),
    read: ({ value }: Control) => value?.(),
    after:
      timers &&
      ((ms: number, due: () => void) => {
        const timer = timers.setTimeout(() => due(), ms);
        return () => timers.clearTimeout(timer);
      }),
    afterHandlers: afterEdit,
    report:
      onReport &&
      ((report: SensorReport) => {
        try {
          onReport(report);
        } catch (error) {
          if (!warned) console.warn('footfall: onReport threw. Reports go on, and later throws are not shown.', error);
          warned = true;
        }
      }),
    // Go then records by itself, which is quicker.
    unobserved: () => onRealPage && !onReport && !Object.hasOwn(session, 'fire'),
    edges: () => session.available().edges.map(readEdge),
    record(edge: string, fire: RecordOnlyFire, sensed: object) {
      sensedFires.set(fire, sensed);
      return session.fire(edge, fire);
    },
    sync: (path: string) => void session.sync(path),
    serveHolds: (edge: string, { value }: Control) => value && session.declareHolds?.(edge, value),
  };
}
