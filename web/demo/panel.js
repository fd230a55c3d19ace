// Shows what an agent sees, and lets a visitor play one. It knows only the graph and the session, and nothing of the shop.
import { agentOf } from './agent.js';
import { asksOf } from './asks.js';
import { h } from './dom.js';
import { historyOf } from './history.js';
import { pairingOf } from './pairing.js';

/** @import { AvailableEdge, InteractionSession, NavigationGraph } from '../src/index.js' */
/** @import { Agent } from './agent.js' */

/**
 * Fills `host` with a way to connect an agent, what can be done here, a way to try what cannot, the open asks and the live history.
 * @param {HTMLElement} host
 * @param {NavigationGraph} graph
 * @param {InteractionSession} session
 */
export function showPanel(host, graph, session) {
  const agent = agentOf(session);
  const place = h('span', { class: 'place' });
  const offers = h('ul', { class: 'offers', 'aria-label': 'What can be done here', tabindex: '-1' });
  const withheld = h('select', { id: 'withheld' });
  const tryAnyway = h('button', { type: 'button', class: 'try' }, 'Try anyway');
  tryAnyway.addEventListener('click', () => agent.attempt(withheld.value));

  host.replaceChildren(
    h('header', {}, h('img', { src: 'art/icon.svg', alt: '' }), h('b', {}, 'footfall'), h('span', {}, 'What an agent sees, and is told')),
    pairingOf(session),
    h(
      'section',
      {},
      h('h2', {}, 'What can be done here', place),
      offers,
      h('div', { class: 'withheld' }, h('label', { for: 'withheld' }, 'Not on offer right now'), withheld, tryAnyway),
    ),
    h('div', { class: 'dock' }, asksOf(session), h('section', { class: 'history' }, h('h2', {}, 'History'), historyOf(graph, session))),
  );

  let drawn = '';
  function refresh() {
    const { node, edges } = session.available();
    const offered = edges.map((edge) => edge.affordanceId);
    const lastAnswers = new Map(session.asks().map((ask) => [ask.affordanceId, ask.answer]));
    const declined = offered.filter((id) => lastAnswers.get(id) === 'declined');
    // Redrawing the same list would lose a half-typed input, or a click that is under way.
    const key = JSON.stringify([node, offered, declined]);
    if (key === drawn) return;
    drawn = key;

    const hadFocus = offers.contains(document.activeElement);
    place.textContent = node;
    offers.replaceChildren(...edges.map((edge) => offer(edge, agent, declined.includes(edge.affordanceId))));
    if (hadFocus) offers.focus({ preventScroll: true });

    const rest = Object.values(graph.spec.affordances).filter((action) => !offered.includes(action.id));
    const suggested = rest.find((action) => action.on.includes(node)) ?? rest.find((action) => action.highEffect);
    withheld.replaceChildren(...rest.map((action) => new Option(action.description, action.id, false, action === suggested)));
  }

  // An event comes in the middle of a change, so look once that has finished.
  for (const event of /** @type {const} */ (['transition', 'state', 'structure', 'confirm']))
    session.on(event, () => queueMicrotask(refresh));
  refresh();
}

/**
 * One action, with a text field for each property of its input.
 * @param {AvailableEdge} edge
 * @param {Agent} agent
 * @param {boolean} declined A no stands until a new ask gets a yes, so the row offers to ask again.
 */
function offer({ affordanceId, description, expects, highEffect }, agent, declined) {
  const names = Object.keys(/** @type {{properties?: object} | undefined} */ (expects)?.properties ?? {});
  const askAgain = h('button', { type: 'button', 'aria-label': `Ask again: ${description}` }, 'Ask again');
  const form = h(
    'form',
    {},
    h('span', { class: 'does' }, description, highEffect ? h('span', { class: 'high-effect' }, 'high effect') : ''),
    ...names.map((name) => h('input', { name, placeholder: name, 'aria-label': `${description}: ${name}`, autocomplete: 'off' })),
    declined ? askAgain : '',
    h('button', { type: 'submit', 'aria-label': `Fire as agent: ${description}` }, 'Fire as agent'),
  );
  const payload = () => (names.length > 0 ? Object.fromEntries(new FormData(form)) : undefined);
  askAgain.addEventListener('click', () => agent.ask(affordanceId, payload()));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    agent.attempt(affordanceId, payload());
  });
  return h('li', {}, form);
}
