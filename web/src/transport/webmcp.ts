import type { Session } from '../api/session/session.js';
import { registerTools, type WebMCPOptions } from './model-context.js';

export type { WebMCPOptions };

/**
 * Offers a session's tools to the browser's own agent. It does nothing where WebMCP is absent.
 * Returns a function that withdraws them.
 *
 * @example
 * const withdraw = publishWebMCP(session);
 */
export function publishWebMCP(session: Session, options?: WebMCPOptions): () => void {
  return registerTools(session, options).withdraw;
}
