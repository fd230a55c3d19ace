import { KEYED_TYPES, LONGEST_TEXT, SLOW_KEY_MS } from '../../generated/rules.js';
import type { Touch } from '../read/protocol.js';
import { nextTask } from '../read/task.js';
import { isEditable, textOf } from '../read/text.js';
import { focusedIn, viewOf } from '../read/tree.js';
import { isCodeEditor, keysGoTo } from '../read/widgets.js';
import { announce, moveFocus, sendInput, uncommitted } from './focus.js';
import { sendKey } from './keyboard.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

/** A framework wraps the element's own setter, and ignores an `input` event after a value that came through that. */
function setValue(field: Field, value: string): void {
  const view = viewOf(field) ?? window;
  Reflect.set((field.localName === 'input' ? view.HTMLInputElement : view.HTMLTextAreaElement).prototype, 'value', value, field);
}

const isRegion = (element: Element) => isEditable(element) || isCodeEditor(element);

/** Whether the browser can read the text as a value of the field's type. */
export function accepts(field: Element, text: string): boolean {
  const { type } = field as Field;
  if (isRegion(field) || KEYED_TYPES.includes(type)) return true;
  const trial = field.cloneNode() as Field;
  trial.value = text;
  // The browser empties a value that it cannot read, but gives a range or a colour its default.
  if (type === 'range') return Number(trial.value) === Number(text);
  return type === 'color' ? trial.value === text.toLowerCase() : text === '' || trial.value !== '';
}

/** What came of a step of typing. `reworked` says that the app made something else of the edit. */
export interface Typed {
  next: number;
  whole: boolean;
  reworked: boolean;
}

const heldBy = (element: Element) => (isRegion(element) ? textOf(element, LONGEST_TEXT) : (element as Field).value);
const bare = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/**
 * Takes one step in replacing what a field holds. The first selects it all, and each of the others is a key or the paste.
 * `atOnce` takes all that are left.
 */
export function type(element: Element, touch: Touch): Typed {
  const { text, paste, atOnce, step = 0 } = touch;
  const target = keysGoTo(element);
  const byKeys = !paste && text !== '' && (isRegion(element) || KEYED_TYPES.includes((element as Field).type));
  const pieces = byKeys ? [...text] : [text];
  const piece = pieces[step - 1];
  const hadFocus = focusedIn(element.ownerDocument) === target;
  moveFocus(element.ownerDocument, target);
  let made: string | undefined;
  if (piece === undefined) selectAll(element, target);
  else if (isRegion(element)) enter(target, piece, byKeys, (inputType) => editRegion(target, inputType, piece));
  else {
    const field = element as Field;
    if (!uncommitted.has(field)) uncommitted.set(field, field.value);
    // A mask may have moved the caret since it got the focus.
    if (step === 1) field.select();
    else if (!hadFocus && field.selectionStart !== null) field.selectionStart = field.value.length;
    enter(field, piece, byKeys, (inputType) => {
      made = editField(field, inputType, piece, step === 1);
    });
  }
  const next = step < pieces.length ? step + 1 : 0;
  if (atOnce && next && element.isConnected) return type(element, { ...touch, step: next });
  const held = heldBy(element);
  return { next, whole: !next && bare(made ?? held).endsWith(bare(text)), reworked: isRegion(element) || (step > 0 && held !== made) };
}

/** An editor knows more of its text than the page does, so it is asked first. */
function selectAll(element: Element, target: Element): void {
  if (!isRegion(element)) {
    (element as Field).select();
    return;
  }
  const key = { name: 'a', mod: true } as const;
  if (sendKey(target, 'keydown', key) && isEditable(target)) {
    target.ownerDocument.getSelection()?.selectAllChildren(target);
    target.ownerDocument.dispatchEvent(new Event('selectionchange'));
  }
  sendKey(target, 'keyup', key);
}

/** Sends the events of a key, a paste, or with no text Backspace. Unless the app takes one of them over, `edit` does what the browser would. */
function enter(target: Element, text: string, isKey: boolean, edit: (inputType: string) => void): void {
  if (text && !isKey) {
    if (sendPaste(target, text)) edit('insertFromPaste');
    return;
  }
  const key = { name: text || 'Backspace' };
  if (sendKey(target, 'keydown', key) && (!text || sendKey(target, 'keypress', key))) edit(text ? 'insertText' : 'deleteContentBackward');
  sendKey(target, 'keyup', key);
}

/** Nothing is pasted into a date, a range or a colour: the browser's own widget sets those. */
function sendPaste(target: Element, text: string): boolean {
  const view = viewOf(target) ?? window;
  if (!view.DataTransfer || (target.localName === 'input' && !KEYED_TYPES.includes((target as Field).type))) return true;
  const clipboardData = new view.DataTransfer();
  clipboardData.setData('text/plain', text);
  return target.dispatchEvent(new view.ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true, clipboardData }));
}

/** Edits at the caret, and returns the value that this made. A type that has no caret to read, such as email, is added to at its end. */
function editField(field: Field, inputType: string, text: string, isFirst: boolean): string | undefined {
  if (!sendInput(field, 'beforeinput', inputType, text)) return undefined;
  const { value, selectionStart, selectionEnd, maxLength } = field;
  const head = value.slice(0, selectionStart ?? (isFirst ? 0 : value.length)) + text;
  const made = head + value.slice(selectionEnd ?? value.length);
  if (text && maxLength >= 0 && made.length > maxLength && KEYED_TYPES.includes(field.type)) return undefined;
  setValue(field, made);
  if (selectionStart !== null) field.setSelectionRange(head.length, head.length);
  sendInput(field, 'input', inputType, text);
  return made;
}

/** An editor either takes the edit over at `beforeinput`, or follows what the browser does to the region. */
function editRegion(region: Element, inputType: string, text: string): void {
  // To an editor, a `beforeinput` for a paste without its data is nothing to insert.
  const asKey = inputType === 'insertFromPaste' ? 'insertText' : inputType;
  if (sendInput(region, 'beforeinput', asKey, text)) region.ownerDocument.execCommand(text ? 'insertText' : 'delete', false, text);
}

/**
 * Lets the app answer a key: its timers of no delay run first, and after an edit that it reworked, a frame too.
 * A hidden tab has no frames, and its timers are a second late.
 */
export function afterKey(document: Document, { reworked }: Typed, slowly: boolean, then: () => void): void {
  let over = false;
  const goOn = () => {
    if (!over) nextTask(then);
    over = true;
  };
  if (document.hidden) {
    goOn();
    return;
  }
  setTimeout(goOn, slowly || reworked ? SLOW_KEY_MS : 0);
  if (reworked && !slowly) document.defaultView?.requestAnimationFrame?.(() => setTimeout(goOn));
}

export function choose(select: HTMLSelectElement, indexes: number[]): void {
  moveFocus(select.ownerDocument, select);
  const options = [...select.options];
  if (options.every((option, at) => option.selected === indexes.includes(at))) return;
  if (select.multiple) for (const [at, option] of options.entries()) option.selected = indexes.includes(at);
  else select.selectedIndex = indexes[0] ?? -1;
  announce(select, 'input');
  announce(select, 'change');
}
