/** @typedef {{id: string, name: string, blurb: string, price: number}} Product */

/** @type {readonly Product[]} */
export const products = [
  { id: 'mug', name: 'Stoneware mug', blurb: 'Half-dipped in rust glaze', price: 24 },
  { id: 'kettle', name: 'Pour-over kettle', blurb: 'Enamel, with an oak grip', price: 68 },
  { id: 'lamp', name: 'Reading lamp', blurb: 'A warm, low light', price: 95 },
];
