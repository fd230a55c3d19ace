/**
 * What the sensor knows of a gesture on a live page, by the options object that it passes to `fire`.
 * It travels beside the options so that no other caller can claim that a person's gesture was seen.
 */
export const sensedFires = new WeakMap<object, unknown>();
