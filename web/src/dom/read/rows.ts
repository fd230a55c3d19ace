import { LONGEST_KEY } from '../../generated/rules.js';
import type { Rows } from './protocol.js';
import { isSecret } from './secrets.js';
import { squash, takesText, textOf } from './text.js';
import { focusedIn, isInside } from './tree.js';
import { isRendered } from './visibility.js';

/** Each row's text key as it was last seen, by container. */
const lastKeys = new Map<string, WeakMap<Element, string>>();

/** Returns the field that is being typed in. Moving out of one is part of typing in it. */
export function fieldInUse(document: Document, used?: Element): Element | undefined {
  if (used && takesText(used)) return used;
  const focused = focusedIn(document);
  return focused && takesText(focused) && isRendered(focused) ? focused : undefined;
}

const holderIn = (row: Element, css: string) =>
  row.querySelector(css) ?? row.shadowRoot?.querySelector(css) ?? (row.matches(css) ? row : null);

/** An app may hide the key while its row is being edited, and it is still the key. */
const shownText = (holder: Element) => textOf(holder, LONGEST_KEY) || holder.textContent;

/** Returns a row's key, if it has one. A text key stays as it was while the row has the field in use, or shows no text. */
export function keyOf(row: Element, { node, keySelector, keyAttribute }: Rows, field: Element | undefined): string | undefined {
  const holder = keySelector ? holderIn(row, keySelector) : row;
  const clean = (key?: string | null) =>
    squash(key)
      .replace(/\p{Cc}/gu, '')
      .slice(0, LONGEST_KEY) || undefined;
  if (keyAttribute) return clean(holder?.getAttribute(keyAttribute));

  const known = lastKeys.get(node) ?? new WeakMap<Element, string>();
  lastKeys.set(node, known);
  if (known.has(row) && (!holder || (field && isInside(field, row)))) return known.get(row);
  const isField = holder?.matches('input,textarea');
  const key = holder && isField ? !isSecret(holder) && clean((holder as HTMLInputElement).value) : clean(holder && shownText(holder));
  if (key) known.set(row, key);
  return key || undefined;
}
