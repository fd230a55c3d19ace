// Follows a page's mutations, and keeps its outline, its messages and what was touched up to date.

import { listen, type Territory } from '../read/territory.js';
import { documentOf, isElement, isFrame, isInside, OWN_UI, parentOf, viewOf } from '../read/tree.js';
import { type Ambient, NOTHING_AMBIENT, Repeats } from './ambient.js';
import { differs, isClock } from './compare.js';
import { MessageLog } from './messages.js';
import { type Outline, Outliner, outlineOf } from './outline.js';
import { beforeTick, nextTick } from './tick.js';
import { Touches } from './touches.js';

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
/** These show or hide things with no mutation. */
const RESTYLING_EVENTS = ['transitionend', 'animationend', 'toggle', 'resize', 'change'];
const HIDING_STYLES = /(?:^|;)\s*(?:display|visibility|opacity|content-visibility)\s*:[^;]*/g;
/** A rule such as `.open + .menu` reaches this many later siblings, at most, as far as is checked. */
const NEAR_SIBLINGS = 4;

const hidingIn = (style: string | null) => String(style?.match(HIDING_STYLES));

export class Tracker {
  readonly touches = new Touches();
  readonly messages = new MessageLog();
  /** What was changing by itself at the latest mark. */
  ambient = NOTHING_AMBIENT;
  /** The tick of the latest change that counts. */
  changedAt = 0;

  readonly #territories = new Set<Territory>();
  readonly #observers = new Map<Node, MutationObserver>();
  readonly #rewrites = new Repeats();
  readonly #restyles = new Repeats();
  readonly #siblings = new Map<Element, number>();
  readonly #outliner = new Outliner(
    (element, tick) => this.#revealed(element, tick || this.#tick),
    (tree) => {
      if (!this.#observers.has(tree)) this.#missedTree = true;
    },
  );
  #outline: Outline | undefined;
  #missedTree = false;
  /** What the parser adds was there from the start. */
  #parsing = false;
  #flushing = false;
  #tick = 0;
  #stopFlushing: (() => void) | undefined;

  /** `stirred` is called when the page may have changed. */
  constructor(private readonly stirred: () => void) {}

