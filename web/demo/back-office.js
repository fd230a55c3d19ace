// Shows what the server has really stored, and lets a visitor choose how it fails.
import { byId } from './dom.js';
import { summaryOf } from './products.js';

/** @import { Stored } from './server/store.mjs' */

/** @param {Stored} stored */
function render({ mode, cart, orders }) {
  /** @type {HTMLInputElement} */ (byId(mode)).checked = true;
  const last = orders.at(-1);
  byId('stored-cart').textContent = cart.length > 0 ? summaryOf(cart) : 'Empty';
  byId('stored-orders').textContent = last ? `${orders.length} (latest: ${summaryOf(last.items)})` : 'None';
}

/** @type {EventSource | undefined} */
let changes;

// A browser keeps only six connections to a server, so a hidden tab gives its own up.
function follow() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource('stored');
  changes.addEventListener('message', ({ data }) => render(JSON.parse(data)));
  changes.addEventListener('error', () => byId('stopped').removeAttribute('hidden'));
}
document.addEventListener('visibilitychange', follow);
follow();

byId('modes').addEventListener('change', ({ target }) => fetch(`mode/${/** @type {Element} */ (target).id}`, { method: 'PUT' }));
byId('afresh').addEventListener('click', async () => {
  await fetch('stored', { method: 'DELETE' });
  parent.postMessage('afresh', '*');
});
