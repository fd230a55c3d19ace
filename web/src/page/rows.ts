import type { Rows } from './protocol.js';
import { isSecret } from './secrets.js';
import { squash, takesText } from './text.js';
import { focusedIn } from './tree.js';
import { isRendered } from './visibility.js';

const LONGEST_KEY = 120;

/** Each row's text key as it was last seen, by container. */
const lastKeys = new Map<string, WeakMap<Element, string>>();

/** Returns the field that is being typed in. Moving out of one is part of typing in it. */
export function fieldInUse(document: Document, used?: Element): Element | undefined {
  if (used && takesText(used)) return used;
  const focused = focusedIn(document);
  return focused && takesText(focused) && isRendered(focused) ? focused : undefined;
}

/** Returns a row's key, if it has one. A text key stays as it was while the row has the field in use, or shows no text. */
export function keyOf(row: Element, { node, keySelector, keyAttribute }: Rows, field: Element | undefined): string | undefined {
  const holder = keySelector ? (row.querySelector(keySelector) ?? (row.matches(keySelector) ? row : null)) : row;
  const clean = (key?: string | null) =>
    squash(key)
      .replace(/\p{Cc}/gu, '')
      .slice(0, LONGEST_KEY) || undefined;
  if (keyAttribute) return clean(holder?.getAttribute(keyAttribute));

  const known = lastKeys.get(node) ?? new WeakMap<Element, string>();
  lastKeys.set(node, known);
  if (known.has(row) && (!holder || (field && row.contains(field)))) return known.get(row);
  const isField = holder?.matches('input,textarea');
  const key = holder && isField ? !isSecret(holder) && clean((holder as HTMLInputElement).value) : clean(holder?.textContent);
  if (key) known.set(row, key);
  return key || undefined;
}
