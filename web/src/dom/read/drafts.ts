// Which fields hold text that a person has typed and not sent.

import { LONGEST_TEXT, SUBMIT_NAMES } from '../../generated/rules.js';
import { driver } from './authorship.js';
import { nameOf } from './names.js';
import { isSecret } from './secrets.js';
import type { Subtree } from './subtree.js';
import { nextTask } from './task.js';
import { isEditable, TEXT_FIELDS, takesText, textOf } from './text.js';
import { isElement, nearest, onPath } from './tree.js';

const SENDS = new RegExp(`\\b(${SUBMIT_NAMES.join('|')})\\b`, 'i');

/** What each field held after the person's latest edit of it, and that edit's number. */
const drafts = new WeakMap<Element, { text: string; edit: number }>();
let edits = 0;

const heldBy = (field: Element) => (isEditable(field) ? textOf(field, LONGEST_TEXT) : (field as HTMLInputElement).value);

/** An app may format what was typed, and it is still the person's. */
const bare = (text: string) => text.replace(/[\p{P}\s]/gu, '').toLowerCase();

const regionOf = (element: Element) => nearest(element, (at) => !(at.parentElement && isEditable(at.parentElement))) ?? element;

/** Describes a field's draft. There is none once the app has emptied the field, or put something else in it. */
export function draftIn(field: Element): object | undefined {
  const draft = drafts.get(regionOf(field));
  const text = draft ? heldBy(field) : '';
  if (!draft?.text.trim() || !text.trim() || !bare(text).includes(bare(draft.text))) return undefined;
  return { label: nameOf(field), text: isSecret(field) ? '' : text, edit: draft.edit };
}

/** The driver has typed over whatever the field held. */
export const dropDraft = (field: Element) => void drafts.delete(regionOf(field));

function edited(field: Element): void {
  const draft = { text: heldBy(field), edit: ++edits };
  drafts.set(field, draft);
  // A mask or an editor has had its say by then.
  nextTask(() => {
    draft.text = heldBy(field);
  });
}

const fieldsIn = (element: Element) => [element, element.shadowRoot].flatMap((root) => [...(root?.querySelectorAll(TEXT_FIELDS) ?? [])]);

function sent(around: Element | undefined): void {
  for (const field of around ? fieldsIn(around) : []) drafts.delete(field);
}

/** A form says when it is sent. Without one, Enter in a line or a button such as Save beside the field does. */
export function followDrafts(subtree: Subtree): () => void {
  return subtree.listen(['beforeinput', 'keydown', 'click', 'submit'], (event) => {
    const [target] = event.composedPath();
    if (!event.isTrusted || !isElement(target) || !subtree.holds(target)) return;
    if (event.type === 'submit') sent(target);
    else if (event.type === 'click') {
      const button = onPath(event, (at) => at.matches('button,[role=button],input[type=button]')) as HTMLButtonElement | undefined;
      const submits = button?.form && button.type === 'submit';
      if (button && !submits && SENDS.test(nameOf(button))) sent(nearest(button, (at) => fieldsIn(at).length > 0));
    } else if (event.type === 'keydown') {
      const { key, isComposing } = event as KeyboardEvent;
      if (key === 'Enter' && !isComposing && target.localName === 'input' && !(target as HTMLInputElement).form) drafts.delete(target);
    } else if (!driver.touching && takesText(target) && (isEditable(target) || !isLineBreakIn(target, event))) edited(regionOf(target));
  });
}

const isLineBreakIn = (field: Element, event: Event) =>
  field.localName === 'input' && (event as InputEvent).inputType === 'insertLineBreak';
