// An ordinary little shop. It knows nothing of footfall, and works without it.
import { byId, h } from './dom.js';
import { products } from './products.js';

/** @import { Product } from './products.js' */
/** @typedef {'catalogue' | 'cart' | 'checkout'} PageName */
/**
 * @typedef {object} Shop
 * @property {PageName} page
 * @property {Product[]} cart
 * @property {string} note
 * @property {{items: Product[], note: string} | undefined} receipt
 * @property {EventTarget} events Dispatches `navigate` after the page changes, and `change` after the cart or the note does.
 */

/** @type {readonly PageName[]} */
const PAGES = ['catalogue', 'cart', 'checkout'];
const COURIER_DELAY_MS = 900;
const DELIVERY_DAYS = 3;

const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 0 });
const pageInAddress = () => PAGES.find((page) => location.hash === `#/${page}`) ?? 'catalogue';
const total = (/** @type {Product[]} */ items) => dollars.format(items.reduce((sum, item) => sum + item.price, 0));

/** Names some items and their total, in one line. */
export const summaryOf = (/** @type {Product[]} */ items) => `${items.map((item) => item.name).join(', ')} · ${total(items)}`;

/** The gift note's field. */
export const noteField = () => /** @type {HTMLInputElement} */ (byId('write-note'));

/**
 * Draws the shop and makes its controls work.
 * @returns {Shop}
 */
export function openShop() {
  /** @type {Shop} */
  const shop = { page: pageInAddress(), cart: [], note: '', receipt: undefined, events: new EventTarget() };

  /** @param {Partial<Shop>} changes */
  function update(changes) {
    Object.assign(shop, changes);
    render(shop);
    shop.events.dispatchEvent(new Event('change'));
  }

  for (const product of products) {
    byId('products').append(productCard(product));
    byId('cart-lines').append(line('cart', product, removeButton(product)));
    byId('order-lines').append(line('order', product));
    byId(`add-${product.id}`).addEventListener('click', () => update({ cart: [...shop.cart, product] }));
    byId(`remove-${product.id}`).addEventListener('click', () => update({ cart: shop.cart.filter((item) => item !== product) }));
  }
  noteField().addEventListener('change', () => update({ note: noteField().value }));
  byId('check-out').addEventListener('click', () => location.assign('#/checkout'));
  byId('place-order').addEventListener('click', () => update({ receipt: { items: shop.cart, note: shop.note }, cart: [], note: '' }));
  byId('check-delivery').addEventListener('click', askCourier);
  // The newsletter button has no listener. That is the bug the demo is here to show.

  window.addEventListener('hashchange', () => {
    const hadFocus = byId('shop').contains(document.activeElement);
    Object.assign(shop, { page: pageInAddress(), receipt: undefined });
    render(shop);
    if (hadFocus) byId(shop.page).querySelector('h1')?.focus();
    shop.events.dispatchEvent(new Event('navigate'));
  });

  render(shop);
  return shop;
}

/** @param {Shop} shop */
function render({ page, cart, note, receipt }) {
  for (const name of PAGES) byId(name).hidden = name !== page;
  for (const name of ['catalogue', 'cart']) byId(`open-${name}`).ariaCurrent = name === page ? 'page' : null;

  for (const product of products) {
    const inCart = cart.includes(product);
    byId(`add-${product.id}`).hidden = inCart;
    for (const part of ['added', 'cart', 'order']) byId(`${part}-${product.id}`).hidden = !inCart;
  }
  byId('cart-count').textContent = String(cart.length);
  for (const list of ['cart', 'order']) {
    byId(`${list}-empty`).hidden = cart.length > 0;
    byId(`${list}-total`).textContent = total(cart);
  }
  for (const id of ['check-out', 'write-note', 'place-order']) byId(id).toggleAttribute('disabled', cart.length === 0);
  noteField().value = note;

  byId('order-form').hidden = receipt !== undefined;
  byId('receipt').hidden = receipt === undefined;
  if (receipt) {
    byId('receipt-summary').textContent = summaryOf(receipt.items);
    byId('receipt-note').textContent = receipt.note;
  }
}

function askCourier() {
  const [wait, answer] = [byId('delivery-wait'), byId('delivery-date')];
  if (!wait.hidden) return;
  wait.hidden = false;
  answer.hidden = true;
  setTimeout(() => {
    const arrival = new Date();
    arrival.setDate(arrival.getDate() + DELIVERY_DAYS);
    answer.textContent = `Arrives ${arrival.toLocaleDateString('en-US', { weekday: 'long' })}`;
    wait.hidden = true;
    answer.hidden = false;
  }, COURIER_DELAY_MS);
}

/** @param {Product} product */
function productCard({ id, name, blurb, price }) {
  return h(
    'li',
    { class: 'product' },
    h('img', { src: `art/${id}.svg`, alt: '' }),
    h('h2', {}, name, h('span', { class: 'price' }, dollars.format(price))),
    h('p', { class: 'muted' }, blurb),
    h('button', { id: `add-${id}`, type: 'button', class: 'primary', 'aria-label': `Add to cart: ${name}` }, 'Add to cart'),
    h('p', { id: `added-${id}`, class: 'added' }, 'In your cart'),
  );
}

/** @param {Product} product */
function removeButton({ id, name }) {
  return h('button', { id: `remove-${id}`, type: 'button', class: 'quiet', 'aria-label': `Remove: ${name}` }, 'Remove');
}

/**
 * @param {'cart' | 'order'} list
 * @param {Product} product
 * @param {...Node} controls
 */
function line(list, { id, name, price }, ...controls) {
  return h(
    'li',
    { id: `${list}-${id}` },
    h('img', { src: `art/${id}.svg`, alt: '' }),
    h('span', { class: 'line-name' }, name),
    ...controls,
    h('span', { class: 'price' }, dollars.format(price)),
  );
}
