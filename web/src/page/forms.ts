import { entryIn, isChecked } from './fields.js';
import type { Finder } from './find.js';
import { nameOf } from './names.js';
import type { Locator } from './protocol.js';
import { isSecret, versionOf } from './secrets.js';
import { takesText } from './text.js';
import { nearest } from './tree.js';
import { isVisible } from './visibility.js';

const FIELDS =
  'input:not([type=submit],[type=button],[type=reset],[type=image]),select,textarea,[contenteditable]:not([contenteditable=false]),' +
  '[role=combobox],[role=checkbox],[role=switch],[role=radio],[role=listbox],[role=textbox]';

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

/** Lists what the form around a control holds, but for the fields that are about to be set. */
export function formValues(control: Element, finder: Finder, set: Locator[], unset: Locator[]): object[] {
  const located = (locators: Locator[]) => locators.flatMap((locator) => [...finder.locate(locator).keys()]);
  const form = formOf(control);
  const around = form ?? nearest(control, (at) => at.matches('form,dialog,[role=form],[role=dialog],[role=alertdialog]'));
  const skipped = new Set(located(set));
  const fields = new Set([
    ...(around?.querySelectorAll(FIELDS) ?? []),
    ...(form ? controlsOf(form).filter((at) => at.matches(FIELDS)) : []),
    ...(around ? [] : located(unset)),
  ]);
  return [...fields].flatMap((field): object[] => {
    const isRadio = field.matches('[type=radio],[role=radio]');
    if (nearest(field, (at) => skipped.has(at)) || (isRadio && !isChecked(field))) return [];
    const hidden = !isVisible(field) || field.getAttribute('aria-hidden') === 'true';
    const name = (!hidden && nameOf(field)) || field.getAttribute('name') || field.id;
    if (isSecret(field)) return [{ name, value: versionOf(field as HTMLInputElement), secret: true }];
    return [{ name, value: entryIn(field) ?? null, hidden }];
  });
}
