// What the shop's server keeps, in memory: one cart, its orders, and how the server is to behave.
import { EventEmitter } from 'node:events';
import { products } from '../products.js';

/** @import { Item } from '../products.js' */
/** @typedef {{number: number, items: Item[], note: string}} Order */
/** @typedef {{mode: string, cart: Item[], orders: Order[]}} Stored */
/** @typedef {[status: number, body: object]} Answer */

const MODES = ['works', 'slow', 'refuses', 'fails', 'hangs-up'];
const MOST_OF_ONE = 99;
const LONGEST_NOTE = 80;

/** @returns {Stored} */
const empty = () => ({ mode: 'works', cart: [], orders: [] });

/** Emits `change` after each change. */
export class Store extends EventEmitter {
  stored = empty();

  /**
   * It takes the new quantity and not one more, since a browser may repeat a request whose connection is dropped.
   * @type {(id: string, quantity: number) => Answer}
   */
  setQuantity(id, quantity) {
    const product = products.find((product) => product.id === id);
    if (!product) return [404, { error: 'There is no such product.' }];
    if (quantity > MOST_OF_ONE) return [422, { error: `We sell at most ${MOST_OF_ONE} at a time.` }];
    const others = this.stored.cart.filter((item) => item.id !== id);
    this.#update({ cart: quantity > 0 ? [...others, { ...product, quantity }] : others });
    return [200, { cart: this.stored.cart }];
  }

  /** @type {(note: unknown) => Answer} */
  placeOrder(note = '') {
    const { cart, orders } = this.stored;
    if (cart.length === 0) return [409, { error: 'The cart is empty.' }];
    if (typeof note !== 'string' || note.length > LONGEST_NOTE)
      return [422, { error: `A note is text of up to ${LONGEST_NOTE} characters.` }];
    const order = { number: orders.length + 1, items: cart, note };
    this.#update({ cart: [], orders: [...orders, order] });
    return [201, { cart: [], order }];
  }

  /** @type {(mode: string) => Answer} */
  setMode(mode) {
    if (!MODES.includes(mode)) return [404, { error: `There is no such mode. Use one of: ${MODES.join(', ')}.` }];
    this.#update({ mode });
    return [200, {}];
  }

  /** @returns {Answer} */
  clear() {
    this.#update(empty());
    return [200, {}];
  }

  /** @param {Partial<Stored>} changes */
  #update(changes) {
    this.stored = { ...this.stored, ...changes };
    this.emit('change');
  }
}
