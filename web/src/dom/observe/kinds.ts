// Sorts out the elements that say something about how a fire went.

import {
  BUSY_CLASSES,
  MESSAGE_CLASSES,
  NOT_MESSAGE_CLASSES,
  PASSING_CLASSES,
  PASSING_ELEMENTS,
  SIGN_IN_NAMES,
  SIGN_OUT_NAMES,
  UNDO_NAMES,
} from '../../generated/rules.js';

/** An element's kind is a set of these bits. */
export const Kind = {
  control: 1,
  field: 2,
  form: 4,
  message: 8,
  undo: 16,
  busy: 32,
  invalid: 64,
  password: 128,
  passing: 256,
  signIn: 512,
  signOut: 1024,
} as const;

export const LIVE = 'output,[role=alert],[role=status],[role=log],[aria-live=polite],[aria-live=assertive]';
export const BUTTONS = 'button,a[href],input:is([type=submit],[type=button],[type=image]),[role=button]';
export const FORMS = 'form,dialog,[role=form],[role=dialog],[role=alertdialog]';

const BUSY = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])';
const TAGS = new Set(['a', 'button', 'input', 'select', 'textarea', 'form', 'dialog', 'details', 'output', 'progress']);
const CONTROL_ROLES =
  /^(button|link|checkbox|radio|switch|tab|option|menuitem\w*|treeitem|slider|spinbutton|combobox|textbox|(alert)?dialog)$/;
const NEVER_MESSAGES = 'html,body,main,nav,label,legend,i,svg,table,td,th,td *,label *,button *,a[href] *,pre *,code *';

/** Makes a test for text that has any of some words or phrases. */
export function anyWord(words: readonly string[]): RegExp {
  return new RegExp(`(?<![\\p{L}\\d])(${words.join('|')})(?![\\p{L}\\d])`, 'iu');
}

const MESSAGE = anyWord(MESSAGE_CLASSES);
const NOT_MESSAGE = anyWord(NOT_MESSAGE_CLASSES);
const WORKING = anyWord(BUSY_CLASSES);
const PASSING = anyWord(PASSING_CLASSES);
const UNDO = new RegExp(`^\\s*${anyWord(UNDO_NAMES).source}`, 'iu');

const SIGN_IN = new RegExp(`^(${SIGN_IN_NAMES.join('|')})$`, 'iu');
const SIGN_OUT = new RegExp(`^${anyWord(SIGN_OUT_NAMES).source}`, 'iu');

const MOST_CACHED = 2000;
const kindsByClass = new Map<string, number>();

function kindByClass(classes: string): number {
  let kind = kindsByClass.get(classes);
  if (kind !== undefined) return kind;
  kind = 0;
  // A name with a colon applies only in some state, which the element need not be in.
  for (const name of classes.split(/\s+/).filter((name) => !name.includes(':'))) {
    const words = name.replace(/([a-z])([A-Z])/g, '$1-$2');
    if (words === 'is-invalid') kind |= Kind.invalid;
    if (NOT_MESSAGE.test(words)) continue;
    if (MESSAGE.test(words)) kind |= Kind.message;
    if (WORKING.test(words)) kind |= Kind.busy;
    if (PASSING.test(words)) kind |= Kind.passing;
  }
  if (kindsByClass.size >= MOST_CACHED) kindsByClass.clear();
  kindsByClass.set(classes, kind);
  return kind;
}

/** What a button says, without the cost of its accessible name. */
export function captionOf(button: Element): string {
  const text = button.localName === 'input' ? (button as HTMLInputElement).value : button.textContent?.trim();
  return button.getAttribute('aria-label') || text || button.getAttribute('title') || '';
}

function kindByCaption(button: Element): number {
  const caption = captionOf(button);
  if (UNDO.test(caption)) return button.closest('[role=toolbar]') ? 0 : Kind.undo;
  if (SIGN_IN.test(caption)) return Kind.signIn;
  return SIGN_OUT.test(caption) ? Kind.signOut : 0;
}

/** `attributes` has the names of the element's own. Most elements have none that matter. */
export function kindOf(element: Element, attributes: string[]): number {
  const tag = element.localName;
  const byClass = attributes.includes('class') ? kindByClass(element.getAttribute('class') as string) : 0;
  const described = attributes.some((name) => name === 'role' || name === 'id' || name.startsWith('aria-'));
  if (!byClass && !described && !TAGS.has(tag)) return 0;
  if (described && element.matches(PASSING_ELEMENTS)) return Kind.passing;

  const isButton = element.matches(BUTTONS);
  const isField = !isButton && (tag === 'input' || tag === 'select' || tag === 'textarea');
  const isControl = isButton || isField || tag === 'details' || tag === 'dialog' || CONTROL_ROLES.test(element.getAttribute('role') ?? '');
  // A class such as "tooltip" is also given to what has one.
  if (byClass & Kind.passing && !isControl && element.matches('body > *,[role=presentation]') && !element.querySelector(BUTTONS))
    return Kind.passing;

  let kind = byClass & Kind.busy;
  if (isControl) kind |= Kind.control;
  if (isField) kind |= Kind.field | (byClass & Kind.invalid);
  if (isField && (element as HTMLInputElement).type === 'password') kind |= Kind.password;
  if (isButton) kind |= kindByCaption(element);
  if (described && element.getAttribute('aria-invalid') === 'true') kind |= Kind.invalid;
  if (isButton || isField) return element.getAttribute('aria-busy') === 'true' ? kind | Kind.busy : kind;
  if (element.matches(FORMS)) kind |= Kind.form;
  if (element.matches(BUSY)) kind |= Kind.busy;
  if (element.matches(LIVE) || (byClass & Kind.message && !isControl && !element.matches(NEVER_MESSAGES))) kind |= Kind.message;
  return kind;
}
