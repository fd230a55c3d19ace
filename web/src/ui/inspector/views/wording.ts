// Puts the core's codes into words. The core has already decided; nothing here judges.

import type * as T from '../../../api/types/index.js';

const REASONS: Record<string, string> = {
  BLOCKED_BY_OVERLAY: 'A dialog is in the way',
  NODE_NOT_VISIBLE: 'Its part of the page is hidden',
  INSTANCE_REQUIRED: 'It needs a row to act on',
  INSTANCE_UNKNOWN: 'There is no such row',
  STILL_MOUNTING: 'Its part of the page has not mounted',
  UNKNOWN_AFFORDANCE: 'The map has no such action',
  UNKNOWN_ACTION: 'It is not on offer here',
  STALE_CURSOR: 'The session has moved on',
  NOT_ON_NODE: 'It belongs to another page',
  GUARD_FAILED: 'Its conditions are not met',
  PAYLOAD_INVALID: 'The input does not fit',
  TOOL_DISABLED: 'Its control is switched off',
  NOT_MATERIALIZED: 'Nothing is wired to perform it',
  ENTRY_NOT_MATERIALIZED: "Nothing is wired to perform the journey's first step",
  PRIOR_FIRE_PENDING: 'An earlier fire has yet to settle',
  DUPLICATE_EXECUTION: 'It was done already, and only a person acting in the app reopens it',
  OUTCOME_UNKNOWN: 'It may have been done already, and the agent has not looked since',
  RECEIPT_UNAVAILABLE: 'It may be done only once, and that cannot be kept on record',
  OFFER_REQUIRED: 'The fire must cite an offer',
  OFFER_NOT_ON_RECORD: 'The offer is not on record',
  WORLD_MOVED: 'Things have changed since the offer',
  ACKNOWLEDGEMENT_REQUIRED: 'What has changed since the offer must be acknowledged',
  ACKNOWLEDGEMENT_STALE: 'Things have changed since the acknowledgement',
  ROUTINE_RUNNING: 'It is running already',
  ROUTINE_UNFINISHED: 'An earlier run stopped part way, and may have changed something',
  ROUTINE_FINISHED: 'The last run has finished. Try it once more to run it anew',
  MAP_FAULT: 'The map has a fault',
  PRINCIPAL_NOT_ALLOWED: 'This caller is not allowed to do it',
  EFFECT_NOT_VERIFIABLE: 'Its effect could not be verified',
  APPROVAL_REQUIRED: 'Nobody had approved it',
  APPROVAL_SPENT: 'The approval was used already',
  APPROVAL_STALE: 'The approval is out of date',
  APPROVAL_DECLINED: 'A person declined it',
  APPROVAL_REVOKED: 'The approval was withdrawn',
  APPROVAL_MISMATCH: 'It differs from what was approved',
  APPROVAL_NOT_CONFIGURED: 'The app has not said how approval works',
  APP_REJECTED: 'The app said no',
  ELEMENT_NOT_FOUND: 'Its control was not on the page',
  ELEMENT_AMBIGUOUS: 'More than one control fitted',
  ELEMENT_DISABLED: 'Its control was disabled',
  ELEMENT_HIDDEN: 'Its control was hidden or covered',
  STALE_REF: 'The control was no longer the one that was read',
  ELEMENT_GUARDED: 'It would have set off a guarded action',
  FORM_INVALID: 'The form was not valid',
  PAYLOAD_UNUSABLE: 'The input did not fit the controls',
  PERSON_BUSY: 'The person was using the page',
  UNSENT_TEXT: 'It would have replaced text that the person had not sent',
  DRIVER_STOPPED: 'The driver was stopped',
  STORAGE_FAILED: 'The session could not be stored',
  SERVER_REJECTED: 'The server turned it down',
  NEEDS_PERSON: 'The browser wants a person for this',
  DIALOG_DISMISSED: 'A dialog was dismissed',
  VERIFY_FAILED: 'Its check did not pass',
  ARRIVED_ELSEWHERE: 'It led to another page',
  SIGNED_OUT: 'The app asked to sign in',
  SERVER_ERROR: 'The server or the connection failed',
  CUT_OFF: 'The page was left before the answer came',
  PARTLY_ACCEPTED: 'The server took only a part',
  VALUE_DIFFERS: 'The field does not show the input',
  NOT_SEEN: 'The expected result was not seen',
  NOTHING_SEEN: 'Nothing was seen to come of it',
  NO_ANSWER: 'The server did not answer',
  'no-journey-matched': 'No journey fits the request',
  'guard-blocked': 'A condition stood in the way',
  'needs-backend-data': 'It needs data that the page lacks',
  'sensor-drift': 'The map and the page have drifted apart',
  other: 'Reported as missing',
};

export const reasonInWords = (reason: string) => (Object.hasOwn(REASONS, reason) ? (REASONS[reason] as string) : reason);

export const statusInWords = (status: T.EffectStatus) => (status === 'unobservable' ? 'unknown' : status);

const OPERATORS: Record<string, string> = {
  eq: 'be',
  ne: 'not be',
  gt: 'be above',
  gte: 'be at least',
  lt: 'be below',
  lte: 'be at most',
  in: 'be one of',
  notIn: 'be none of',
};

const conditionInWords = ({ key, op, threshold, actualSummary }: T.Condition) =>
  `${key} must ${OPERATORS[op] ?? op} ${JSON.stringify(threshold)}, and is ${actualSummary}`;

/** Says why, with whatever the refusal names. */
export function refusalInWords(refusal: T.FireRefusal): string {
  const failing = 'evidence' in refusal ? (refusal.evidence ?? []).filter(({ result }) => !result) : [];
  if (failing.length > 0) return failing.map(conditionInWords).join('; ');
  const words = reasonInWords(refusal.reason);
  if ('issues' in refusal) return `${words}: ${refusal.issues}`;
  if ('overlay' in refusal) return `${words}: ${refusal.overlay}`;
  if ('instancesTotal' in refusal && refusal.instancesTotal === 0) return 'Its list has no rows';
  return 'node' in refusal && refusal.reason !== 'NOT_ON_NODE' ? `${words}: ${refusal.node}` : words;
}

export const WHO: Record<T.Principal, string> = { user: 'Person', agent: 'Agent', system: 'App', unknown: 'Unknown' };

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

/** An app's own clock may give a number that is no date. */
export const timeOf = (timestamp: number) => (Number.isNaN(new Date(timestamp).getTime()) ? '' : clock.format(timestamp));

export const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** What was thrown, as a sentence for a person. */
export const messageOf = (thrown: unknown): string =>
  (thrown instanceof Error ? thrown.message : String(thrown)).replace(/^footfall: (.)/, (_, first: string) => first.toUpperCase());
