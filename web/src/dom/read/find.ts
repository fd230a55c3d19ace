// Runs the lookups that Go has compiled. Names and keys are only ever compared, and never become part of a selector.

import { MOST_DRAWN_NAMES } from '../../generated/rules.js';
import { drawnNameOf } from './drawn-name.js';
import { belongsWith } from './lists.js';
import { hasInOrder, NameFilter } from './name-filter.js';
import { nameOf } from './names.js';
import { isFragment, ownTextOf } from './own-text.js';
import type { Locator, Query, Rows, Step } from './protocol.js';
import { elementOf } from './refs.js';
import { candidatesFor, hasRole } from './roles.js';
import { indexOf } from './row-index.js';
import { fieldInUse, keyOf } from './rows.js';
import type { Subtree } from './subtree.js';
import { focusedIn, nearest, OWN_UI, parentOf, referredBy } from './tree.js';
import { isRendered } from './visibility.js';

export const CONTROLS = 'a[href],button,input,select,textarea,dialog,[role]';

/** Up to this many rows or containers are searched one by one, and more by searching the page. */
const FEW_HOLDERS = 60;

/** The elements that a lookup has found, each with the key of the row that it is in. */
export type Matches = Map<Element, string | undefined>;

function fitsPattern(name: string, [first = '', ...pieces]: string[]): boolean {
  const last = pieces.pop();
  if (last === undefined || !name.startsWith(first)) return name === first && last === undefined;
  let at = first.length;
  for (const piece of pieces) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.slice(at).endsWith(last);
}

const isBare = ({ role, selector, names, text }: Locator) => Boolean(text) && !role && !selector && !names;

function hasText(element: Element, pattern: string[]): boolean {
  const drawsElsewhere = element.shadowRoot || element.localName === 'slot';
  if (!drawsElsewhere && !hasInOrder((element.textContent ?? '').normalize(), pattern.join('').replaceAll(' ', ''))) return false;
  const text = ownTextOf(element);
  return text !== '' && fitsPattern(text, pattern);
}

function inside(matches: Matches, around: Matches | undefined): Matches {
  const isHeld = (element: Element) => nearest(element, (at) => around?.has(at));
  return around ? new Map([...matches].filter(([element]) => isHeld(element))) : matches;
}

/** One look at some subtrees. It remembers what it has worked out, so it must not outlast a change to the page. */
export class Finder {
  readonly #names = new Map<Element, string>();
  readonly #selected = new Map<string, Element[]>();
  readonly #nameFilter = new NameFilter();
  readonly #steps = new Map<string, Matches>();

  constructor(readonly subtrees: Subtree[]) {}

  get document(): Document {
    const root = this.subtrees[0]?.root;
    return (root?.ownerDocument ?? root ?? globalThis.document) as Document;
  }

