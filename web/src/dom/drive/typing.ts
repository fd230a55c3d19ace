import { KEYED_TYPES } from '../../generated/rules.js';
import { isEditable } from '../read/text.js';
import { viewOf } from '../read/tree.js';
import { announce, moveFocus, sendInput, uncommitted } from './focus.js';
import { sendKey } from './keyboard.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

/** A framework wraps the element's own setter, and ignores an `input` event after a value that came through that. */
function setValue(field: Field, value: string): void {
  const view = viewOf(field) ?? window;
  Reflect.set((field.localName === 'input' ? view.HTMLInputElement : view.HTMLTextAreaElement).prototype, 'value', value, field);
}

/** Whether a person could get the text into the field at all. */
export function accepts(field: Element, text: string): boolean {
  if (isEditable(field)) return true;
  const { maxLength, type } = field as Field;
  if (KEYED_TYPES.includes(type)) return maxLength < 0 || text.length <= maxLength;
  const trial = field.cloneNode() as Field;
  trial.value = text;
  // The browser empties a value that it cannot read, but gives a range or a colour its default.
  if (type === 'range') return Number(trial.value) === Number(text);
  return type === 'color' ? trial.value === text.toLowerCase() : text === '' || trial.value !== '';
}

/** Replaces what a field holds. It stops if the app takes the field away. */
export function type(element: Element, text: string, paste = false): void {
  moveFocus(element.ownerDocument, element);
  if (isEditable(element)) {
    typeInRegion(element, text);
    return;
  }
  const field = element as Field;
  if (!uncommitted.has(field)) uncommitted.set(field, field.value);
  field.select();
  const byKeys = !paste && KEYED_TYPES.includes(field.type);
  let typed = '';
  for (const piece of byKeys && text ? text : [text]) {
    const key = { name: piece ? piece : 'Backspace' };
    const isKey = byKeys || !piece;
    const inputType = piece ? (byKeys ? 'insertText' : 'insertFromPaste') : 'deleteContentBackward';
    const before = field.value;
    const allowed = !isKey || (sendKey(field, 'keydown', key) && (!piece || sendKey(field, 'keypress', key)));
    if (allowed && sendInput(field, 'beforeinput', inputType, piece)) {
      typed += piece;
      setValue(field, typed);
      sendInput(field, 'input', inputType, piece);
    } else if (field.value !== before) typed = field.value; // The app has made the edit its own way.
    if (isKey) sendKey(field, 'keyup', key);
    if (!field.isConnected) return;
  }
}

/** An editor either takes the edit over at `beforeinput`, or follows what the browser does to the region. */
function typeInRegion(region: Element, text: string): void {
  const document = region.ownerDocument;
  document.getSelection()?.selectAllChildren(region);
  document.dispatchEvent(new Event('selectionchange'));
  if (sendInput(region, 'beforeinput', text ? 'insertText' : 'deleteContentBackward', text)) {
    document.execCommand(text ? 'insertText' : 'delete', false, text);
  }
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
