// The answers that the relay gives in a tab's place.

import type { ServeResult } from '../../api/types/index.js';
import { RELAY_ADVICE, RELAY_CUT_SHORT } from '../../generated/rules.js';

export type Answer = { result: ServeResult };

export const answer = (result: object): Answer => ({ result: result as ServeResult });

export const failure = (reason: string, fields: object): Answer => answer({ ok: false, judgment: 'error', reason, ...fields });

export const advise = (reason: keyof typeof RELAY_ADVICE, fields: object): Answer =>
  failure(reason, { ...fields, howToAct: RELAY_ADVICE[reason] });

/** For a call that was sent and not answered. `first` is the last that the tab said of it. */
export const cutShort = (reason: 'CALL_CUT_OFF' | 'CALL_TIMED_OUT', tab: string, first: ServeResult | undefined): Answer =>
  first ? answer({ ...first, cutShort: RELAY_CUT_SHORT }) : advise(reason, { tab });
