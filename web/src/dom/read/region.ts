// Reads the words around a control, which a person's yes to it is about.

import { nameOf } from './names.js';
import { isSecret } from './secrets.js';
import { squash, textOf } from './text.js';
import { childrenOf, isElement, isInside, nearest, OWN_UI, parentOf, referredBy, viewOf } from './tree.js';
import { isRendered } from './visibility.js';

export const FIELDS =
  'input:not([type=submit],[type=button],[type=reset],[type=image]),select,textarea,[contenteditable]:not([contenteditable=false]),' +
  '[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=listbox],[role=textbox]';

const DIALOGS = 'dialog,[role=dialog],[role=alertdialog]';
const ROWS = 'tr,[role=row]';
const SECTIONS = `li,article,section,aside,main,body,[role=listitem],[role=region],[role=main],${ROWS},${DIALOGS}`;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const SITE_NAMES = ':is(header,[role=banner]) :is(h1:has(a[href]),a[href] h1)';
const UNREAD =
  `[${OWN_UI}],script,style,template,noscript,svg,progress,marquee,${FIELDS},` +
  '[role=timer],[role=progressbar],[role=alert],[role=log],[role=marquee],[role=tooltip],[role=menu]';
const LIVE = 'output,[role=status],[aria-live]:not([aria-live=off])';
const HINTS = '[class*=error i],[class*=invalid i],[class*=feedback i],[class*=spinner i],[class*=helper i],[class*=hint i]';
const MONEY = /\p{Sc}|\b(total|USD|EUR|GBP|CHF)\b/iu;
const MOST_LINES = 2000;
const LONGEST_NAME = 200;

interface Line {
  text: string;
  /** It counts only for the sums of money in it. */
  aside: boolean;
}

const above = (element: Element) => nearest(parentOf(element), () => true);
const hasMoney = (lines: Line[]) => lines.some(({ text }) => MONEY.test(text));

/** Returns what an element shows, a line for each block. A table's row is one line. */
function linesOf(root: Element): Line[] {
  const lines: Line[] = [];
  const errors = [...root.querySelectorAll('[aria-errormessage]')].flatMap((field) => referredBy(field, 'aria-errormessage'));
  const hints = new Set([...root.querySelectorAll(FIELDS)].flatMap((field) => referredBy(field, 'aria-describedby')));
  const isAside = (element: Element) =>
    element.matches(`${LIVE},button,[role=button]`) ||
    Boolean((element as HTMLLabelElement).control) ||
    hints.has(element) ||
    (element.matches(HINTS) && !element.querySelector(FIELDS));
  let text = '';
  const endLine = (aside: boolean) => {
    const words = squash(text).replace(/^[· ]+|[· ]+$/g, '');
    if (words) lines.push({ text: words.replace(/( ·)+ /g, ' · '), aside });
    text = '';
  };
  const read = (element: Element, aside: boolean) => {
    const folded = element.localName === 'details' && !element.hasAttribute('open');
    for (const child of folded ? element.querySelectorAll(':scope > summary') : childrenOf(element)) {
      if (lines.length >= MOST_LINES) return;
      if (child.nodeType === 3) text += (child as Text).data;
      if (!isElement(child) || child.matches(UNREAD) || errors.includes(child) || isSecret(child)) continue;
      const { display = '', visibility = '' } = viewOf(child)?.getComputedStyle(child) ?? {};
      if (display === 'none' || visibility === 'hidden') continue;
      const childAside = aside || isAside(child);
      if (childAside && !aside && display.startsWith('inline') && !child.matches('button,label,[role=button]')) {
        // The line goes on around it. What came before is its label, or the sign of its currency.
        const before = text;
        text = before.replace(/.*\d/s, '');
        const label = text;
        read(child, true);
        if (text !== label) endLine(true);
        text = before;
        continue;
      }
      const breaks = childAside !== aside || child.localName === 'br' || !/^(inline|contents|table-cell|$)/.test(display);
      if (breaks) endLine(aside);
      if (display === 'table-cell') text += ' · ';
      read(child, childAside);
      if (breaks) endLine(childAside);
    }
  };
  read(root, false);
  endLine(false);
  return lines;
}

