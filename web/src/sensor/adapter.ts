import type { Scope } from '../bridge/scope.js';
import { sensedFires } from '../bridge/sensed.js';
import { scope } from '../session/keys.js';
import type { AvailableEdge } from '../types/index.js';
import type { ControlDeclaration, RecordOnlyFire, SensorReport, SensorSession, SensorTimers, WatchOptions } from '../types/sensor.js';
import { windowOf } from './dom.js';

type Control = Pick<ControlDeclaration, 'value' | 'commits'>;

function readEdge({ affordanceId, binding, instances, expects, mustCiteOffer, offerRef }: AvailableEdge): object {
  const element = binding?.kind === 'element' ? binding : undefined;
  return {
    id: affordanceId,
    gesture: binding?.kind,
    actuation: element?.actuation,
    role: element?.locator?.role,
    name: element?.locator?.name,
    instances,
    offerId: mustCiteOffer && offerRef.offerId,
    takesValue: expects === undefined ? undefined : expects !== 'none',
  };
}

function timersOf(options: WatchOptions): SensorTimers | undefined {
  const timers = options.timers ?? windowOf(options.root);
  return timers?.setTimeout && timers.clearTimeout ? (timers as SensorTimers) : undefined;
}

/** The functions through which Go's watcher reaches the page and the session. */
export function createAdapter(session: SensorSession, options: WatchOptions, listen: (moments: string[]) => void): object {
  const { onReport } = options;
  const timers = timersOf(options);
  // A stand-in for a session has no receipts to keep.
  const own = (session as { [scope]?: Scope })[scope];
  let warned = false;
  return {
    listen,
    commits: ({ commits }: Control) => commits?.(),
    read: ({ value }: Control) => value?.(),
    after:
      timers &&
      ((ms: number, due: () => void) => {
        const timer = timers.setTimeout(() => due(), ms);
        return () => timers.clearTimeout(timer);
      }),
    report(report: SensorReport) {
      try {
        onReport?.(report);
      } catch (error) {
        if (!warned) console.warn('footfall: onReport threw. Reports go on, and later throws are not shown.', error);
        warned = true;
      }
    },
    edges: () => session.available().edges.map(readEdge),
    record(edge: string, fire: RecordOnlyFire, sensed: object) {
      sensedFires.set(fire, sensed);
      return session.fire(edge, fire);
    },
    runsOnce: (edge: string) => own?.call('runsOnce', edge),
    witness: (edge: string, instance?: string) => own?.call('witnessGesture', edge, instance),
    sync: (path: string) => void session.sync(path),
    serveHolds: (edge: string, { value }: Control) => value && session.declareHolds?.(edge, value),
  };
}
