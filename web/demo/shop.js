// An ordinary little shop. It knows nothing of footfall, and works without it.
import { byId, h } from './dom.js';
import { dollars, nameOf, products, summaryOf, total } from './products.js';

/** @import { Item, Product } from './products.js' */
/** @import { Order } from './server/store.mjs' */

const PAGES = ['catalogue', 'cart', 'checkout'];
const DELIVERY_DAYS = 3;

/** @type {Item[]} */
let cart = [];

const quantityOf = (/** @type {string} */ id) => cart.find((item) => item.id === id)?.quantity ?? 0;
const note = /** @type {HTMLInputElement} */ (byId('note'));
const pageInAddress = () => PAGES.find((page) => location.hash === `#/${page}`) ?? 'catalogue';

byId('products').append(...products.map(productCard));
byId('check-out').addEventListener('click', () => location.assign('#/checkout'));
byId('order-form').addEventListener('submit', (event) => {
  event.preventDefault();
  request(byId('place-order'), 'POST', 'orders', { note: note.value });
});
byId('check-delivery').addEventListener('click', showDelivery);
// The newsletter button has no listener. That is a bug that the demo is here to show.

addEventListener('hashchange', () => {
  const hadFocus = byId('shop').contains(document.activeElement);
  showPage();
  if (hadFocus) focusHeading();
});
showPage();
request(byId('cart-lines'), 'GET', 'cart');

/**
 * Asks the server, and shows its answer. The control is busy until then, so that a double click sends once.
 * @param {HTMLElement} control
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function request(control, method, path, body) {
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  byId('problem').textContent = '';
  /** @type {{cart?: Item[], order?: Order, error?: string}} */
  const {
    cart: items,
    order,
    error,
  } = await fetch(`api/${path}`, { method, body: body ? JSON.stringify(body) : null })
    .then((response) => response.json())
    .catch(() => ({ error: 'The connection was lost. Reload to see where things stand.' }));
  control.ariaBusy = null;

  const focused = byId('shop').querySelector(':focus');
  if (items) showCart(items);
  if (order) showReceipt(order);
  if (focused?.checkVisibility() === false) focusHeading();
  if (error) {
    byId('problem').textContent = error;
    byId('problem').scrollIntoView({ block: 'nearest' });
  }
}

function focusHeading() {
  byId(pageInAddress()).querySelector('h1')?.focus();
}

function showPage() {
  const page = pageInAddress();
  for (const name of PAGES) byId(name).hidden = name !== page;
  for (const name of ['catalogue', 'cart']) byId(`open-${name}`).ariaCurrent = name === page ? 'page' : null;
  byId('problem').textContent = '';
  byId('order-form').hidden = false;
  byId('receipt').hidden = true;
}

/** @param {Item[]} items */
function showCart(items) {
  cart = items;
  for (const { id } of products) byId(`added-${id}`).textContent = quantityOf(id) > 0 ? `${quantityOf(id)} in your cart` : '';
  byId('cart-count').textContent = String(cart.reduce((sum, item) => sum + item.quantity, 0));
  byId('cart-lines').replaceChildren(...cart.map((item) => line(item, removeButton(item))));
  byId('order-lines').replaceChildren(...cart.map((item) => line(item)));
  for (const list of ['cart', 'order']) {
    byId(`${list}-empty`).hidden = cart.length > 0;
    byId(`${list}-total`).textContent = total(cart);
  }
  for (const id of ['check-out', 'note', 'place-order']) byId(id).toggleAttribute('disabled', cart.length === 0);
}

/** @param {Order} order */
function showReceipt(order) {
  note.value = '';
  byId('receipt-summary').textContent = `Order ${order.number}: ${summaryOf(order.items)}`;
  byId('receipt-note').textContent = order.note;
  byId('order-form').hidden = true;
  byId('receipt').hidden = false;
}

function showDelivery() {
  const arrival = new Date();
  arrival.setDate(arrival.getDate() + DELIVERY_DAYS);
  byId('delivery-date').textContent = `Arrives ${arrival.toLocaleDateString('en-US', { weekday: 'long' })}`;
}

/** @param {Product} product */
function productCard({ id, name, blurb, price }) {
  const add = h('button', { id: `add-${id}`, type: 'button', class: 'primary', 'aria-label': `Add to cart: ${name}` }, 'Add to cart');
  add.addEventListener('click', () => request(add, 'PUT', `cart/${id}/${quantityOf(id) + 1}`));
  return h(
    'li',
    { class: 'product', 'data-id': id },
    h('img', { src: `art/${id}.svg`, alt: '' }),
    h('div', { class: 'title' }, h('h2', {}, name), h('span', { class: 'price' }, dollars.format(price))),
    h('p', { class: 'muted' }, blurb),
    add,
    h('p', { id: `added-${id}`, class: 'added' }),
  );
}

/** @param {Product} product */
function removeButton({ id, name }) {
  const remove = h('button', { type: 'button', class: 'quiet', 'aria-label': `Remove: ${name}` }, 'Remove');
  remove.addEventListener('click', () => request(remove, 'PUT', `cart/${id}/0`));
  return remove;
}

/**
 * @param {Item} item
 * @param {...Node} controls
 */
function line(item, ...controls) {
  return h(
    'li',
    { 'data-id': item.id },
    h('img', { src: `art/${item.id}.svg`, alt: '' }),
    h('span', { class: 'line-name' }, nameOf(item)),
    ...controls,
    h('span', { class: 'price' }, total([item])),
  );
}
