/** A fault in a graph's definition. The message names the page, action or journey, and the field. */
export class GraphValidationError extends Error {
  override name = 'GraphValidationError';
}
