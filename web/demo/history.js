// The session's records, refusals and approvals as one live list, in plain words.
import { h } from './dom.js';

/** @import { FireSettlement, GapRecord, InteractionSession, NavigationGraph, Principal, TransitionRecord } from '../src/index.js' */
/** @typedef {{status: string, reason: string, code?: string}} Verdict */

const ACTORS = { user: 'Person', agent: 'Agent', system: 'App', unknown: 'Unknown' };
/** @type {Record<string, string>} */
const OPERATORS = { eq: '', ne: 'not ', gt: 'above ', gte: 'at least ', lt: 'below ', lte: 'at most ', in: 'one of ', notIn: 'none of ' };
/** @type {Record<string, string>} */
const REFUSALS = {
  APPROVAL_REQUIRED: 'A person has to approve this first.',
  APPROVAL_DECLINED: 'The person said no.',
  APPROVAL_STALE: 'Something has changed since the person said yes.',
  APPROVAL_SPENT: 'That yes has been used.',
  DUPLICATE_EXECUTION: 'It has been done already, and no person has acted in the app since.',
};
/** @type {Record<string, Verdict>} */
const DECISIONS = {
  ask: { status: 'asked', reason: 'The question was put to the person.' },
  approved: { status: 'approved', reason: 'The agent may do this one time.' },
  declined: { status: 'declined', reason: 'The no stands until a new ask gets a yes.' },
};

/**
 * Returns a list that follows the session, newest first.
 * @param {NavigationGraph} graph
 * @param {InteractionSession} session
 */
export function historyOf(graph, session) {
  const list = h('ol', { 'aria-label': 'History', 'aria-live': 'polite' });
  const hint = h('p', { class: 'hint' }, h('b', {}, 'Nothing has happened yet.'), 'Use the shop, or fire an action as the agent.');
  const scroller = h('div', { class: 'entries' }, hint, list);

  /**
   * Adds an entry, and returns the function that gives it its verdict.
   * @param {Principal} actor
   * @param {string} does
   * @param {unknown} [payload]
   */
  function add(actor, does, payload) {
    const [status, reason] = [h('span', { class: 'status' }), h('p', { class: 'reason' })];
    const input = payload === undefined ? '' : h('p', { class: 'payload' }, JSON.stringify(payload));
    const entry = h('li', { 'data-actor': actor }, h('span', { class: 'actor' }, ACTORS[actor]), h('span', { class: 'does' }, does));
    entry.append(status, input, reason);
    hint.remove();
    list.prepend(entry);
    scroller.scrollTop = 0;
    return (/** @type {Verdict} */ verdict) => {
      entry.setAttribute('data-status', verdict.status);
      status.textContent = verdict.status;
      reason.replaceChildren(verdict.reason, ' ', verdict.code ? h('code', {}, verdict.code) : '');
    };
  }

  /** @type {Set<string>} */
  const listed = new Set();
  session.on('transition', (/** @type {TransitionRecord} */ { id, cause, attribution, payload, toNode }) => {
    if (listed.has(id)) return;
    listed.add(id);
    if (cause.kind === 'fired') {
      const judge = add(cause.principal, cause.does ?? id, payload);
      judge({ status: 'waiting', reason: 'Watching the page for the result…' });
      session.settlementOf(id).then((settlement) => judge(settledAs(settlement)));
    } else if (cause.stimulus === 'navigation') {
      add(attribution.principal, `Move to the ${toNode}`)({ status: 'noted', reason: 'The page changed outside any declared action.' });
    }
  });
  session.on('gap', (gap) => {
    if (gap.kind === 'fire-rejected') add(gap.principal ?? 'unknown', gap.does ?? gap.affordanceId ?? '')(refusedAs(gap, graph));
  });
  session.on('confirm', ({ kind, relayed, principal, affordanceId }) => {
    const verdict = DECISIONS[kind];
    if (verdict && !relayed) add(principal, graph.spec.affordances[affordanceId]?.description ?? affordanceId)(verdict);
  });
  return scroller;
}

/**
 * @param {FireSettlement} settlement
 * @returns {Verdict}
 */
function settledAs({ effectStatus: status, verifyHeld, heldBefore, error, transition }) {
  if (verifyHeld === false) {
    const { reason: code, waitedMs = 0 } = /** @type {{reason: string, waitedMs?: number}} */ (error);
    return { status, code, reason: `The result was not on the page after ${waitedMs / 1000} s.` };
  }
  if (status === 'refused') return { status, reason: `The app failed: ${error}` };
  if (heldBefore) return { status, reason: 'The page shows the result, but it did beforehand too.' };
  if (verifyHeld === true) return { status, reason: 'Verified: the page shows the result.' };
  return { status, reason: transition.effectVerified === true ? 'The app reported the change.' : 'There was no result to check.' };
}

/**
 * @param {GapRecord} gap
 * @param {NavigationGraph} graph
 * @returns {Verdict}
 */
function refusedAs({ rejectionReason: code, affordanceId = '', node, evidence = [] }, graph) {
  const unmet = evidence
    .filter((condition) => !condition.result)
    .map(({ key, op, threshold, actualSummary }) => `${key} must be ${OPERATORS[op]}${threshold}, and is ${actualSummary}.`);
  const elsewhere = `It is done from the ${graph.spec.affordances[affordanceId]?.on.join(' or ')}, and this is the ${node}.`;
  const why = code === 'NOT_ON_NODE' ? elsewhere : (REFUSALS[code ?? ''] ?? unmet.join(' '));
  return { status: 'refused', code, reason: `Nothing ran. ${why}` };
}