  /** While the focus is in a control of footfall's own, the page has none. Under an approval card it takes no keys at all. */
  #focused(): Element | null {
    const element = focusedIn(this.document);
    if (!element) return this.document.body;
    if (!nearest(element, (at) => at.hasAttribute(OWN_UI))) return element;
    return nearest(element, (at) => at.matches('dialog:modal')) ? null : this.document.body;
  }

  run({ find, scope, ref, under, near, focused, outsideRows, plan }: Query): Matches {
    if (ref || focused) {
      const element = ref ? elementOf(ref) : this.#focused();
      return new Map(element ? [[element, undefined]] : []);
    }
    const around = under ? this.#controlledBy(elementOf(under)) : this.#scope(scope);
    const matches = find ? this.locate(find, around) : outsideRows ? new Map(around) : (around ?? new Map());
    // The driver must not take "Marlow Bridge" for "Marlow" because that word of it is in bold.
    if (plan && find && isBare(find)) for (const element of matches.keys()) if (isFragment(element)) matches.delete(element);
    const control = near && find && elementOf(near);
    if (control) for (const element of matches.keys()) if (!belongsWith(element, control)) matches.delete(element);
    if (outsideRows) {
      const rows = this.#rows(outsideRows, undefined);
      for (const element of matches.keys()) if (nearest(element, (at) => rows.has(at))) matches.delete(element);
    }
    return matches;
  }

  locate(locator: Locator, around?: Matches): Matches {
    if (locator.ref) {
      const element = elementOf(locator.ref);
      return new Map(element?.isConnected && !nearest(element, (at) => at.hasAttribute(OWN_UI)) ? [[element, undefined]] : []);
    }
    const { names = [], text, within } = locator;
    const mayFit = names[0] && this.#nameFilter.for(names[0]);
    const outer = within && this.locate(within);
    const matches: Matches = new Map();
    for (const element of this.#select(locator, around)) {
      if ((mayFit && !mayFit(element)) || (outer && !nearest(parentOf(element), (at) => outer.has(at)))) continue;
      const holder = around && nearest(element, (at) => around.has(at));
      if (
        (holder || !around) &&
        (!text || hasText(element, text)) &&
        names.every((pattern) => fitsPattern(this.#nameOf(element), pattern))
      ) {
        matches.set(element, holder && around.get(holder));
      }
    }
    // A text is the own of the innermost element that has it.
    if (text) for (const element of [...matches.keys()]) nearest(parentOf(element), (at) => void matches.delete(at));
    if (matches.size === 0 && names.length > 0) return this.#locateAsDrawn(locator, around, outer);
    return matches;
  }

  /** Tries the names that have the text which CSS generates. */
  #locateAsDrawn(locator: Locator, around: Matches | undefined, outer: Matches | undefined): Matches {
    const { names = [], text } = locator;
    const mayFit = this.#nameFilter.forDrawn(names[0] ?? []);
    const candidates: [Element, string | undefined][] = [];
    for (const element of this.#select(locator, around)) {
      const holder = around && nearest(element, (at) => around.has(at));
      if ((around && !holder) || !mayFit(element) || (outer && !nearest(parentOf(element), (at) => outer.has(at)))) continue;
      if (candidates.push([element, holder && around.get(holder)]) > MOST_DRAWN_NAMES) return new Map();
    }
    const fits = (name: string) => name !== '' && names.every((pattern) => fitsPattern(name, pattern));
    return new Map(candidates.filter(([element]) => fits(drawnNameOf(element)) && (!text || hasText(element, text))));
  }

  /** Lists the elements that have a locator's selector and role. */
  #select(locator: Locator, around: Matches | undefined): Element[] {
    const { role = '', selector } = locator;
    const css = selector ?? (role ? candidatesFor(role) : isBare(locator) ? '*' : CONTROLS);
    const [subtree] = this.subtrees;
    if (subtree && this.subtrees.length === 1 && around && around.size <= FEW_HOLDERS) {
      return [...new Set(subtree.selectAround(css, [...around.keys()]))].filter((element) => hasRole(element, role));
    }
    const id = JSON.stringify([role, css]);
    const found =
      this.#selected.get(id) ??
      [...new Set(this.subtrees.flatMap((subtree) => subtree.select(css)))].filter((element) => hasRole(element, role));
    this.#selected.set(id, found);
    return found;
  }

  #nameOf(element: Element): string {
    const name = this.#names.get(element) ?? nameOf(element).normalize();
    this.#names.set(element, name);
    return name;
  }

  #controlledBy(opener: Element | undefined): Matches {
    const parts = opener ? [opener, ...referredBy(opener, 'aria-controls', 'aria-owns')] : [];
    return new Map(parts.map((part) => [part, undefined]));
  }

  #scope(steps: Step[]): Matches | undefined {
    const step = steps.at(-1);
    if (!step) return undefined;
    const id = JSON.stringify(steps);
    let matches = this.#steps.get(id);
    if (!matches) {
      const around = this.#scope(steps.slice(0, -1));
      matches = step.rows ? this.#rows(step.rows, around, step) : this.locate(step.element as Locator, around);
      this.#steps.set(id, matches);
    }
    return matches;
  }

  #rows(rows: Rows, around: Matches | undefined, { keys, otherwise }: Step = {}): Matches {
    const index = this.subtrees.length === 1 && indexOf(this.subtrees[0] as Subtree, rows);
    if (index) {
      const keyed = (wanted?: string[]) => inside(index.find(wanted), around);
      const found = keyed(keys);
      return found.size === 0 && otherwise !== undefined ? keyed([otherwise]) : found;
    }
    const field = fieldInUse(this.document);
    const all = [...this.locate({ selector: rows.selector }, around).keys()].map((row) => [row, keyOf(row, rows, field)] as const);
    const keyed = (wanted?: string[]) =>
      all.filter(([row, key]) => key !== undefined && (wanted?.includes(key) ?? true) && isRendered(row));
    const found = keyed(keys);
    return new Map(found.length === 0 && otherwise !== undefined ? keyed([otherwise]) : found);
  }
}
