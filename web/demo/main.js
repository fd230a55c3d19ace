// Joins the shop, its map and the inspector. This is all the wiring that an app needs.
import { byId, h } from './dom.js';
import { map, stateOf } from './map.js';
import { noteField, openShop } from './shop.js';

/** @import { ActionHandler } from '../src/index.js' */

const shop = openShop();

try {
  const [{ inspect }] = await Promise.all([Footfall.loadInspector(), Footfall.ready]);
  const session = connect();
  byId('inspector').replaceChildren();
  inspect(session, { container: byId('inspector') });
  Footfall.showPairing(session, { container: byId('panel') });
} catch (error) {
  byId('inspector').replaceChildren(h('p', { class: 'notice', role: 'alert' }, `footfall did not start. ${error}`));
}

function connect() {
  const graph = Footfall.buildNavigationGraph('shop', map);
  // A yes is for the cart that the person saw, so any change after it makes it stale.
  const session = graph.createSession({ node: shop.page, state: stateOf(shop), requireHumanApproval: { refuseWhenWorldMoved: true } });
  shop.events.addEventListener('change', () => session.updateState(stateOf(shop)));
  shop.events.addEventListener('navigate', () => session.sync(shop.page));

  // A person's clicks are matched by role and name. A field is only read through a getter that the app gives.
  // The root leaves the panel out: a click there is not a person acting in the shop, and must not allow a second order.
  const watch = Footfall.watchPage(session, { root: byId('shop') });
  watch.attach({ edge: 'checkout.write-note', element: noteField(), value: () => ({ note: noteField().value }) });

  // An agent uses the same controls. Each control's id is the last part of its action's id.
  /** @type {Record<string, ActionHandler>} */
  const handlers = { 'checkout.write-note': (payload) => writeNote(/** @type {{note: string}} */ (payload).note) };
  for (const id of Object.keys(graph.spec.affordances)) {
    handlers[id] ??= () => spotlight(byId(id.slice(id.lastIndexOf('.') + 1))).click();
  }
  session.registerHandlers({ group: 'shop', handlers });

  // A browser's own agent finds the tools here. The panel has a control that connects any other, through the relay.
  Footfall.publishWebMCP(session);
  return session;
}

/** @param {string} note */
function writeNote(note) {
  const field = noteField();
  field.value = note;
  spotlight(field).dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Shows an onlooker where the agent is acting.
 * @param {HTMLElement} control
 */
function spotlight(control) {
  const outline = ['3px solid #7c5cff', '3px solid transparent'];
  (control.closest('.product') ?? control).animate({ outline, outlineOffset: ['2px', '6px'] }, { duration: 900, easing: 'ease-in' });
  return control;
}
