// Writes all that is rendered as one string, from which Go makes the outline. The format is described in sensor/outline/node.go.

import {
  MOST_DRAWN_NAMES,
  OUTLINE_ATTRIBUTES,
  OUTLINE_MOST_CHARACTERS,
  OUTLINE_MOST_DEPTH,
  OUTLINE_MOST_ELEMENTS,
} from '../../generated/rules.js';
import { generated } from './drawn-name.js';
import { FieldIndex } from './field-index.js';
import { isSubmitButton } from './forms.js';
import { measure } from './lists.js';
import { labelOf } from './names.js';
import { knownRefOf, refOf } from './refs.js';
import { statedRole } from './roles.js';
import { isSecretGiven } from './secrets.js';
import { isOutOfSight, isUnmarkedDialog, showsOnHover } from './sight.js';
import { childrenOf, documentOf, isElement, isFrame, isInside, OWN_UI, type Root, viewOf } from './tree.js';
import { isRendered } from './visibility.js';

const MARK = '\x01';
const ATTRIBUTES = new Set(OUTLINE_ATTRIBUTES);
const SILENT = new Set(['script', 'style', 'template', 'noscript', 'defs', 'symbol', 'title', 'desc', 'metadata', 'path']);
/** What is in these is not drawn as it stands. */
const CLOSED = new Set(['select', 'textarea', 'canvas', 'video', 'audio', 'object', 'progress', 'meter']);
const FIELDS = new Set(['input', 'select', 'textarea', 'button', 'progress', 'meter']);
/** Go may want to refer to these, whatever their attributes and style. */
const NOTABLE = new Set([...FIELDS, ...'a summary dialog form main nav aside header footer search table video audio'.split(' ')]);
/** Enough of a class or a hidden field to tell what it is about. */
const LONGEST_HINT = 200;
/** A box with more elements in it draws all that it has. */
const MOST_IN_WINDOW = 5000;

/** What an element takes over from its parent. */
interface Around {
  depth: number;
  view: Window;
  pointer: boolean;
  editable: boolean;
  /** It shows only under the pointer. */
  onHover: boolean;
}

class Transcript {
  text = '';
  elements = 0;
  cut = false;
  #wordless = 0;
  readonly #index = new FieldIndex();
  readonly #forms = new Map<Element, number>();

  put(kind: string, words = ''): void {
    const room = Math.max(OUTLINE_MOST_CHARACTERS - this.text.length, LONGEST_HINT);
    this.cut ||= words.length > room;
    this.text += MARK + kind + words.slice(0, room).replaceAll(MARK, '');
  }

