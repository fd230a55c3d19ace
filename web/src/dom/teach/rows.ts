// Describes what could be the row of a control: its like, and the parts that could tell them apart.

import { TEACH_KEY_ATTRIBUTES, TEACH_MOST_HOLDERS, TEACH_MOST_TEXTS } from '../../generated/rules.js';
import { isRendered } from '../read/visibility.js';
import { chainOf, type Describer, handlesOf, shortText } from './element.js';

export const ROWS = `li,tr,article,[role=row],[role=listitem],${TEACH_KEY_ATTRIBUTES.map((name) => `[${name}]`)}`;
const NO_ROWS = 'dialog,[role=dialog],main,body,thead';
const MOST_COMPARED = 50;
const MOST_CANDIDATES = 3;

const isLike = (a: Element, b: Element) => a.localName === b.localName && a.classList[0] === b.classList[0];

function likeOf(row: Element): Element[] {
  const fits = (other: Element) => (row.matches('tr') ? other.matches('tr:has(>td)') : isLike(other, row));
  return [row, ...[...(row.parentElement?.children ?? [])].filter((other) => other !== row && fits(other) && isRendered(other))];
}

function keysOf(row: Element, like: Element[], control: Element): object[] {
  const count = (read: (row: Element) => string | null | undefined) => {
    const keys = like.slice(0, MOST_COMPARED).map(read);
    return { text: keys[0], missing: keys.filter((key) => !key).length, repeated: keys.length - new Set(keys).size };
  };
  const hasWords = (part: Element) =>
    part.matches('td,th,a,h1,h2,h3,h4,h5,h6') || [...part.childNodes].some((node) => node.nodeType === 3 && node.nodeValue?.trim());
  const parts = [...row.querySelectorAll('*')].filter((part) => hasWords(part) && !part.closest('button,select') && isRendered(part));
  const texts = parts
    .filter(shortText)
    .slice(0, TEACH_MOST_TEXTS)
    .flatMap((part) => {
      const place = part.parentElement === row ? [...row.children].indexOf(part) + 1 : 0;
      const column = part.matches('td,th') && place ? [{ by: 'column', word: '', css: `${part.localName}:nth-child(${place})` }] : [];
      return [...handlesOf(part), ...column]
        .filter(({ by, css }) => /^(data-|class|tag|column)/.test(by) && row.querySelector(css) === part)
        .map((handle) => ({
          ...handle,
          isControl:
            control.contains(part) || (part.contains(control) && (control.matches('button') || shortText(part) === shortText(control))),
          ...count((other) => {
            const found = other.querySelector(handle.css);
            return found && shortText(found);
          }),
        }));
    });
  const attributes = TEACH_KEY_ATTRIBUTES.filter((name) => row.hasAttribute(name));
  return [...texts, ...attributes.map((word) => ({ by: 'attribute', word, ...count((other) => other.getAttribute(word)) }))];
}

/** The candidates come from the inside out. `level` counts the holders up from the control. */
export function rowsAround(control: Element, describe: Describer): object[] {
  const rows: object[] = [];
  for (const [level, row] of chainOf(control).slice(0, TEACH_MOST_HOLDERS).entries()) {
    if (row.matches(NO_ROWS) || rows.length === MOST_CANDIDATES) break;
    if (row.matches('td,th')) continue;
    const like = likeOf(row);
    const hasTwin = (other: Element) => [...other.getElementsByTagName(control.localName)].some((twin) => isLike(twin, control));
    const twins = like.slice(1, MOST_COMPARED).filter(hasTwin).length;
    const marked = row.matches(ROWS);
    if (!marked && (twins === 0 || !row.classList[0])) continue;
    rows.push({
      ...describe.element(row),
      level,
      marked,
      twins,
      size: like.length,
      shared: handlesOf(row).flatMap(({ css }) => (like.every((other) => other.matches(css)) ? [css] : [])),
      parts: keysOf(row, like, control),
    });
  }
  return rows;
}

/** Returns a function that says whether the control's row has left its list, and was not only drawn again. */
export function watchRow(control: Element): () => boolean {
  const row = control.closest(ROWS);
  const list = row?.parentElement;
  const size = list?.childElementCount ?? 0;
  return () => Boolean(list?.isConnected && !row?.isConnected && list.childElementCount === size - 1);
}
