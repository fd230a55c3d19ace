// Which element a person would use to set a field, and what the driver needs to know of it.

import { CODE_EDITORS, KEYED_TYPES, LONGEST_TEXT, MOST_AROUND } from '../../generated/rules.js';
import { nextInCalendar } from './calendar.js';
import { nameOf } from './names.js';
import type { Query } from './protocol.js';
import { isSecret } from './secrets.js';
import { isEditable, TEXT_FIELDS, takesText, textOf } from './text.js';
import { nearest } from './tree.js';
import { isRendered, isVisible } from './visibility.js';

const EDITORS = Object.keys(CODE_EDITORS).join();
const STEPPED = '[role=slider],[role=spinbutton]';
const ENTRIES = `${TEXT_FIELDS},${STEPPED},${EDITORS}`;
const OTHER_CONTROLS = 'input:is([type=checkbox],[type=radio],[type=file]),select,[role=combobox]:not(input),[role=listbox],[aria-checked]';

export const isCodeEditor = (element: Element) => element.matches(EDITORS);

/** An editor that draws its own text takes keys in an element that nobody can see. */
export const keysGoTo = (element: Element): Element =>
  (isCodeEditor(element) && !isEditable(element) && element.querySelector('[role=textbox],textarea')) || element;

const isEntry = (element: Element) => takesText(element) || element.matches(`${STEPPED},${EDITORS}`);

/** Lists the outermost things in an element that take a value by keys. */
function entriesIn(element: Element): Element[] {
  const trees = [element, element.shadowRoot, (element as HTMLIFrameElement).contentDocument];
  const frames = [...element.querySelectorAll('iframe')].map((frame) => frame.contentDocument);
  const all = [...trees, ...frames]
    .flatMap((tree) => [...(tree?.querySelectorAll(ENTRIES) ?? [])])
    .filter((one) => isEntry(one) && isRendered(one) && one.getAttribute('aria-hidden') !== 'true');
  return all.filter((one) => !all.some((outer) => outer !== one && outer.contains(one)));
}

/** A library hides the app's input and puts its widget next to it. A neighbour with a name of its own is another field. */
function widgetBeside(hidden: Element): Element | undefined {
  if (!hidden.parentElement || !isRendered(hidden.parentElement)) return undefined;
  for (const side of ['nextElementSibling', 'previousElementSibling'] as const) {
    // An editor may put its toolbar in between.
    const neighbours = [hidden[side], hidden.localName === 'textarea' && hidden[side]?.[side]];
    const [widget, another] = neighbours.flatMap((one) => (one ? (isEntry(one) && isRendered(one) ? [one] : entriesIn(one)) : []));
    if (!widget || another || widget.hasAttribute('name')) continue;
    const isEditor = isCodeEditor(widget) || isEditable(widget);
    if (hidden.localName === 'textarea' ? isEditor : ['', nameOf(hidden), hidden.getAttribute('placeholder')].includes(nameOf(widget)))
      return widget;
  }
  return undefined;
}

function widgetOf(element: Element): Element {
  const editor = nearest(element, isCodeEditor);
  if (editor && (keysGoTo(editor) === element || !takesText(element))) return editor;
  if (!isVisible(element)) {
    const isText = takesText(element) || element.matches('input[type=hidden]');
    return (isText && widgetBeside(element)) || element;
  }
  const isWrapper = !isEntry(element) && !element.matches(`${OTHER_CONTROLS},button,[role=button],[role=radiogroup],input`);
  const inside = isWrapper && !element.querySelector(OTHER_CONTROLS) ? entriesIn(element) : [];
  return (inside.length === 1 && inside[0]) || element;
}

const maxLengthOf = (field: Element) =>
  KEYED_TYPES.includes((field as HTMLInputElement).type) ? Math.max((field as HTMLInputElement).maxLength, 0) : 0;

/** Lists the boxes that an element wraps, or of which it is the first. */
function partsOf(element: Element): Element[] {
  if (!isEntry(element)) return element.querySelector(OTHER_CONTROLS) ? [] : entriesIn(element);
  const isBox = (one: Element) => maxLengthOf(one) === 1 || one.getAttribute('autocomplete') === 'one-time-code';
  const group = isBox(element) && nearest(element.parentElement, (at) => entriesIn(at).length > 1);
  const boxes = group ? entriesIn(group).filter((one) => isBox(one) || maxLengthOf(one) === maxLengthOf(element)) : [];
  return boxes[0] === element && boxes.length > 2 ? boxes : [];
}

/** The text beside a field, up to the next field. Messages are left out, since they may quote what it has turned down. */
function textAround(field: Element): string {
  let box = field;
  for (let level = 0; level < 3; level++) {
    const outer = box.parentElement;
    if (!outer || outer.matches('form,body') || entriesIn(outer).length > 1) break;
    box = outer;
  }
  return box === field ? '' : textOf(box, MOST_AROUND, (part) => part === field || part.matches('[role=alert],[role=status],output'));
}

function linesOf(editor: Element): string[] {
  const [, css = ''] = Object.entries(CODE_EDITORS).find(([root]) => editor.matches(root)) ?? [];
  const top = (line: Element) => line.getBoundingClientRect().top;
  const isHint = (part: Element) => /placeholder|ghost-text/.test(part.getAttribute('class') ?? '');
  return [...editor.querySelectorAll(css)]
    .sort((a, b) => top(a) - top(b))
    .map((line) => textOf(line, LONGEST_TEXT, isHint).replace(/[\u200b\u200c]/g, ''));
}

function factsOf(field: Element): Record<string, unknown> {
  const number = (name: string) => (field.hasAttribute(name) ? Number(field.getAttribute(name)) : undefined);
  const hintOf = (part: Element) => [nameOf(part), part.getAttribute('placeholder'), part.getAttribute('data-type')].join(' ');
  const lines = isCodeEditor(field) ? linesOf(field) : undefined;
  const held = lines?.join('') ?? (isEditable(field) ? textOf(field, LONGEST_TEXT) : (field as HTMLInputElement).value);
  return {
    maxLength: maxLengthOf(field),
    length: held?.length,
    oneLine: field.localName === 'input' || field.getAttribute('aria-multiline') === 'false',
    hint: field.getAttribute('placeholder'),
    around: takesText(field) || field.matches('input[type=file]') ? textAround(field) : '',
    lines,
    undrawn: lines && field.ownerDocument.hidden,
    now: number('aria-valuenow'),
    min: number('aria-valuemin'),
    max: number('aria-valuemax'),
    parts: partsOf(field).map((part) => ({ maxLength: maxLengthOf(part), hint: hintOf(part) })),
  };
}

/** Puts in each match's place the element that a person would use. `describe` gives the facts of one of those. */
export function turnToWidgets<Row>(found: Map<Element, Row>, { part, day }: Query) {
  const more = new Map<Element, object>();
  const matches = new Map<Element, Row>();
  for (const [element, row] of found) {
    const step = day ? nextInCalendar(element, day) : undefined;
    const whole = day ? step?.element : widgetOf(element);
    const widget = whole && part ? partsOf(whole)[part - 1] : whole;
    if (!widget) continue;
    matches.set(widget, row);
    if (step) more.set(widget, { month: step.month, isDay: step.isDay });
    else if (element.localName === 'input' && widget !== element && !part && !isSecret(element))
      more.set(widget, { behind: (element as HTMLInputElement).value });
  }
  return { matches, describe: (widget: Element) => ({ ...factsOf(widget), ...more.get(widget) }) };
}
