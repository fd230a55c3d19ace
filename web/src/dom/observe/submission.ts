// What became of a form that was submitted, and what the forms on a page ask for.

import {
  LONGEST_MESSAGE,
  MOST_MESSAGES,
  NOT_SIGN_IN_NAMES,
  SIGN_IN_MOST_FIELDS,
  SIGN_IN_NAMES,
  SUBMIT_NAMES,
  UNFIT_VALUE,
} from '../../generated/rules.js';
import { formOf, isSubmitButton } from '../read/forms.js';
import { nameOf } from '../read/names.js';
import { refOf } from '../read/refs.js';
import { isSecret } from '../read/secrets.js';
import { takesText, textOf } from '../read/text.js';
import { isInside, nearest, referredBy } from '../read/tree.js';
import { isRendered } from '../read/visibility.js';
import { anyWord, BUTTONS, captionOf, FORMS, Kind } from './kinds.js';
import { messagesIn } from './messages.js';
import { heldBy, partsOf, type RenderNode } from './render-tree.js';

const SUBMIT = anyWord(SUBMIT_NAMES);
const SIGN_IN = anyWord(SIGN_IN_NAMES);
const NOT_SIGN_IN = anyWord(NOT_SIGN_IN_NAMES);

export interface Submission {
  form: Element;
  tick: number;
  signature: string;
  /** What its fields held. */
  filled: string[];
  /** The fields that failed the browser's own validation. */
  blocked: Set<Element>;
}

const fieldsIn = (form: RenderNode) => partsOf(form, Kind.field).map(({ element }) => element);

export const findForm = (page: RenderNode, form: Element) => partsOf(page, Kind.form).find(({ element }) => element === form);

/** Stands for a form by the names of its fields. It is empty for one with none. */
export function signatureOf(form: RenderNode): string {
  const names = fieldsIn(form).map((field) => field.getAttribute('name') || (field as HTMLInputElement).type);
  return [...new Set(names)].sort().join(' ').slice(0, LONGEST_MESSAGE);
}

/** Lists the names of the hidden fields that have a value, in the forms that post. */
export function carriedOn(page: RenderNode): string[] {
  const hidden = ({ element }: RenderNode) => [
    ...element.querySelectorAll<HTMLInputElement>('form[method=post i] input[type=hidden][name]'),
  ];
  return [
    ...new Set(
      partsOf(page, Kind.form)
        .flatMap(hidden)
        .flatMap(({ name, value }) => (value ? name : [])),
    ),
  ];
}

/** Apps empty a password when they turn a form down, so secrets are left out. */
export function fillingOf(form: RenderNode): string[] {
  return fieldsIn(form).map((field) => (isSecret(field) ? '' : heldBy(field)));
}

/** Returns the form or dialog that pressing a button asks to submit, if it does. */
export function formSubmittedBy(button: Element): Element | undefined {
  if (isSubmitButton(button)) return formOf(button) ?? undefined;
  if (button.localName === 'a' || !SUBMIT.test(captionOf(button))) return undefined;
  const form = nearest(button, (at) => at.matches(FORMS));
  // A form's own submit button shows that this one does something else.
  return form?.querySelector('input,select,textarea') && !form.querySelector('[type=submit]') ? form : undefined;
}

/** Returns the submitted form as it shows now, though the app may have drawn it anew. */
export function formNow(page: RenderNode, { form, signature }: Submission): RenderNode | undefined {
  if (form.isConnected || signature === '') return findForm(page, form);
  const alike = partsOf(page, Kind.form).filter((other) => signatureOf(other) === signature);
  return alike.length === 1 ? alike[0] : undefined;
}

export function isKept(form: RenderNode, { filled }: Submission): boolean {
  const now = fillingOf(form);
  return now.length === filled.length && now.every((held, i) => held === filled[i]);
}

/** Finds what the page says is wrong with a field: what the field points to, or a message in a box that they alone share. */
function complaintAbout(field: Element, page: RenderNode): string {
  const pointedTo = (attribute: string) => referredBy(field, attribute).filter(isRendered);
  const messages = messagesIn(page).map(({ element }) => element);
  const box = nearest(field, (at) => messages.some((message) => isInside(message, at)));
  const beside =
    box?.querySelectorAll('input:not([type=hidden]),select,textarea').length === 1 ? messages.filter((at) => isInside(at, box)) : [];
  const sources = [pointedTo('aria-errormessage'), beside.slice(-1), pointedTo('aria-describedby')].find((found) => found.length > 0);
  return sources?.map((source) => textOf(source, 2 * LONGEST_MESSAGE, isSecret)).join(' ') ?? '';
}

export function describeInvalid(fields: Element[], blocked: Element[], page: RenderNode): object[] {
  return [...new Set([...blocked, ...fields])].slice(0, MOST_MESSAGES).map((field) => {
    // The browser's message can quote the value.
    const native = isSecret(field) ? UNFIT_VALUE : ((field as HTMLInputElement).validationMessage ?? '');
    const message = (complaintAbout(field, page) || native).slice(0, LONGEST_MESSAGE);
    return { ref: refOf(field), name: nameOf(field) || field.getAttribute('name') || field.id, message };
  });
}

/** Lists the password fields of the forms for signing in. Those for signing up or for changing a password are not among them. */
export function signInsOn(page: RenderNode): Element[] {
  const passwords = partsOf(page, Kind.password).map(({ element }) => element);
  return passwords.filter((password) => {
    const form =
      formOf(password) ?? nearest(password, (at) => [...at.querySelectorAll(BUTTONS)].some((button) => SIGN_IN.test(captionOf(button))));
    const purpose = password.getAttribute('autocomplete') ?? '';
    if (!form || purpose.includes('new-password') || passwords.filter((other) => isInside(other, form)).length > 1) return false;
    const fields = [...form.querySelectorAll('input,textarea')].filter((field) => takesText(field) && isRendered(field));
    if (fields.length > SIGN_IN_MOST_FIELDS) return false;
    const captions = [...form.querySelectorAll(BUTTONS)].filter((at) => !formOf(password) || isSubmitButton(at)).map(captionOf);
    if (captions.some((caption) => SIGN_IN.test(caption))) return true;
    if (captions.some((caption) => NOT_SIGN_IN.test(caption))) return false;
    return (
      purpose.includes('current-password') ||
      SIGN_IN.test(`${form.getAttribute('action')} ${form.getAttribute('id')} ${textOf(form, LONGEST_MESSAGE)}`)
    );
  });
}
