import { defaultButton, formOf, submitsOnEnter, textFieldsOf } from '../read/forms.js';
import type { Key } from '../read/protocol.js';
import { takesText } from '../read/text.js';
import { focusedIn, viewOf } from '../read/tree.js';
import { commit, moveFocus, sendInput, withFocusEvents } from './focus.js';
import { clickByKey } from './pointer.js';

/** The legacy numbers, which many apps still read. */
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  ' ': 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
};
const PUNCTUATION: Record<string, [code: string, keyCode: number]> = {
  ';': ['Semicolon', 186],
  '=': ['Equal', 187],
  '+': ['Equal', 187],
  ',': ['Comma', 188],
  '-': ['Minus', 189],
  '.': ['Period', 190],
  '/': ['Slash', 191],
  '?': ['Slash', 191],
  '[': ['BracketLeft', 219],
  '\\': ['Backslash', 220],
  ']': ['BracketRight', 221],
};

function codesOf(key: string): [code: string, keyCode: number] {
  if (/^[a-z\d]$/i.test(key)) return [`${/\d/.test(key) ? 'Digit' : 'Key'}${key.toUpperCase()}`, key.toUpperCase().charCodeAt(0)];
  if (/^F\d+$/.test(key)) return [key, 111 + Number(key.slice(1))];
  return PUNCTUATION[key] ?? [key === ' ' ? 'Space' : key in KEY_CODES ? key : '', KEY_CODES[key] ?? 0];
}

/** Sends one key event, and returns whether the app let it be. */
export function sendKey(target: Element, type: 'keydown' | 'keypress' | 'keyup', { name, ctrl, meta, shift, alt, mod }: Key): boolean {
  const view = viewOf(target) ?? window;
  const key = shift && name.length === 1 ? name.toUpperCase() : name;
  const [code, down] = codesOf(key);
  const keyCode = type === 'keypress' && key !== 'Enter' ? key.charCodeAt(0) : down;
  const onApple = /Mac|iP/.test(view.navigator.platform);
  const event = new view.KeyboardEvent(type, {
    ...{
      bubbles: true,
      cancelable: true,
      composed: true,
      view,
      key,
      code,
      keyCode,
      which: keyCode,
      charCode: type === 'keypress' ? keyCode : 0,
    },
    ...{ ctrlKey: Boolean(ctrl || (mod && !onApple)), metaKey: Boolean(meta || (mod && onApple)), altKey: Boolean(alt) },
    shiftKey: Boolean(shift) || (key.length === 1 && key !== key.toLowerCase()),
  });
  withFocusEvents(target.ownerDocument, () => target.dispatchEvent(event));
  return !event.defaultPrevented;
}

/** Presses a key in an element, and does what the browser would do about a real one. */
export function pressKey(element: Element, key: Key): void {
  const document = element.ownerDocument;
  moveFocus(document, element === document.body ? undefined : element);
  const plain = !(key.ctrl || key.meta || key.alt || key.mod);
  const makesCharacter = plain && (key.name === 'Enter' || key.name.length === 1);
  const allowed = sendKey(element, 'keydown', key) && (!makesCharacter || sendKey(element, 'keypress', key)) && plain;
  if (allowed && key.name === 'Enter') enter(element);
  const released = sendKey(focusedIn(document) ?? element, 'keyup', key);
  if (
    allowed &&
    released &&
    key.name === ' ' &&
    element.matches('button,summary,input:is([type=checkbox],[type=radio],[type=submit],[type=button])')
  ) {
    clickByKey(element);
  }
}

function enter(element: Element): void {
  if (element.localName === 'input' && takesText(element) && !sendInput(element, 'beforeinput', 'insertLineBreak', '')) return;
  if (element.localName === 'input') commit(element);
  if (!element.isConnected) return;
  if (element.matches('a[href],button,summary,input:is([type=submit],[type=button],[type=reset],[type=image])')) clickByKey(element);
  const form = submitsOnEnter(element) && formOf(element);
  if (!form) return;
  const button = defaultButton(form);
  if (button && !button.matches(':disabled')) clickByKey(button);
  else if (!button && textFieldsOf(form).length === 1) (viewOf(form) ?? window).HTMLFormElement.prototype.requestSubmit.call(form);
}
