// Finds what a gesture was on: its control, the option that it picked, and the fields that it sent.

import { isToggle } from '../read/fields.js';
import { formOf, isSubmitButton } from '../read/forms.js';
import type { Subtree } from '../read/subtree.js';
import { takesText } from '../read/text.js';
import { isInside, nearest, viewOf } from '../read/tree.js';
import { isRendered, isVisible } from '../read/visibility.js';
import { pickAt } from '../sense/picks.js';
import { chainOf, type Describer, holderOf, shortText } from './element.js';
import { ROWS } from './rows.js';
import { DIALOGS } from './view.js';

export const LISTS = '[role=combobox],[aria-haspopup=listbox]';
const USABLE = `a[href],button,input,select,textarea,summary,[onclick],[contenteditable],${LISTS},${'button link menuitem menuitemcheckbox menuitemradio tab checkbox switch radio treeitem'.split(' ').map((role) => `[role=${role}]`)}`;
export const FIELDS = `input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image]),select,textarea,[contenteditable=true],[role=switch],[role=checkbox],${LISTS}`;
const MOST_FIELDS = 60;

/** What looks as if it could be clicked counts too, at the outermost element that says so. */
export function controlAt(target: Element): Element {
  const usable = nearest(target, (at) => at.matches(USABLE));
  if (usable) return (takesText(usable) && holderOf(usable, '[role=combobox]')) || usable;
  const points = (at: Element) => isRendered(at) && viewOf(at)?.getComputedStyle(at).cursor === 'pointer';
  const chain = chainOf(target);
  const end = chain.findIndex((at) => !points(at) || at.matches(ROWS));
  return chain[end - 1] ?? target;
}

/** A list that the app draws may give its options no role. */
export function optionAt(target: Element, subtree: Subtree, lastList: Element | undefined): { list: Element; name: string } | undefined {
  const open = holderOf(target, '[role=combobox][aria-expanded=true]');
  const item = open && nearest(target, (at) => at.matches('li,a,.item') && at !== open && isInside(at, open));
  return pickAt(target, subtree, lastList) ?? (item && { list: open, name: shortText(item) });
}

/** A submit button sends its form. Another button may send what was set beside it, or what its dialog asks for. */
export function fieldsSentBy(control: Element, edited: Map<Element, unknown>, describe: Describer): Element[] {
  if (!control.matches('button,[role=button],input[type=submit],input[type=button],input[type=image]')) return [];
  const form = isSubmitButton(control) ? formOf(control) : null;
  // A row's checkbox is an action of its list.
  const marksRow = (field: Element) => {
    const row = holderOf(field, ROWS);
    if (!row || !isToggle(field)) return false;
    return form ? !row.contains(control) && row.querySelectorAll('td,a').length > 2 : !holderOf(control, DIALOGS);
  };
  const set = [...edited.keys()].filter((field) => field.isConnected && !marksRow(field));
  const box =
    holderOf(control, DIALOGS) ??
    chainOf(control)
      .slice(1, 5)
      .find((holder) => !holder.matches('body,main') && set.some((field) => isInside(field, holder)));
  const belongs = (field: Element) => (form ? formOf(field) === form || isInside(field, form) : box && isInside(field, box));
  const isOffered = (field: Element) =>
    !field.matches(':disabled,[readonly]:not([role]),[aria-hidden=true]') && (isVisible(field) || edited.has(field));
  return describe
    .select(FIELDS)
    .filter((field) => belongs(field) && isOffered(field) && !marksRow(field) && !holderOf(field, LISTS))
    .slice(0, MOST_FIELDS);
}
