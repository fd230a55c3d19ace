import { entryIn, fieldOf, isChecked, isToggle, valueIn } from './fields.js';
import type { Finder } from './find.js';
import { nameOf } from './names.js';
import type { Locator, Query } from './protocol.js';
import { captionOf, describeRegion, FIELDS, regionOf } from './region.js';
import { isSecret } from './secrets.js';
import { takesText } from './text.js';
import { isInside, nearest } from './tree.js';
import { isVisible } from './visibility.js';

const FORMS = 'form,dialog,[role=form],[role=dialog],[role=alertdialog]';

export const formOf = (element: Element) => (element as HTMLInputElement).form ?? null;

export const isSubmitButton = (element: Element): element is HTMLButtonElement =>
  element.matches('button,input') && /^(submit|image)$/.test((element as HTMLButtonElement).type) && formOf(element) !== null;

/** A field named "elements" would hide that property of its form, and so for the others. */
function controlsOf(form: HTMLFormElement): Element[] {
  return [...(form.getRootNode() as Document).querySelectorAll('button,input,select,textarea')].filter((at) => formOf(at) === form);
}

export const defaultButton = (form: HTMLFormElement) => controlsOf(form).find(isSubmitButton);

/** The buttons that send a field's form, or that send just what a button does. */
export function sendersBeside(control: Element): Element[] {
  const form = formOf(control) ?? (control.closest('form') as HTMLFormElement | null);
  const isAlike = (other: Element) =>
    ['name', 'value', 'formaction', 'formmethod'].every((name) => other.getAttribute(name) === control.getAttribute(name));
  return (form ? controlsOf(form) : []).filter((other) => isSubmitButton(other) && (!isSubmitButton(control) || isAlike(other)));
}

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

/** Says what the form around a control holds, and what stands written there. A table row counts as a form. */
export function readForm(control: Element, finder: Finder, { scope, set = [], unset = [] }: Query): object {
  const located = (locator: Locator) => closestTo(control, [...finder.locate(locator).keys()]);
  const fieldsIn = (box: Element) => [...finder.locate({ selector: FIELDS }, new Map([[box, undefined]])).keys()];
  const form = formOf(control);
  const around = form ?? nearest(control, (at) => at.matches(FORMS)) ?? nearest(control, (at) => at.matches('tr,[role=row],fieldset'));
  const inside = around ? fieldsIn(around) : [];
  const named = unset.flatMap(located).filter((field) => !inside.some((other) => isInside(other, field)));
  const own = new Set([...inside, ...(form ? controlsOf(form).filter((at) => at.matches(FIELDS)) : []), ...named]);

  const rows = finder.run({ scope: scope.slice(0, scope.map(({ rows }) => Boolean(rows)).lastIndexOf(true) + 1), want: {}, limit: 0 });
  const row = scope.some((step) => step.rows) ? nearest(control, (at) => rows.has(at)) : undefined;
  const region = regionOf(control, form ?? nearest(control, (at) => at.matches('[role=form],fieldset')), row);
  const nearby = fieldsIn(region).filter((field) => !nearest(field, (at) => own.has(at)));

  const given = set.map(located);
  const skipped = new Set(given.flat());
  const others = [...own, ...nearby].filter((field) => !nearest(field, (at) => skipped.has(at)));
  const inOrder = [...others, ...skipped].sort((a, b) => (a.compareDocumentPosition(b) & a.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const places = new Map(inOrder.map((field, place) => [field, place]));
  const common = (field: Element) => ({ place: places.get(field), blank: isBlank(field), caption: titleOf(field) });
  const values = [
    ...others.flatMap((field) => describeValue(field).map((facts) => ({ ...facts, ...common(field), nearby: !own.has(field) }))),
    ...given.flatMap((parts, at) => parts.map((part) => ({ ...describeSet(part), ...common(part), set: at + 1 }))),
  ];
  return { form: values, region: describeRegion(control, region, row) };
}

/** A list that shows only its prompt holds nothing. */
const isBlank = (field: Element) =>
  field.matches('input:not([type=checkbox],[type=radio]),select,textarea')
    ? (field as HTMLInputElement).value === ''
    : field.hasAttribute('data-placeholder');

/** Returns a better label than a field's own name: its group's for a radio button, or the words before one that has none. */
function titleOf(field: Element): string {
  if (!field.matches('[type=radio],[role=radio]')) return nameOf(field) ? '' : captionOf(field);
  const group = nearest(field, (at) => at.matches('fieldset:has(> legend),[role=radiogroup]'));
  return group ? nameOf(group) : '';
}

/** Describes an element that the input sets, so that it can be read back. */
function describeSet(part: Element): object {
  const field = fieldOf(part);
  const facts = { name: nameOf(part), hidden: !isVisible(part) || part.getAttribute('aria-hidden') === 'true' };
  if (isSecret(part) || isSecret(field)) return { ...facts, secret: true };
  const chosen = isToggle(field) ? [field].filter(isChecked) : [...field.querySelectorAll(':checked,[aria-checked=true]')];
  const isPlain = field.matches('input:not([role=combobox]),select,textarea') || isToggle(field) || chosen.length > 0;
  const value = entryIn(isToggle(field) ? part : field) ?? null;
  return {
    ...facts,
    value,
    codes: chosen.map((one) => (one as HTMLOptionElement).value ?? ''),
    drawn: !isPlain && typeof value === 'string',
  };
}

/** A group of radio buttons is one value: the name of the one that is on. */
function describeValue(field: Element): object[] {
  const isRadio = field.matches('[type=radio],[role=radio]');
  if (isRadio && !isChecked(field)) return [];
  const hidden = !isVisible(field) || field.getAttribute('aria-hidden') === 'true';
  const titled = isRadio ? nearest(field, (at) => at.matches('fieldset:has(> legend),[role=radiogroup]')) : field;
  const name = (!hidden && titled && nameOf(titled)) || field.getAttribute('name') || field.id;
  if (isSecret(field)) return [{ name, value: (field as HTMLInputElement).value ?? field.textContent, secret: true }];
  return [{ name, value: (isRadio ? nameOf(field) || valueIn(field) : entryIn(field)) ?? null, hidden }];
}
