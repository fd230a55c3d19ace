// Lists the ways in which an element could be found again. Go chooses among them.

import {
  TEACH_KEY_ATTRIBUTES,
  TEACH_MOST_CLASSES,
  TEACH_MOST_HOLDERS,
  TEACH_MOST_TEXTS,
  TEACH_NAMING_ATTRIBUTES,
} from '../../generated/rules.js';
import { kindOf } from '../read/describe.js';
import { CONTROLS } from '../read/find.js';
import { nameOf } from '../read/names.js';
import type { Territory } from '../read/territory.js';
import { squash, takesText, textOf } from '../read/text.js';
import { nearest, parentOf } from '../read/tree.js';

/** A simple selector, and the attribute and word that it rests on. */
export interface Handle {
  by: string;
  word: string;
  css: string;
}

const ROWS = `li,tr,article,[role=row],[role=listitem],${TEACH_KEY_ATTRIBUTES.map((name) => `[${name}]`)}`;

export function handlesOf(element: Element): Handle[] {
  const tag = CSS.escape(element.localName);
  const id = element.getAttribute('id');
  return [
    ...(id ? [{ by: 'id', word: id, css: `#${CSS.escape(id)}` }] : []),
    ...TEACH_NAMING_ATTRIBUTES.flatMap((by) => {
      const word = element.getAttribute(by);
      return word ? [{ by, word, css: `${tag}[${by}=${CSS.escape(word)}]` }] : [];
    }),
    ...[...element.classList].slice(0, TEACH_MOST_CLASSES).map((word) => ({ by: 'class', word, css: `${tag}.${CSS.escape(word)}` })),
    { by: 'tag', word: element.localName, css: tag },
  ];
}

/** Describes elements as one page stands. `isPersonal` picks out text that the person has typed, which is left out. */
export class Describer {
  constructor(
    readonly territory: Territory,
    readonly isPersonal: (text: string) => boolean,
  ) {}

  /** Counts the matches of each handle, and of the element's name, in the page and in `row`. */
  element(element: Element, row?: Element): object {
    const counted = (matches: Element[]) => ({ inPage: matches.length, inRow: matches.filter((match) => row?.contains(match)).length });
    const name = nameOf(element);
    const kind = kindOf(element);
    const named = name !== '' && !this.isPersonal(name) && element.matches(CONTROLS);
    const isNamesake = (other: Element) => other.localName === element.localName && nameOf(other) === name;
    return {
      ...kind,
      takesText: takesText(element),
      required: element.matches('[required],[aria-required=true]'),
      ...(named && { name, namesakes: counted(this.territory.select(CONTROLS).filter(isNamesake)) }),
      nameHasRowText: Boolean(row && named && textsOf(row, element).some((holder) => name.includes(squash(holder.textContent)))),
      handles: handlesOf(element)
        .filter(({ word }) => !this.isPersonal(word))
        .map((handle) => ({ ...handle, ...counted(this.territory.select(handle.css)) })),
    };
  }

  /** Describes what could be the row of a control: its list, and what in it could be its key. */
  row(row: Element, control: Element): object {
    const holders: Element[] = [];
    for (let holder = row.parentElement; holder && holders.length < TEACH_MOST_HOLDERS; holder = holder.parentElement) holders.push(holder);
    return {
      tag: CSS.escape(row.localName),
      holders: holders.map((holder) => this.element(holder)),
      keyAttribute: TEACH_KEY_ATTRIBUTES.find((name) => row.hasAttribute(name)),
      texts: textsOf(row, control).map((holder) => this.element(holder, row)),
    };
  }
}

export const rowAround = (element: Element) => nearest(parentOf(element), (at) => at.matches(ROWS));

/** The innermost elements of a row that have text, apart from a control and other buttons. */
function textsOf(row: Element, control: Element): Element[] {
  const isText = (part: Element) => !part.firstElementChild && !part.closest('button') && textOf(part, 1) !== '';
  return [...row.querySelectorAll('*')]
    .filter((part) => (!control.contains(part) || !control.matches(CONTROLS)) && isText(part))
    .slice(0, TEACH_MOST_TEXTS);
}
