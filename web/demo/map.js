// The map: what can be done in the shop, when, by which control, and how to tell that it worked.
import { byId, isShowing } from './dom.js';
import { products } from './products.js';
import { summaryOf } from './shop.js';

/** @import { ActionDef, Binding, NavigationGraphDef } from '../src/index.js' */
/** @import { Product } from './products.js' */
/** @import { Shop } from './shop.js' */

const inCart = (/** @type {Product} */ product) => `${product.id}InCart`;
const cartHasItems = { cartCount: { gt: 0 } };

/**
 * The state that the map's guards and actions read.
 * @param {Shop} shop
 */
export function stateOf({ cart, note }) {
  const chosen = Object.fromEntries(products.map((product) => [inCart(product), cart.includes(product)]));
  return { cart: cart.length > 0 ? summaryOf(cart) : '', cartCount: cart.length, note, ...chosen };
}

/**
 * @param {'button' | 'link'} role
 * @param {string} name
 * @returns {Binding}
 */
const click = (role, name) => ({ kind: 'element', locator: { role, name }, actuation: 'click' });

/**
 * A contract that reads the live page. With `verifyWithinMs`, an agent's fire waits for it as a person's does.
 * @param {() => boolean} verify
 */
const provedBy = (verify) => ({ verify, verifyWithinMs: 1500 });

/**
 * @param {string} verb
 * @param {(product: Product) => ActionDef} define
 */
const perProduct = (verb, define) => Object.fromEntries(products.map((product) => [`${verb}-${product.id}`, define(product)]));

/** @type {NavigationGraphDef} */
export const map = {
  does: 'A small shop for things to use at home',
  pages: {
    catalogue: {
      does: 'Everything that is for sale',
      actions: {
        ...perProduct('add', (product) => ({
          does: `Add the ${product.name.toLowerCase()} to the cart`,
          binding: click('button', `Add to cart: ${product.name}`),
          when: { [inCart(product)]: { eq: false } },
          writes: ['cart', 'cartCount', inCart(product)],
          ...provedBy(() => isShowing(`added-${product.id}`)),
        })),
        'check-delivery': {
          does: 'Check the delivery date',
          binding: click('button', 'Check delivery date'),
          // The answer counts even if the shopper has moved to another page by the time it comes.
          verify: () => !byId('delivery-date').hidden,
          verifyWithinMs: 4000,
        },
        subscribe: {
          does: 'Join the newsletter',
          binding: click('button', 'Join the newsletter'),
          ...provedBy(() => isShowing('subscribed')),
        },
      },
    },
    cart: {
      does: 'What has been chosen so far',
      actions: {
        'check-out': {
          does: 'Go to checkout',
          binding: click('button', 'Go to checkout'),
          when: cartHasItems,
          goTo: 'checkout',
          ...provedBy(() => isShowing('checkout')),
        },
        ...perProduct('remove', (product) => ({
          does: `Remove the ${product.name.toLowerCase()}`,
          binding: click('button', `Remove: ${product.name}`),
          when: { [inCart(product)]: { eq: true } },
          writes: ['cart', 'cartCount', inCart(product)],
          ...provedBy(() => !isShowing(`cart-${product.id}`)),
        })),
      },
    },
    checkout: {
      does: 'The last look before ordering',
      when: cartHasItems,
      actions: {
        'write-note': {
          does: 'Write a gift note',
          input: { type: 'object', properties: { note: { type: 'string' } }, required: ['note'] },
          writes: ['note'],
        },
        'place-order': {
          does: 'Place the order',
          binding: click('button', 'Place order'),
          input: 'none',
          confirm: true,
          concurrency: { mode: 'single-flight' },
          reads: ['cart', 'note'],
          writes: ['cart', 'cartCount', 'note'],
          ...provedBy(() => isShowing('receipt')),
        },
      },
    },
  },
  actions: {
    'open-catalogue': {
      does: 'Open the catalogue',
      on: ['cart', 'checkout'],
      binding: click('link', 'Catalogue'),
      goTo: 'catalogue',
      ...provedBy(() => isShowing('catalogue')),
    },
    'open-cart': {
      does: 'Open the cart',
      on: ['catalogue', 'checkout'],
      binding: click('link', 'Cart'),
      goTo: 'cart',
      ...provedBy(() => isShowing('cart')),
    },
  },
};
