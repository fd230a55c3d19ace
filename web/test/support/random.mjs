/** Makes choices that are the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return {
    below,
    pick: (choices) => choices[below(choices.length)],
    /** Calls `make` from `least` to `most` times. */
    some: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make),
  };
}
