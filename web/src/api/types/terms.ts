// Who acted, and how it stands: the words that every other part of the API uses.

/** Who acted. */
export type Principal = 'user' | 'agent' | 'system' | 'unknown';

/** A reason for a change other than a fired action. */
export type StimulusKind = 'navigation' | 'timeout' | 'push' | 'structure-swap' | 'unknown';

/** How the session came to link a change with whoever made it. */
export type AttributionBasis =
  | 'caller-asserted'
  | 'direct-call'
  | 'named-by-report'
  | 'handler-window'
  | 'external-report'
  | 'declared-stimulus'
  | 'sensed-click'
  | 'queue-order'
  | 'signature-match'
  | 'unknown';

/** Where a record stands. */
export type Settlement = 'pending' | 'committed' | 'rejected' | 'rolled-back' | 'superseded';

/** What is known about whether an action was carried out. */
export type EffectStatus = 'pending' | 'performed' | 'refused' | 'unobservable';
