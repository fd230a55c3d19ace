import type { AskStatus, ConfirmField, ConfirmReceipts } from '../../api/types/approval.js';

/** An ask that waits for a person or, with `answer`, a yes that can still be used. */
export interface OpenAsk extends AskStatus {
  receipts?: ConfirmReceipts;
  /** The page's words, as the core has arranged them. */
  card?: Record<'entered' | 'kept' | 'shows' | 'empty', ConfirmField[]> & Record<'lines' | 'moreLines', string[]>;
}

/** A yes can expire with no event, so it is looked at this often while it shows. */
export const YES_CHECK_MS = 1000;
