// The panel's stand-in for an agent: it fires, asks when it needs a yes, and fires again once it has an answer.

/** @import { InteractionSession } from '../src/index.js' */
/** @typedef {ReturnType<typeof agentOf>} Agent */

/**
 * @param {InteractionSession} session
 */
export function agentOf(session) {
  const port = session.asAgent();
  /**
   * The payload of each ask that this agent put. Another agent's asks are that agent's to follow up.
   * @type {Map<string, unknown>}
   */
  const waiting = new Map();

  /**
   * @param {string} action
   * @param {unknown} [payload]
   */
  function ask(action, payload) {
    waiting.set(session.confirmAsk(action, { input: payload }).askId, payload);
  }

  /**
   * @param {string} action
   * @param {unknown} [payload]
   */
  function attempt(action, payload) {
    const fired = port.fire(action, { payload });
    if (!fired.ok && fired.reason === 'APPROVAL_REQUIRED') ask(action, payload);
  }

  // It fires after a no as well, to show that the session enforces the answer, whatever an agent's manners.
  session.on('confirm', ({ kind, relayed, askId, affordanceId }) => {
    if (!waiting.has(askId) || relayed || (kind !== 'approved' && kind !== 'declined')) return;
    const payload = waiting.get(askId);
    waiting.delete(askId);
    queueMicrotask(() => port.fire(affordanceId, { payload, askId }));
  });

  return { attempt, ask };
}