/** Returns the nearest element from `start` up that passes a test, or else the section that it is in. */
const widen = (start: Element, test: (at: Element) => unknown) => nearest(start, (at) => at.matches(SECTIONS) || test(at)) ?? start;

/** Returns a control's dialog, else its form or row, else the nearest box that says or holds something. */
export function regionOf(control: Element, form: Element | undefined, row: Element | undefined): Element {
  if (control.matches('[role^=menuitem]')) return control;
  const ownRow = row ?? nearest(control, (at) => at.matches(ROWS));
  const outer = form && ownRow && isInside(form, ownRow) ? ownRow : (form ?? ownRow);
  const saysSomething = (at: Element) => at.querySelector(FIELDS) || linesOf(at).some(({ aside }) => !aside);
  return nearest(control, (at) => at.matches(DIALOGS)) ?? outer ?? widen(above(control) ?? control, saysSomething);
}

/** A total often stands beside the form or the button, and then counts too. A list's other rows do not. */
function linesWithSums(region: Element, isRow: boolean): Line[] {
  const lines = linesOf(region);
  if (isRow || hasMoney(lines) || region.matches('[role^=menuitem]')) return lines;
  const around = widen(region, (at) => at !== region && hasMoney(linesOf(at)));
  return around === region ? lines : [...lines, ...linesOf(around).map(({ text }) => ({ text, aside: true }))];
}

function headingOf(region: Element, isRow: boolean): string {
  const first = (root: Element | Document, selector: string) =>
    [...root.querySelectorAll(selector)]
      .filter(isRendered)
      .map((at) => textOf(at, LONGEST_NAME, isSecret))
      .find(Boolean);
  const own = isRow ? (first(region, `${HEADINGS},th,[role=rowheader]`) ?? linesOf(region).find(({ aside }) => !aside)?.text) : undefined;
  const ofDialog = region.matches(DIALOGS) ? first(region, HEADINGS) : undefined;
  const page = region.ownerDocument;
  const ofPage = () => {
    const heading = first(page, 'h1');
    // A linked heading in the banner is the site's name, to which the title adds the page's. A count of unread things may lead it.
    const isSiteName = heading && heading === first(page, SITE_NAMES) && page.title.includes(heading);
    return isSiteName ? page.title.replace(/^\(\d+\+?\) */, '').slice(0, LONGEST_NAME) : heading;
  };
  return own ?? ofDialog ?? first(page, 'main h1') ?? ofPage() ?? first(region, HEADINGS) ?? '';
}

/** Describes a control's region for Go, which decides what in it is noise and what is a sum. */
export function describeRegion(control: Element, region: Element, row: Element | undefined): object {
  if (!isRendered(region)) return { detached: !control.isConnected };
  const isRow = region === row || region.matches(`${ROWS},li,[role=listitem]`);
  const dialog = region.matches(DIALOGS);
  // A row's name is its heading again, mixed with the names of its controls.
  const name = control.matches(ROWS) ? '' : nameOf(control);
  return { heading: headingOf(region, isRow), control: name, dialog, lines: linesWithSums(region, isRow) };
}

/** Returns the words for a field which has no label. The only checkbox in a table's row stands for that row. */
export function captionOf(field: Element): string {
  const row = field.matches('[type=checkbox],[role=checkbox]') ? nearest(field, (at) => at.matches(ROWS)) : undefined;
  if (row?.querySelectorAll('[type=checkbox],[role=checkbox]').length !== 1) return wordsBefore(field);
  const words = linesOf(row).filter(({ aside }) => !aside);
  const ofRow = words.map(({ text }) => text).join(' · ');
  return ofRow.slice(0, LONGEST_NAME);
}

function wordsBefore(field: Element): string {
  const box = nearest(field, (at) => at.previousSibling && squash((at.previousElementSibling ?? at.previousSibling).textContent));
  const before = box?.previousElementSibling;
  if (!box || box.querySelectorAll(FIELDS).length > 1 || before?.matches(FIELDS) || before?.querySelector(FIELDS)) return '';
  const words = before ? textOf(before, LONGEST_NAME, isSecret) : squash(box.previousSibling?.textContent);
  return words.length < 60 && !box.matches(`form,${SECTIONS}`) ? words : '';
}
