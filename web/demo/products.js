/** @typedef {{id: string, name: string, blurb: string, price: number}} Product */
/** @typedef {Product & {quantity: number}} Item */

/** @type {readonly Product[]} */
export const products = [
  { id: 'mug', name: 'Stoneware mug', blurb: 'Half-dipped in rust glaze', price: 24 },
  { id: 'kettle', name: 'Pour-over kettle', blurb: 'Enamel, with an oak grip', price: 68 },
  { id: 'lamp', name: 'Reading lamp', blurb: 'A warm, low light', price: 95 },
];

export const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 0 });

/** @param {Item[]} items */
export const total = (items) => dollars.format(items.reduce((sum, item) => sum + item.price * item.quantity, 0));

/** @param {Item} item */
export const nameOf = ({ name, quantity }) => (quantity > 1 ? `${name} × ${quantity}` : name);

/**
 * Names some items and their total, in one line.
 * @param {Item[]} items
 */
export const summaryOf = (items) => `${items.map(nameOf).join(', ')} · ${total(items)}`;
