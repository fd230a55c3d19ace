// A copy of what a page shows. Copies never change and share the parts that are the same,
// so keeping one costs nothing, and the next costs only as much as the page has changed.

import { CONTROL_STATES } from '../../generated/rules.js';
import { isChecked } from '../read/fields.js';
import { hoverChanges } from '../read/hover.js';
import { squash } from '../read/text.js';
import { isElement, isFrame, OWN_UI, parentOf, type Root, viewOf } from '../read/tree.js';
import { Kind, kindOf } from './kinds.js';

/** One element that is showing. */
export interface RenderNode {
  element: Element;
  /** The text that is directly in it. */
  text: string;
  /** A control's state. It has a field's value, so it must never leave the page. */
  state: string;
  parts: RenderNode[];
  kind: number;
  /** The kinds of itself and of all that is in it. */
  kinds: number;
  /** It has no text and no control in it, like a ripple. */
  blank: boolean;
  /** It is showing and its parts are all its children, so a style can change it only by hiding some of that. */
  plain: boolean;
}

export function renderNode(element: Element, parts: RenderNode[], text = '', state = '', kind = 0, plain = false): RenderNode {
  let kinds = kind;
  let blank = text === '' && state === '';
  for (const part of parts) {
    kinds |= part.kinds;
    blank &&= part.blank;
  }
  return { element, text, state, parts, kind, kinds, blank, plain };
}

/** Lists the parts of one kind, in the order of the page. */
export function partsOf(node: RenderNode, kind: number, found: RenderNode[] = []): RenderNode[] {
  if (node.kind & kind) found.push(node);
  if (node.kinds & kind) for (const part of node.parts) if (part.kinds & kind) partsOf(part, kind, found);
  return found;
}

/** What a native field holds, as text that is only good for comparing. */
export function heldBy(element: Element): string {
  const field = element as HTMLInputElement;
  const { type } = field;
  if (type === 'checkbox' || type === 'radio') return isChecked(field) ? 'true' : 'false';
  if (type !== 'select-multiple') return field.value;
  return Array.from((element as HTMLSelectElement).selectedOptions, (option) => option.value).join('\n');
}

const SHOWING = { visibilityProperty: true, opacityProperty: true };
const WORDLESS = new Set(['head', 'script', 'style', 'template', 'noscript']);
const HIDING_STYLES = ['display', 'visibility', 'opacity'];

/** An element that is `invisible` shows nothing of its own, but what is in it may. */
function sightOf(element: Element): 'shown' | 'invisible' | 'hidden' {
  if (element.checkVisibility?.(SHOWING)) return 'shown';
  const style = viewOf(element)?.getComputedStyle(element);
  if (!style || style.display === 'none') return 'hidden';
  if (style.display !== 'contents' && element.checkVisibility?.() === false) return 'hidden';
  // A transparent field lies over a drawing of itself.
  if (style.opacity === '0' && !element.matches('input,select') && !element.getAnimations?.().length) return 'hidden';
  return style.visibility === 'hidden' ? 'invisible' : 'shown';
}

/** Keeps the render tree of a page. It is told what may have changed, and looks only there. */
export class RenderTree {
  /** The latest of each element, or null for one that was hidden. */
  readonly #latest = new WeakMap<Element, RenderNode | null>();
  /** The elements to look at again. Those in `#restyled` are looked at with all that is in them. */
  readonly #stale = new Set<Node>();
  readonly #restyled = new Map<Node, number>();
  /** Those of them in which more than styles may have changed unseen, and how many such are being visited. */
  readonly #rebuilt = new Set<Node>();
  #inRebuilt = 0;
  /** A script can set a field's value with no event and no mutation. */
  readonly #fields = new Map<Element, string>();

  constructor(
    /** Hears of an element that was known, and now shows or has become a message. */
    private readonly revealed: (element: Element, tick: number) => void,
    /** Hears of each shadow root and frame's document on the way. */
    private readonly entered: (tree: Node) => void,
  ) {}

  get isStale(): boolean {
    return this.#stale.size > 0;
  }

  get fields(): Iterable<Element> {
    return this.#fields.keys();
  }

  /** Notes that a node's own text or children may have changed. */
  edited(node: Node | null): void {
    for (let at = node; at && !this.#stale.has(at); at = parentOf(at)) this.#stale.add(at);
  }

  /** Notes that anything in a node may have been shown or hidden. */
  restyled(node: Node, tick: number, stylesOnly = false): void {
    if (!stylesOnly) this.#rebuilt.add(node);
    this.#restyled.set(node, tick);
    this.#stale.add(node);
    this.edited(parentOf(node));
  }

  /** Whether an element is hidden and was not, or the other way round. */
  hasFlipped(element: Element): boolean {
    return Boolean(this.#latest.get(element)) !== (sightOf(element) === 'shown');
  }

  changedFields(): Element[] {
    const changed: Element[] = [];
    this.#fields.forEach((held, field) => {
      if (heldBy(field) !== held) changed.push(field);
    });
    for (const field of changed) this.#fields.set(field, heldBy(field));
    return changed;
  }