  #fact(name: string, fact: string | number | boolean | null | undefined): void {
    if (fact) this.put(`@:${name}=`, fact === true ? '' : String(fact));
  }

  root(root: Root, depth: number): void {
    const view = viewOf(root);
    const tops = isElement(root) ? [root] : root.nodeType === 9 ? [(root as Document).body] : root.children;
    if (!view) return;
    for (const top of tops) if (top) this.#element(top, { depth, view, pointer: false, editable: false, onHover: false });
  }

  #element(element: Element, around: Around): void {
    const tag = element.localName;
    if (SILENT.has(tag)) return;
    this.cut ||= this.elements >= OUTLINE_MOST_ELEMENTS || this.text.length >= OUTLINE_MOST_CHARACTERS;
    if (this.cut) return;
    const style = around.view.getComputedStyle(element);
    const { display } = style;
    if (display === 'none' && !showsOnHover(element, 'display')) return;
    const names = element.getAttributeNames();
    if (names.includes(OWN_UI)) return;
    const invisible = style.visibility !== 'visible';
    const onHover = around.onHover || display === 'none' || (invisible && showsOnHover(element, 'visibility'));
    const seen = !invisible || onHover;
    const editable = around.editable || names.includes('contenteditable');
    const within = { depth: around.depth + 1, view: around.view, pointer: style.cursor === 'pointer', editable, onHover };
    const isInline = display === 'inline' || display === 'contents';
    const before = this.elements++;
    this.put(isInline ? '(' : display.startsWith('inline') ? '[' : '<', seen ? tag : 'div');
    const isOpen = !seen || this.#describe(element, names, around, within);
    if (seen && !isInline && isOutOfSight(element, style, names)) {
      this.#fact('away', true);
      this.#fact('ref', refOf(element));
    }
    if (seen && !names.includes('role') && names.includes('class') && isUnmarkedDialog(element)) {
      this.put('@role=', 'dialog');
      this.#fact('ref', refOf(element));
    }
    if (isOpen && within.depth >= OUTLINE_MOST_DEPTH) this.put('!');
    else if (isOpen && (isInline || style.contentVisibility !== 'hidden')) this.#content(element, within, seen && style);
    if (!isInline && this.elements - before > 2) this.#scrolling(element, style, this.elements - before);
    this.put('>');
  }

  /** Returns whether what is in the element is to be read. */
  #describe(element: Element, names: string[], around: Around, within: Around): boolean {
    const tag = element.localName;
    const pointer = within.pointer && !around.pointer;
    const handled = typeof (element as HTMLElement).onclick === 'function';
    let notable = pointer || handled || NOTABLE.has(tag);
    for (const name of names) {
      if (!ATTRIBUTES.has(name)) continue;
      const given = element.getAttribute(name) ?? '';
      this.put(`@${name}=`, name === 'role' ? statedRole(element) : name === 'class' ? given.slice(0, LONGEST_HINT) : given);
      notable ||= name === 'role' || name === 'tabindex' || name === 'onclick' || name === 'draggable';
    }
    const editable = within.editable && !around.editable && (element as HTMLElement).isContentEditable;
    within.editable = around.editable || editable;
    const labels = FIELDS.has(tag) ? this.#index.labelsOf(element) : [];
    const secret = (FIELDS.has(tag) || editable) && isSecretGiven(element, labels);
    this.#fact('ref', notable || editable ? refOf(element) : knownRefOf(element));
    this.#fact('pointer', pointer);
    this.#fact('handled', handled);
    this.#fact('editable', editable);
    this.#fact('secret', secret);
    this.#fact('hover', within.onHover);
    if (labels.length > 0 || names.includes('aria-labelledby')) this.#fact('label', labelOf(element, labels));
    if (FIELDS.has(tag)) this.#field(element as HTMLInputElement, secret);
    else if (tag === 'a') this.#fact('address', addressOf(element.getAttribute('href'), element));
    else if (tag === 'svg') this.#fact('label', element.querySelector('title')?.textContent);
    else if (tag === 'use') this.#fact('icon', (element as SVGUseElement).href?.baseVal.slice(-LONGEST_HINT));
    else if (tag === 'img' && !element.getAttribute('alt')) this.#fact('icon', element.getAttribute('src')?.slice(0, LONGEST_HINT));
    else if (tag === 'dialog') this.#fact('modal', element.matches(':modal'));
    else if (tag === 'label') this.#label(element as HTMLLabelElement, within);
    return !secret && !CLOSED.has(tag);
  }

  /** `style` is false if the element's own text is not showing. */
  #content(element: Element, within: Around, style: CSSStyleDeclaration | false): void {
    if (isFrame(element)) {
      const inner = (element as HTMLIFrameElement).contentDocument;
      this.#fact('foreign', !inner);
      if (inner && style) this.root(inner, within.depth);
      return;
    }
    const write = (child: Node) => {
      if (isElement(child)) this.#element(child, within);
      if (child.nodeType !== 3 || !style || this.cut) return;
      const { data } = child as Text;
      const breaksLines = data.includes('\n') && /\S/.test(data) && /^(pre|break)/.test(style.whiteSpace);
      this.put(breaksLines ? 'p' : 't', data);
    };
    const tag = element.localName;
    if (tag === 'details' && !element.hasAttribute('open')) element.querySelectorAll(':scope > summary').forEach(write);
    else if (tag === 'slot' || element.shadowRoot) for (const child of childrenOf(element)) write(child);
    else for (let child = element.firstChild; child; child = child.nextSibling) write(child);
    if (style) this.#generated(element);
  }

  /** What CSS draws is slow to read, so it is looked for only in small elements that have no words of their own. */
  #generated(element: Element): void {
    if (this.#wordless >= MOST_DRAWN_NAMES || element.localName === 'input') return;
    const only = element.firstElementChild;
    const isSmall = !only || (only.localName === 'svg' && !only.nextElementSibling);
    if (!isSmall || /\S/.test(element.textContent ?? '')) return;
    this.#wordless++;
    const words = generated(element, '::before') + generated(element, '::after');
    if (/[\p{L}\p{N}]/u.test(words)) this.put('t', words);
  }

  /** A label may be all that is drawn of a checkbox, a radio button or a file input. */
  #label(label: HTMLLabelElement, within: Around): void {
    const field = label.control as HTMLInputElement | null;
    this.#fact('labels', field !== null);
    if (!field || !/^(checkbox|radio|file)$/.test(field.type) || isRendered(field)) return;
    if (this.#index.labelsOf(field).find(isRendered) !== label) return;
    this.put('(', 'input');
    this.#describe(field, field.getAttributeNames(), within, { ...within });
    this.put('>');
  }

  #field(field: HTMLInputElement, secret: boolean): void {
    this.#fact('type', field.type);
    this.#fact('disabled', field.matches(':disabled'));
    this.#fact('checked', field.indeterminate ? 'mixed' : field.checked && 'true');
    this.#fact('filled', Boolean(field.value));
    if (field.localName === 'select') {
      for (const option of (field as Element as HTMLSelectElement).options) {
        if (!option.hidden || option.selected) this.put(option.selected && !secret ? 'O' : option.disabled ? 'x' : 'o', option.label);
      }
    } else if (!secret) this.#fact('value', field.files ? Array.from(field.files, ({ name }) => name).join(', ') : field.value);
    if (!secret && field.validity?.valid === false && field.matches(':user-invalid')) this.#fact('invalid', field.validationMessage);
    if (field.form) this.#form(field, field.form);
  }

  #form(field: HTMLInputElement, form: HTMLFormElement): void {
    const submits = isSubmitButton(field);
    const button = submits ? field : this.#index.defaultButtonOf(form);
    const own = button?.matches('[name],[formaction],[formmethod]') ? button : undefined;
    const sender = own ?? form;
    if (!this.#forms.has(sender)) {
      const setting = (name: string) => own?.getAttribute(`form${name}`) || form.getAttribute(name);
      const hidden = [...form.querySelectorAll<HTMLInputElement>('input[type=hidden]')].slice(0, 50);
      const pairs = [...hidden, ...(own?.name ? [own] : [])].map(({ name, value }) => [name, value.slice(0, LONGEST_HINT)]);
      const [address = ''] = addressOf(setting('action') ?? '', form).split('#');
      const query = pairs.length > 0 ? (address.includes('?') ? '&' : '?') + new URLSearchParams(pairs) : '';
      this.put('f', `${/^(post|dialog)$/i.exec(setting('method') ?? '')?.[0] ?? 'get'} ${address}${query}`);
      this.#forms.set(sender, this.#forms.size + 1);
    }
    this.#fact('form', this.#forms.get(sender));
    this.#fact('submits', submits);
  }

  #scrolling(box: Element, style: CSSStyleDeclaration, size: number): void {
    if (!/auto|scroll/.test(style.overflowY) || box.scrollHeight - box.clientHeight < 2 || box === documentOf(box).body) return;
    const { windowed } = (size > MOST_IN_WINDOW ? {} : measure(box)) as { windowed?: boolean };
    const below = box.scrollHeight - box.clientHeight - box.scrollTop > 1;
    this.put('s', `${refOf(box)}${windowed ? ' windowed' : ''}${box.scrollTop > 0 ? ' above' : ''}${below ? ' below' : ''}`);
  }
}

function addressOf(href: string | null, element: Element): string {
  if (href === null) return '';
  const own = element.localName === 'a' && (element as HTMLAnchorElement).href;
  if (typeof own === 'string') return own;
  return URL.canParse(href, element.baseURI) ? new URL(href, element.baseURI).href : '';
}

/** It changes nothing on the page. What a secret field holds is left out. */
export function transcribe(roots: Root[]): string {
  const transcript = new Transcript();
  const outermost = roots.filter((root) => !roots.some((other) => other !== root && isInside(root, other)));
  transcript.put('T', outermost[0] && documentOf(outermost[0]).title);
  for (const root of outermost) transcript.root(root, 0);
  if (transcript.cut) transcript.put('!');
  return transcript.text;
}
