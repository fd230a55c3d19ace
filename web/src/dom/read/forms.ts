import { entryIn, isChecked, valueIn } from './fields.js';
import type { Finder } from './find.js';
import { nameOf } from './names.js';
import type { Locator } from './protocol.js';
import { isSecret, versionOf } from './secrets.js';
import { takesText } from './text.js';
import { isInside, nearest } from './tree.js';
import { isVisible } from './visibility.js';

const FIELDS =
  'input:not([type=submit],[type=button],[type=reset],[type=image]),select,textarea,[contenteditable]:not([contenteditable=false]),' +
  '[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=listbox],[role=textbox]';

const FORMS = 'form,dialog,[role=form],[role=dialog],[role=alertdialog]';

export const formOf = (element: Element) => (element as HTMLInputElement).form ?? null;

export const isSubmitButton = (element: Element): element is HTMLButtonElement =>
  element.matches('button,input') && /^(submit|image)$/.test((element as HTMLButtonElement).type) && formOf(element) !== null;

/** A field named "elements" would hide that property of its form, and so for the others. */
function controlsOf(form: HTMLFormElement): Element[] {
  return [...(form.getRootNode() as Document).querySelectorAll('button,input,select,textarea')].filter((at) => formOf(at) === form);
}

export const defaultButton = (form: HTMLFormElement) => controlsOf(form).find(isSubmitButton);

/** Whether Enter in it asks to submit its form. */
export const submitsOnEnter = (element: Element) =>
  element.matches('input:not([type=submit],[type=button],[type=reset],[type=image],[type=file])') && formOf(element) !== null;

export const textFieldsOf = (form: HTMLFormElement) => controlsOf(form).filter((at) => submitsOnEnter(at) && takesText(at));

/** Lists the fields for which the browser would block a submit through a button, or with none through Enter. */
export function invalidFields(form: HTMLFormElement, button: Element | undefined): HTMLInputElement[] {
  if (form.hasAttribute('novalidate') || button?.hasAttribute('formnovalidate')) return [];
  return (controlsOf(form) as HTMLInputElement[]).filter((field) => field.willValidate && !field.validity.valid);
}

/** Keeps those that share the innermost ancestor with a control, since each row of a list may have the same field. */
function closestTo(control: Element, fields: Element[]): Element[] {
  const shared = nearest(control, (at) => fields.some((field) => isInside(field, at)));
  return fields.filter((field) => shared && isInside(field, shared));
}

/** Lists what the form around a control holds, but for the fields that are about to be set. A table row counts as a form. */
export function formValues(control: Element, finder: Finder, set: Locator[], unset: Locator[]): object[] {
  const located = (locators: Locator[]) => locators.flatMap((locator) => closestTo(control, [...finder.locate(locator).keys()]));
  const form = formOf(control);
  const around = form ?? nearest(control, (at) => at.matches(FORMS)) ?? nearest(control, (at) => at.matches('tr,[role=row],fieldset'));
  const inside = around ? [...finder.locate({ selector: FIELDS }, new Map([[around, undefined]])).keys()] : [];
  const named = located(unset).filter((field) => !inside.some((other) => isInside(other, field)));
  const fields = new Set([...inside, ...(form ? controlsOf(form).filter((at) => at.matches(FIELDS)) : []), ...named]);
  const skipped = new Set(located(set));
  return [...fields].flatMap((field) => (nearest(field, (at) => skipped.has(at)) ? [] : describeValue(field)));
}

/** A group of radio buttons is one value: the name of the one that is on. */
function describeValue(field: Element): object[] {
  const isRadio = field.matches('[type=radio],[role=radio]');
  if (isRadio && !isChecked(field)) return [];
  const hidden = !isVisible(field) || field.getAttribute('aria-hidden') === 'true';
  const titled = isRadio ? nearest(field, (at) => at.matches('fieldset:has(> legend),[role=radiogroup]')) : field;
  const name = (!hidden && titled && nameOf(titled)) || field.getAttribute('name') || field.id;
  if (isSecret(field)) return [{ name, value: versionOf(field as HTMLInputElement), secret: true }];
  return [{ name, value: (isRadio ? nameOf(field) || valueIn(field) : entryIn(field)) ?? null, hidden }];
}
