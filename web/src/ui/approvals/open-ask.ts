import type { AskStatus, ConfirmField, ConfirmReceipts } from '../../api/types/approval.js';

/** An ask that waits for a person or, with `answer`, a yes that can still be used. */
export interface OpenAsk extends AskStatus {
  receipts?: ConfirmReceipts;
  /** The page's words, as the core has arranged them. */
  card?: Record<'entered' | 'kept' | 'shows' | 'empty', ConfirmField[]> & Record<'lines' | 'moreLines', string[]>;
  /** Which standing permissions its card offers. */
  controlOffered?: true;
  siteOffered?: true;
  /** It is no ask, but a standing permission. */
  permission?: { record?: string; page?: string; expiresAt?: number };
}

/** What a standing permission is for. */
export type Reach = 'control' | 'site';

/** A yes can expire with no event, so it is looked at this often while it shows. */
export const YES_CHECK_MS = 1000;
