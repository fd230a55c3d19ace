import { elementOf } from '../page/refs.js';
import type { Session } from '../session/session.js';
import type { Inspector, InspectorOptions } from '../types/inspector.js';
import { inspectWith } from './inspect.js';

export type { Inspector, InspectorOptions };

/**
 * Shows what an agent sees of a session, and what has happened in it.
 *
 * @example
 * const inspector = inspect(session);
 * inspector.stop();
 */
export function inspect(session: Session, options?: InspectorOptions): Inspector {
  return inspectWith(elementOf, session, options);
}
