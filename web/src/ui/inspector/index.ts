import type { Session } from '../../api/session/session.js';
import type { Inspector, InspectorOptions } from '../../api/types/inspector.js';
import { elementOf } from '../../dom/read/refs.js';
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
