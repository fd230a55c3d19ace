import type * as T from '../types/data.js';
import { scope } from './keys.js';
import { Ledgers } from './ledgers.js';

/** The part of a session that asks a person, and records their answers. */
export abstract class Approvals<Action extends string = string, Page extends string = string> extends Ledgers<Action, Page> {
  /** Whether an agent's high-effect fire must cite a person's recorded yes. */
  get requiresHumanApproval(): boolean {
    return this.requiresHumanApprovalFrom('agent');
  }

  requiresHumanApprovalFrom(principal: T.Principal): boolean {
    return this[scope].call('requiresHumanApprovalFrom', principal);
  }

  /**
   * Puts a question about one action with one input, and returns what to show the person.
   *
   * @example
   * const { askId } = session.confirmAsk('cart.pay', { input });
   * session.approveAsk(askId, { by: 'Ada' }); // From the person's own click.
   * session.fire('cart.pay', { source: 'agent', payload: input, askId });
   */
  confirmAsk(affordanceId: Action, options?: T.ConfirmAskOptions): T.ConfirmAskResult {
    return this[scope].call('confirmAsk', affordanceId, options);
  }

  /** Passes on a no. Where approval is enforced it closes nothing: `declineAsk` does. */
  declineConfirm(affordanceId: Action, options?: T.DeclineConfirmOptions): T.ConfirmRecord {
    return this[scope].call('declineConfirm', affordanceId, options);
  }

  /** Records a person's yes, which one fire can spend. It fires nothing. */
  approveAsk(askId: string, options: T.DecisionOptions): T.ApprovalResult {
    return this[scope].call('approveAsk', askId, options);
  }

  /** Records a person's no. It stands against that input until they say yes to it. */
  declineAsk(askId: string, options: T.DecisionOptions): T.ApprovalResult {
    return this[scope].call('declineAsk', askId, options);
  }

  /** Withdraws a yes that has not been spent. */
  revokeAsk(askId: string, options: T.RevokeAskOptions): T.ApprovalResult {
    return this[scope].call('revokeAsk', askId, options);
  }

  /** Approves an action for any input, any number of times. */
  alwaysApprove(affordanceId: Action, options: T.AlwaysApproveOptions): T.ApprovalResult {
    return this[scope].call('alwaysApprove', affordanceId, options);
  }

  revokeAlwaysApprove(affordanceId: Action, options: T.RevokeAlwaysApproveOptions): T.ApprovalResult {
    return this[scope].call('revokeAlwaysApprove', affordanceId, options);
  }

  /** Says where each ask stands. */
  asks(): T.AskStatus[] {
    return this[scope].call('asks');
  }

  /** Returns the id that a fire with this input would do best to cite, if there is one. */
  openAskFor(affordanceId: Action, options?: T.OpenAskOptions): string | undefined {
    return this[scope].call('openAskFor', affordanceId, options);
  }

  /** Returns the journal of asks and answers, oldest first. */
  confirms(): T.ConfirmRecord[] {
    return this[scope].call('confirms');
  }

  onConfirm(listener: (row: T.ConfirmRecord) => unknown): () => void {
    return this.on('confirm', listener);
  }
}