  update(roots: Root[]): RenderNode[] {
    const parts = roots.flatMap((root) => {
      let tick: number | undefined;
      this.#inRebuilt = 0;
      for (let at: Node | null = root; at; at = parentOf(at)) {
        tick ??= this.#restyled.get(at);
        if (this.#rebuilt.has(at)) this.#inRebuilt++;
      }
      return (isElement(root) ? [root] : [...root.children]).flatMap((element) => this.#visit(element, tick) ?? []);
    });
    this.#stale.clear();
    this.#restyled.clear();
    this.#rebuilt.clear();
    for (const field of this.#fields.keys()) if (!field.isConnected) this.#fields.delete(field);
    return parts;
  }

  /** `restyledAt` is the tick at which an ancestor was restyled, if one was. */
  #visit(element: Element, restyledAt: number | undefined): RenderNode | null {
    const before = this.#latest.get(element);
    if (before !== undefined && restyledAt === undefined && !this.#stale.has(element)) return before;
    if (before?.plain && this.#inRebuilt === 0 && !this.#stale.has(element) && element.checkVisibility?.(SHOWING)) {
      return this.#revisitParts(before, restyledAt);
    }
    const own = this.#restyled.get(element);
    const tick = own === undefined ? restyledAt : Math.max(own, restyledAt ?? 0);
    // What was in a hidden element has not been kept up to date.
    const rebuilt = Number(!before || this.#rebuilt.has(element));
    this.#inRebuilt += rebuilt;
    const now = this.#read(element, before ? tick : (tick ?? 0));
    this.#inRebuilt -= rebuilt;
    const flipped = before !== undefined && !before !== !now;
    if (flipped && this.#followsPointer(element)) return before;
    if (now && before !== undefined && (!before || now.kind & ~before.kind & Kind.message)) this.revealed(element, tick ?? 0);
    const latest = before && now && isSame(before, now) ? before : now;
    this.#latest.set(element, latest);
    return latest;
  }

  /** For an element that is as it was, whose text and attributes therefore need not be read again. */
  #revisitParts(before: RenderNode, restyledAt: number | undefined): RenderNode {
    let parts: RenderNode[] | undefined;
    for (let at = 0; at < before.parts.length; at++) {
      const part = before.parts[at] as RenderNode;
      const now = this.#visit(part.element, restyledAt);
      if (now !== part) parts ??= before.parts.slice(0, at);
      if (now) parts?.push(now);
    }
    if (!parts) return before;
    const latest = renderNode(before.element, parts, before.text, before.state, before.kind, parts.length === before.parts.length);
    this.#latest.set(before.element, latest);
    return latest;
  }

  #followsPointer(element: Element): boolean {
    return this.#restyled.get(element) === undefined && HIDING_STYLES.some((style) => hoverChanges(element, style));
  }

  #read(element: Element, restyledAt: number | undefined): RenderNode | null {
    const tag = element.localName;
    const sight = WORDLESS.has(tag) ? 'hidden' : sightOf(element);
    if (sight === 'hidden') return null;
    const attributes = element.hasAttributes() ? element.getAttributeNames() : [];
    const kind = kindOf(element, attributes);
    if (kind & Kind.passing || attributes.includes(OWN_UI)) return null;
    const state = sight === 'shown' ? this.#stateOf(element, kind, attributes) : '';
    if (kind & Kind.field) return sight === 'shown' ? renderNode(element, [], '', state, kind) : null;

    let text = '';
    const parts: RenderNode[] = [];
    const take = (child: Node) => {
      const type = child.nodeType;
      if (type === 3) text += (child as Text).data;
      const part = type === 1 && this.#visit(child as Element, restyledAt);
      if (part) parts.push(part);
    };
    const inner = element.shadowRoot ?? (isFrame(element) ? (element as HTMLIFrameElement).contentDocument : null);
    const slotted = tag === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    if (inner) this.entered(inner);
    if (slotted?.length) slotted.forEach(take);
    else for (let child = (inner ?? element).firstChild; child; child = child.nextSibling) take(child);

    if (sight === 'invisible') return parts.length > 0 ? renderNode(element, parts) : null;
    const folded = tag === 'details' && !attributes.includes('open');
    const plain = !inner && !isFrame(element) && tag !== 'slot' && parts.length === element.childElementCount;
    return renderNode(element, parts, folded || text === '' ? '' : squash(text), state, kind, plain);
  }

  #stateOf(element: Element, kind: number, attributes: string[]): string {
    let state = kind & Kind.control ? element.localName : '';
    for (const name of CONTROL_STATES) if (attributes.includes(name)) state += ` ${name}=${element.getAttribute(name)}`;
    if (kind & Kind.control) state += ` ${element.getAttribute('aria-label') ?? ''}`;
    if (!(kind & Kind.field)) return state;
    const held = heldBy(element);
    this.#fields.set(element, held);
    return `${state} ${(element as HTMLInputElement).type} ${element.childElementCount} ${held}`;
  }
}

function isSame(a: RenderNode, b: RenderNode): boolean {
  const alike = a.text === b.text && a.state === b.state && a.kind === b.kind && a.plain === b.plain && a.parts.length === b.parts.length;
  return alike && a.parts.every((part, i) => part === b.parts[i]);
}
