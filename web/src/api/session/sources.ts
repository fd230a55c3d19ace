import { describe } from '../../bridge/kinds.js';
import type { LiveBindingPort, LiveSource } from '../types/data.js';
import { scope } from './keys.js';
import type { Session } from './session.js';

const detachers = new WeakMap<object, () => void>();

/** Attaches a graph's live sources to a new session. If one fails, the earlier ones are detached. */
export function attachSources<Created extends Pick<Session, typeof scope | 'warn'> & LiveBindingPort>(
  session: Created,
  sources: LiveSource[],
): Created {
  if (sources.length === 0) return session;
  const warn = (message: string) => session.warn(message);
  const attached: (() => void)[] = [];
  const detach = session[scope].own(() => {
    for (const detachOne of attached) {
      try {
        detachOne();
      } catch (error) {
        warn(`footfall: a live source threw as it was detached: ${describe(error)}`);
      }
    }
  });
  detachers.set(session[scope], detach);
  try {
    for (const source of sources) attached.push(source.attach(session, warn));
  } catch (error) {
    detach();
    throw error;
  }
  return session;
}

export const detachSources = (session: Pick<Session, typeof scope>) => detachers.get(session[scope])?.();
