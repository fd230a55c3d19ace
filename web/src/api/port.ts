import { scopeOf } from './session/keys.js';
import type { Session } from './session/session.js';
import type * as T from './types/index.js';

export interface OpenPort {
  port: T.JourneyToolsPortWithSettlement;
  /** Gives the full name of a built-in tool, or of a journey's own. */
  toolName(tool: string, journeyId?: string): string;
}

export function openPort(session: Session, options: T.JourneyToolsOptions | undefined): OpenPort {
  const core = scopeOf(session, 'a port');
  const number = core.call<number>('createPort', options);
  return {
    port: {
      tools: () => core.call('portTools', number),
      call: (name, args) => core.call('portCall', number, name, args),
      whenSettled: (transitionId) => session.settlementOf(transitionId),
      settledAnswer: (transitionId) => core.call('settledAnswer', number, transitionId),
    },
    toolName: (tool, journeyId) => core.call('portToolName', number, tool, journeyId),
  };
}

/**
 * Presents a session to a model as a fixed list of tools.
 *
 * @example
 * const port = serveToAgent(session);
 * const answer = port.call('shop.do_action', { action: 'cart.pay' });
 */
export function serveToAgent(session: Session, options?: T.JourneyToolsOptions): T.JourneyToolsPortWithSettlement {
  return openPort(session, options).port;
}
