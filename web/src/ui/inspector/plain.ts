/** Copies a value into what JSON can carry. What it cannot, such as an error or a cycle, becomes text. */
export function plain(value: unknown, above: object[] = []): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'function') return '(function)';
  if (typeof value === 'bigint' || typeof value === 'symbol') return String(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (above.includes(value)) return '(circular)';
  try {
    if (value instanceof Date) return value.toJSON();
    const inner = (item: unknown) => plain(item, [...above, value]);
    if (Array.isArray(value) || value instanceof Map || value instanceof Set) return Array.from(value as Iterable<unknown>, inner);
    // An instance, such as a DOM node in an error, can lead to everything else in the page.
    if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return String(value);
    return Object.fromEntries(Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, inner(item)]])));
  } catch {
    return '(unreadable)';
  }
}