  /** The watch on a territory ends when that closes. */
  add(territory: Territory): void {
    this.#territories.add(territory);
    this.#stopFlushing ??= beforeTick(() => this.#flush());
    this.#parsing = documentOf(territory.root).readyState === 'loading';
    territory.visit((tree) => this.#watch(tree));
    this.#outliner.restyled(territory.root, 0);
    territory.listen(RESTYLING_EVENTS, (event) => this.#hear(event));
    // The load of a style sheet or a frame never reaches the window.
    territory.visit((tree) => listen(tree, ['load'], (event) => this.#hear(event)));
    territory.listen(['readystatechange'], () => this.endParsing());
  }

  /** Is called once a territory has closed. The trees that it shared with others are still watched. */
  remove(territory: Territory): void {
    this.#territories.delete(territory);
    for (const other of this.#territories) other.visit((tree) => this.#watch(tree));
    if (this.#territories.size > 0) return;
    this.#stopFlushing?.();
    this.#stopFlushing = undefined;
    this.#outline = undefined;
  }

  #watch(tree: Node): () => void {
    if (this.#observers.has(tree)) return () => {};
    const observer = new (viewOf(tree) ?? globalThis).MutationObserver((records) => this.#note(records));
    observer.observe(tree, EVERYTHING);
    this.#observers.set(tree, observer);
    this.#outliner.restyled(parentOf(tree) ?? tree, 0);
    this.stirred();
    return () => {
      observer.disconnect();
      this.#observers.delete(tree);
    };
  }

  endParsing(): void {
    this.#flush();
    this.#parsing = false;
  }

  learnAmbient(): Ambient {
    this.ambient = { rewritten: this.#rewrites.going(), restyled: this.#restyles.going() };
    return this.ambient;
  }

  /** Returns the outline of the page as it is now. It is the same object as long as nothing has changed. */
  look(): Outline {
    this.#flush();
    const edited = this.#outliner.changedFields();
    if (edited.length > 0) this.#tick = nextTick();
    for (const field of edited) {
      this.#outliner.edited(field);
      this.touches.arrived(field, this.#tick);
    }
    for (const [sibling, tick] of this.#siblings) if (this.#outliner.hasFlipped(sibling)) this.#outliner.restyled(sibling, tick);
    this.#siblings.clear();
    const before = this.#outline;
    if (before && !this.#outliner.isStale) return before;

    const roots = [...this.#territories].map(({ root }) => root);
    const outermost = roots.filter((root) => !roots.some((other) => other !== root && isInside(root, other)));
    const now = outlineOf(documentOf(roots[0] ?? document).documentElement, this.#outliner.update(outermost));
    if (this.#missedTree) for (const territory of this.#territories) territory.scan();
    this.#missedTree = false;
    if (before && differs(before, now, this.ambient)) this.changedAt = this.#tick;
    this.messages.update(now, (element) => this.touches.of(element));
    this.#outline = now;
    return now;
  }

  #flush(): void {
    if (this.#flushing) return;
    const records = [...this.#observers.values()].flatMap((observer) => observer.takeRecords());
    if (records.length > 0) this.#note(records);
  }

  #note(records: MutationRecord[]): void {
    this.#flushing = true;
    const tick = this.#parsing ? 0 : nextTick();
    this.#flushing = false;
    this.#tick = tick;
    for (const record of records) {
      if (record.type === 'attributes') this.#noteAttribute(record, tick);
      else this.#noteContent(record, tick);
    }
    if (this.#outliner.isStale) this.stirred();
  }

  #noteAttribute({ target, attributeName, oldValue }: MutationRecord, tick: number): void {
    const element = target as Element;
    const value = element.getAttribute(attributeName as string);
    if (attributeName === 'style' ? hidingIn(value) === hidingIn(oldValue) : value === oldValue) return;
    this.#restyles.note(element, tick);
    this.#restyle(element, tick, attributeName !== 'role' && attributeName !== 'href');
  }

  #restyle(element: Element, tick: number, stylesOnly = false): void {
    this.#outliner.restyled(element, tick, stylesOnly);
    let sibling = element.nextElementSibling;
    for (let i = 0; sibling && i < NEAR_SIBLINGS; i++) {
      this.#siblings.set(sibling, tick);
      sibling = sibling.nextElementSibling;
    }
  }

  #noteContent({ type, target, addedNodes }: MutationRecord, tick: number): void {
    const holder = type === 'characterData' ? parentOf(target) : target;
    if (!holder) return;
    // What is put in a host is drawn by one of its slots.
    if (type === 'childList' && (holder as Element).shadowRoot) this.#outliner.restyled(holder, tick);
    this.#outliner.edited(holder);
    this.#rewrites.note(holder, tick);
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      if (isElement(node)) {
        if (node.hasAttribute(OWN_UI)) continue;
        this.#outliner.restyled(node, tick);
        this.touches.arrived(node, tick);
      }
      const text = node.nodeType === 8 || this.ambient.rewritten.has(holder) ? '' : (node.textContent ?? '');
      if (/\S/.test(text) && !(text.length < 40 && isClock(text))) this.touches.rewritten(holder, tick);
    }
  }

  #hear(event: Event): void {
    const [target] = event.composedPath();
    const restylesAll = event.type === 'resize' ? !isElement(target) : isElement(target) && target.localName === 'link';
    if (!restylesAll && (!isElement(target) || (event.type === 'load' && !isFrame(target)))) return;
    if (event.type === 'transitionend' && !/^(opacity|visibility|display)$/.test((event as TransitionEvent).propertyName)) return;
    this.#tick = nextTick();
    if (restylesAll) for (const { root } of this.#territories) this.#outliner.restyled(root, this.#tick);
    else this.#restyle(target as Element, this.#tick);
    this.stirred();
  }

  #revealed(element: Element, tick: number): void {
    if (this.ambient.restyled.has(element)) return;
    this.touches.arrived(element, tick);
    if (/\S/.test(element.textContent ?? '')) this.touches.rewritten(element, tick);
  }
}
