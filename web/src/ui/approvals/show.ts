import { scopeOf } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import type { ApprovalResult } from '../../api/types/approval.js';
import type { ApprovalCards, ApprovalCardsOptions } from '../../api/types/sensor.js';
import { onClaims, strongestClaim } from '../../dom/drive/claims.js';
import { focusedIn } from '../../dom/read/tree.js';
import { CARD_ANSWERER } from '../../generated/rules.js';
import { type Card, drawCard, drawYes, type Yes } from './card.js';
import { Layer } from './layer.js';
import { type OpenAsk, type Reach, YES_CHECK_MS } from './open-ask.js';

/**
 * Shows each unanswered ask as a card, and records the person's answer. The page is inert meanwhile.
 * A yes stays in a corner, where it can be withdrawn, until it is used or no longer good.
 * Without `requireHumanApproval` there is nothing to answer, and nothing is shown.
 *
 * @example
 * const cards = showApprovals(session, { by: 'Ada' });
 * cards.stop();
 */
export function showApprovals(session: Session, options?: ApprovalCardsOptions): ApprovalCards {
  const core = scopeOf(session, 'showApprovals');
  if (typeof document === 'undefined')
    throw new TypeError('footfall: showApprovals needs a page. Elsewhere, answer with session.approveAsk.');
  const by = options?.by ?? CARD_ANSWERER;
  if (typeof by !== 'string' || !by.trim()) throw new TypeError('footfall: "by" must say who answers the cards, as text. Or leave it out.');
  if (!session.requiresHumanApproval) return { stop() {} };

  const cards = new Map<string, Card>();
  const yeses = new Map<string, Yes>();
  let nextCheck: ReturnType<typeof setTimeout> | undefined;
  const layer = new Layer((event) => (event.type === 'click' ? clicked(event as MouseEvent) : keyed(event as KeyboardEvent)));

  function clicked(event: MouseEvent): void {
    if (event.detail > 1) return; // The second half of a double click would answer the next card.
    const [target] = event.composedPath();
    for (const [askId, { approve, decline, permits }] of [...cards]) {
      if (permits.has(target)) permit(askId, permits.get(target));
      else if (target === approve) session.approveAsk(askId, { by, channel: 'page' });
      else if (target === decline) session.declineAsk(askId, { by, channel: 'page' });
    }
    for (const [askId, { withdraw }] of [...yeses]) if (target === withdraw) session.revokeAsk(askId, { by, channel: 'page' });
  }

  function permit(askId: string, reach: Reach | undefined): void {
    const result = core.call<ApprovalResult>('permit', askId, { reach, by, channel: 'page' });
    if (!result.ok) session.warn(`footfall: ${result.explanation}`);
  }

  function keyed(event: KeyboardEvent): void {
    if (!layer.isOpen) return;
    const all = [...cards.values()];
    const focused = focusedIn(document);
    const card = all.find(({ element }) => element.contains(focused)) ?? all[0];
    if (event.key === 'Escape') card?.decline.focus();
    else if (event.key === 'Tab') {
      const buttons = [...layer.dialog.querySelectorAll<HTMLElement>('summary, button')];
      const at = buttons.indexOf(focused as HTMLElement);
      const next = at < 0 ? buttons.indexOf(card?.decline as HTMLElement) : at + 1;
      buttons.at(event.shiftKey ? (at < 0 ? next : at) - 1 : next % buttons.length)?.focus();
    } else return;
    event.preventDefault();
  }

  function update(): void {
    const open = core.call<OpenAsk[]>('inspectAsks');
    const waiting = open.filter(({ answer }) => !answer);
    // What never expires would never leave the corner, so it shows only under a card.
    showYeses(open.filter(({ answer, permission }) => answer && (!permission || permission.expiresAt || waiting.length > 0)));
    const answered = [...cards].filter(([id]) => !waiting.some(({ askId }) => askId === id));
    for (const ask of waiting.filter(({ askId }) => !cards.has(askId))) {
      const card = drawCard(ask);
      cards.set(ask.askId, card);
      layer.dialog.insertBefore(card.element, layer.isOpen ? layer.notes : null);
    }
    for (const [askId] of answered) cards.delete(askId);
    if (answered.some(([, { element }]) => element.contains(focusedIn(document)))) [...cards.values()][0]?.element.focus();
    place();
    for (const [, { element }] of answered) element.remove();
  }

  function showYeses(good: OpenAsk[]): void {
    for (const [id, { element }] of [...yeses]) {
      if (good.some(({ askId }) => askId === id)) continue;
      yeses.delete(id);
      if (layer.isOpen && element.contains(focusedIn(document))) [...cards.values()][0]?.element.focus();
      element.remove();
    }
    for (const ask of good.filter(({ askId }) => !yeses.has(askId))) {
      const yes = drawYes(ask);
      yeses.set(ask.askId, yes);
      layer.notes.append(yes.element);
    }
    clearTimeout(nextCheck);
    if (yeses.size > 0) nextCheck = setTimeout(update, YES_CHECK_MS);
  }

  /** An approved fire needs the page, though other cards still wait. Any other is only left to finish. */
  function place(): void {
    const claim = strongestClaim();
    if (cards.size === 0) layer.close();
    else if (claim === 'approved') layer.close(true);
    else if (claim === undefined) layer.open();
  }

  const cleanups = [
    session.onConfirm(update),
    session.on('structure', update),
    onClaims(place),
    () => clearTimeout(nextCheck),
    () => layer.destroy(),
  ];
  update();
  return {
    stop: core.own(() => {
      for (const cleanup of cleanups) cleanup();
    }),
  };
}
