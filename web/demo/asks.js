// Shows every unanswered ask in the session, whoever put it, and records the person's answer. It fires nothing.
import { h } from './dom.js';

/** @import { ConfirmReceipts, ConfirmRecord, InteractionSession } from '../src/index.js' */

const DECIDER = /** @type {const} */ ({ by: 'the shopper', channel: 'page' });

/**
 * Returns a region with a card for each ask. It is hidden while there is none.
 * @param {InteractionSession} session
 */
export function asksOf(session) {
  const region = h('section', { class: 'asks', 'aria-label': 'Waiting for your answer', 'aria-live': 'assertive', hidden: '' });
  /** @type {Map<string, ReturnType<typeof card>>} */
  const cards = new Map();

  /** @param {ConfirmRecord} row */
  function follow({ askId, receipts }) {
    const open = new Set(session.asks().flatMap((ask) => (ask.answer ? [] : ask.askId)));
    if (receipts && open.has(askId)) {
      const shown = cards.get(askId) ?? card(askId, session);
      if (!cards.has(askId)) region.append(shown.element);
      cards.set(askId, shown);
      shown.draw(receipts);
    }
    for (const [id, { element }] of cards) {
      if (open.has(id)) continue;
      element.remove();
      cards.delete(id);
    }
    region.hidden = cards.size === 0;
  }

  session.confirms().forEach(follow);
  session.on('confirm', follow);
  session.on('state', () => {
    for (const { draw } of cards.values()) draw();
  });
  return region;
}

/**
 * @param {string} askId
 * @param {InteractionSession} session
 */
function card(askId, session) {
  const [title, facts] = [h('h3'), h('dl')];
  const element = h(
    'article',
    { class: 'ask' },
    h('h2', {}, 'An agent asks for your approval'),
    title,
    facts,
    h(
      'div',
      { class: 'answers' },
      answerButton('Decline', () => session.declineAsk(askId, DECIDER)),
      answerButton('Approve', () => session.approveAsk(askId, DECIDER)),
    ),
  );

  /** @type {ConfirmReceipts} */
  let latest;
  function draw(receipts = latest) {
    latest = receipts;
    title.textContent = receipts.willDo.does;
    facts.replaceChildren(...factsOf(receipts, session.state()).flatMap(([term, text]) => [h('dt', {}, term), h('dd', {}, text)]));
  }
  return { element, draw };
}

/**
 * The receipts name the keys that the action reads. Their values are shown as they are now, since that is what a yes is for.
 * @param {ConfirmReceipts} receipts
 * @param {Record<string, unknown>} state
 */
function factsOf({ willDo, willUse, youAreOn }, state) {
  /** @type {[term: string, text: string][]} */
  const facts = (willDo.reads ?? []).map((key) => [key, asText(state[key])]);
  if (willUse?.instance !== undefined) facts.push(['for', asText(willUse.instance)]);
  if (willUse?.input !== undefined) facts.push(['with', asText(willUse.input)]);
  if (willDo.writes) facts.push(['changes', willDo.writes.join(', ')]);
  facts.push(['asked on', `the ${youAreOn}`]);
  return facts;
}

/** @param {unknown} value */
const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value)) || '(none)';

/**
 * @param {'Approve' | 'Decline'} name
 * @param {() => void} answer
 */
function answerButton(name, answer) {
  const button = h('button', { type: 'button', class: name.toLowerCase() }, name);
  // The second half of a double click may land on a card that has only just moved under the pointer.
  button.addEventListener('click', (event) => event.isTrusted && event.detail <= 1 && answer());
  return button;
}
