// What controls hold.

import { LONGEST_TEXT } from '../../generated/rules.js';
import { nameOf } from './names.js';
import { isSecret } from './secrets.js';
import { isEditable, squash, takesText, textOf } from './text.js';
import { nearest, roleAttribute } from './tree.js';

const TOGGLES = 'input:is([type=checkbox],[type=radio]),[role=checkbox],[role=radio],[role=switch],[aria-checked],[aria-pressed]';

const FIELDS = `input:not([type=hidden],[type=button],[type=submit]),select,textarea,${TOGGLES}`;

/** A checkbox has flipped before any listener hears its click. While that gesture is judged, this has what was so before. */
export const beforeClick = new Map<Element, boolean>();

/** What fields held at a gesture that is only now being judged. */
export const valuesThen = new Map<Element, string | undefined>();

export const isToggle = (element: Element) => element.matches(TOGGLES);

/** Returns the one field that a label, a wrapper or a web component stands for, or else the element itself. */
export function fieldOf(element: Element): Element {
  if (element.matches(`${FIELDS},button,option,[role],[aria-selected]`) || isEditable(element)) return element;
  const labelled = element.localName === 'label' && (element as HTMLLabelElement).control;
  const inside = [element, element.shadowRoot].flatMap((tree) => [...(tree?.querySelectorAll(FIELDS) ?? [])]);
  return labelled || (inside.length === 1 && inside[0]) || element;
}

export function isChecked(element: Element): boolean {
  if (element.localName === 'input') return beforeClick.get(element) ?? (element as HTMLInputElement).checked;
  const state = ['aria-checked', 'aria-pressed', 'aria-selected'].find((name) => element.hasAttribute(name));
  return state ? element.getAttribute(state) === 'true' : (element as HTMLOptionElement).selected === true;
}

export const isEnabled = (element: Element) =>
  !element.matches(':disabled') && !nearest(element, (at) => at.getAttribute('aria-disabled') === 'true');

/** Returns a field's own value, or the text of a control that the app draws. */
export function valueIn(element: Element): string | undefined {
  if (isSecret(element)) return undefined;
  if (valuesThen.has(element)) return valuesThen.get(element);
  const { value } = element as HTMLInputElement;
  if (element.matches('input,select,textarea,output') || (isToggle(element) && value)) return value;
  const isDecoration = (part: Element) => roleAttribute(element) === 'combobox' && part.getAttribute('aria-hidden') === 'true';
  return textOf(element, LONGEST_TEXT, isDecoration);
}

/** Returns what a person has entered, in the terms in which the driver takes it. */
export function entryIn(element: Element): string | boolean | string[] | undefined {
  if (isToggle(element)) return isChecked(element);
  if (element.localName === 'select') {
    const { selectedOptions, multiple } = element as HTMLSelectElement;
    const names = [...selectedOptions].map(({ label }) => squash(label));
    return multiple ? names : names[0];
  }
  const isList = roleAttribute(element) === 'listbox';
  const members = [...element.querySelectorAll(isList ? '[role=option]' : TOGGLES)].filter(
    (member) => !member.matches('[aria-hidden=true]'),
  );
  if (members.length === 0 || takesText(element)) return valueIn(element);
  const names = members.filter(isChecked).map(nameOf);
  const single = isList ? element.getAttribute('aria-multiselectable') !== 'true' : members[0]?.matches('[type=radio],[role=radio]');
  return single ? names[0] : names;
}

/** Returns the text that an element shows, which for a field is its entry. */
export function textIn(element: Element): string {
  if (isSecret(element) || element.matches('input:is([type=checkbox],[type=radio])')) return '';
  if (!element.matches('input,select,textarea')) return textOf(element, LONGEST_TEXT, isSecret);
  return squash([entryIn(element)].flat().join(', ')).slice(0, LONGEST_TEXT);
}
