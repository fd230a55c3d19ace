// Lists the ways in which an element could be found again, and how far each can be trusted. Go chooses among them.

import { TEACH_LONGEST_TEXT, TEACH_MOST_CLASSES, TEACH_MOST_HOLDERS, TEACH_NAMING_ATTRIBUTES } from '../../generated/rules.js';
import { isChecked, isToggle, valueIn } from '../read/fields.js';
import { Finder } from '../read/find.js';
import { nameOf } from '../read/names.js';
import { rolesOf } from '../read/roles.js';
import { isSecret } from '../read/secrets.js';
import type { Subtree } from '../read/subtree.js';
import { takesText, textOf } from '../read/text.js';
import { isInside, nearest, parentOf, referredBy } from '../read/tree.js';
import { isVisible } from '../read/visibility.js';

/** A simple selector, and the attribute and word that it rests on. */
export interface Handle {
  by: string;
  word: string;
  css: string;
}

/** The holders that are this near are described in full. Of the others, only what finds them alone. */
const NEAR = 3;
const MOST_OPTIONS = 50;
/** With more rivals than this, a selector is of no use. */
const MOST_RIVALS = 300;

const quoted = (word: string) => `"${word.replace(/["\\]/g, '\\$&').replace(/\s/g, ' ')}"`;

export const shortText = (element: Element) => textOf(element, TEACH_LONGEST_TEXT);

export function handlesOf(element: Element): Handle[] {
  const tag = CSS.escape(element.localName);
  const handles: Handle[] = [];
  const add = (by: string, word: string | null | undefined, css: (word: string) => string) => {
    if (word && word.length < TEACH_LONGEST_TEXT) handles.push({ by, word, css: css(word) });
  };
  add('id', element.getAttribute('id'), (id) => `#${CSS.escape(id)}`);
  for (const by of TEACH_NAMING_ATTRIBUTES) add(by, element.getAttribute(by), (word) => `${tag}[${by}=${quoted(word)}]`);
  for (const pair of element.getAttribute('href')?.match(/(?<=[?&])[\w-]+=[\w-]+(?=$|[&#])/g) ?? []) {
    add('query', pair, () => `${tag}[href*=${quoted(pair)}]`);
  }
  // A list that the app draws often keeps its value in a hidden field, whose name is the steadiest thing about it.
  const hidden = 'input[type=hidden][name]';
  const before = element.previousElementSibling;
  if (element.matches('[role=combobox]')) {
    add('name', before?.matches(hidden) ? before.getAttribute('name') : '', (name) => `[name=${quoted(name)}] + ${tag}`);
    add('name', element.querySelector(`:scope > ${hidden}`)?.getAttribute('name'), (name) => `${tag}:has(> [name=${quoted(name)}])`);
  }
  for (const name of [...element.classList].slice(0, TEACH_MOST_CLASSES)) add('class', name, () => `${tag}.${CSS.escape(name)}`);
  add('tag', element.localName, () => tag);
  return handles;
}

/** The element and what holds it, from the inside out. */
export function chainOf(element: Element): Element[] {
  const chain: Element[] = [];
  nearest(element, (at) => void chain.push(at));
  return chain;
}

const numbers = new WeakMap<Element, number>();
let lastNumber = 0;

/** Describes elements as the page stands. It must not outlast a change to that. */
export class Describer {
  readonly #finder: Finder;
  readonly #matches = new Map<string, Element[]>();

  constructor(readonly subtree: Subtree) {
    this.#finder = new Finder([subtree]);
  }

  select(css: string): Element[] {
    const matches = this.#matches.get(css) ?? this.subtree.select(css);
    this.#matches.set(css, matches);
    return matches;
  }

  /** Each handle has `count`, its matches in the page, and `alone`, how many holders up it has no rival that shows. */
  element(element: Element): object {
    const chain = chainOf(element);
    const reach = (matches: Element[]) => {
      const rivals = matches.length > MOST_RIVALS ? matches : matches.filter(isVisible);
      const shared = chain.findIndex((holder) => rivals.some((rival) => rival !== element && isInside(rival, holder)));
      return { count: matches.length, alone: shared < 0 ? -1 : Math.max(0, shared - 1) };
    };
    const [role = ''] = rolesOf(element);
    const name = role || element.matches('input,textarea,select') ? nameOf(element).slice(0, TEACH_LONGEST_TEXT) : '';
    const namesakes = name ? [...this.#finder.locate({ ...(role && { role }), names: [[name]] }).keys()] : [];
    const holders = chain.slice(1, TEACH_MOST_HOLDERS + 1).map((holder, level) =>
      handlesOf(holder)
        .map((handle) => ({ ...handle, count: this.select(handle.css).length }))
        .filter(({ count }) => level < NEAR || count === 1),
    );
    return {
      tag: element.localName,
      role,
      name,
      text: takesText(element)
        ? element.getAttribute('placeholder')
        : shortText((element.matches('[type=file]') && element.parentElement) || element),
      hoverName: referredBy(element, 'aria-labelledby').some((label) => label.matches('[role=tooltip]')) || isTooltip(element, name),
      handles: [
        ...(namesakes.includes(element) ? [{ by: 'label', word: name, ...reach(namesakes) }] : []),
        ...handlesOf(element).map((handle) => ({ ...handle, ...reach(this.select(handle.css)) })),
      ],
      holders,
    };
  }

  /** Also says what a control takes and holds. `edited` has what was entered, if the control itself cannot say. */
  control(element: Element, edited: Map<Element, string | undefined>): object {
    if (!numbers.has(element)) numbers.set(element, ++lastNumber);
    const field = element as HTMLInputElement;
    const secret = isSecret(element);
    const isField = takesText(element) || element.matches('select,input[type=range],input[type=color]');
    const options =
      element.localName === 'select' ? [...(element as HTMLSelectElement).options].filter((option) => !option.disabled) : undefined;
    const chosen = options?.find((option) => option.selected)?.label;
    return {
      ...this.element(element),
      number: numbers.get(element),
      type: element.localName === 'input' ? field.type : undefined,
      takesText: takesText(element),
      toggles: isToggle(element),
      checked: isToggle(element) && isChecked(element),
      multiple: field.multiple === true,
      required: element.matches('[required],[aria-required=true]'),
      secret,
      edited: edited.has(element),
      value: secret ? undefined : (edited.get(element) ?? chosen ?? (isField ? valueIn(element) : undefined))?.slice(0, TEACH_LONGEST_TEXT),
      options: options && !secret && options.length <= MOST_OPTIONS ? options.map(({ label }) => label) : undefined,
      path: addressOf(element),
    };
  }
}

/** A tooltip's library may lend a control its words only once the pointer has been there. */
function isTooltip(element: Element, name: string): boolean {
  const lends = (key: string) => /^data-.*(tooltip|tippy|title)/.test(key) || (key === 'title' && element.hasAttribute('placeholder'));
  return name !== shortText(element) && [...element.attributes].some(({ name: key, value }) => value === name && lends(key));
}

export const pathOf = ({ pathname, search, hash }: Location | HTMLAnchorElement) => pathname + search + hash;

/** Where a link leads. For another site that is only its origin. */
function addressOf(element: Element): string | undefined {
  if (!element.matches('a[href]:not([href="#"],[href=""])')) return undefined;
  const link = element as HTMLAnchorElement;
  if (!/^https?:/.test(link.protocol)) return undefined;
  return link.origin === location.origin ? pathOf(link) : link.origin;
}

export const holderOf = (element: Element, css: string) => nearest(parentOf(element), (at) => at.matches(css));
