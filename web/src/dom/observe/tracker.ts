// Follows a page's mutations, and keeps its render tree, its messages and what was touched up to date.

import { listen } from '../events.js';
import type { Subtree } from '../read/subtree.js';
import { documentOf, isElement, isFrame, isInside, OWN_UI, parentOf, viewOf } from '../read/tree.js';
import { type Ambient, NOTHING_AMBIENT, Repeats } from './ambient.js';
import { ChangeTicks } from './change-ticks.js';
import { differs, isClock } from './compare.js';
import { MessageLog } from './messages.js';
import { type RenderNode, RenderTree, renderNode } from './render-tree.js';
import { beforeTick, nextTick } from './tick.js';

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
/** These show or hide things with no mutation. */
const RESTYLING_EVENTS = ['transitionend', 'animationend', 'toggle', 'resize', 'change'];
const HIDING_STYLES = /(?:^|;)\s*(?:display|visibility|opacity|content-visibility)\s*:[^;]*/g;
/** A rule such as `.open + .menu` reaches this many later siblings, at most, as far as is checked. */
const NEAR_SIBLINGS = 4;

const hidingIn = (style: string | null) => String(style?.match(HIDING_STYLES));

export class Tracker {
  readonly ticks = new ChangeTicks();
  readonly messages = new MessageLog();
  /** What was changing by itself at the latest mark. */
  ambient = NOTHING_AMBIENT;
  /** The tick of the latest change that counts. */
  changedAt = 0;

  readonly #subtrees = new Set<Subtree>();
  readonly #observers = new Map<Node, MutationObserver>();
  readonly #rewrites = new Repeats();
  readonly #restyles = new Repeats();
  readonly #siblings = new Map<Element, number>();
  readonly #renderTree = new RenderTree(
    (element, tick) => this.#revealed(element, tick || this.#tick),
    (tree) => {
      if (!this.#observers.has(tree)) this.#missedTree = true;
    },
  );
  #root: RenderNode | undefined;
  #missedTree = false;
  /** What the parser adds was there from the start. */
  #parsing = false;
  #flushing = false;
  #tick = 0;
  #stopFlushing: (() => void) | undefined;

  /** `mayHaveChanged` is called when the page may have changed. */
  constructor(private readonly mayHaveChanged: () => void) {}

  /** The watch on a subtree ends when that closes. */
  add(subtree: Subtree): void {
    this.#subtrees.add(subtree);
    this.#stopFlushing ??= beforeTick(() => this.#flush());
    this.#parsing = documentOf(subtree.root).readyState === 'loading';
    subtree.visit((tree) => this.#watch(tree));
    this.#renderTree.restyled(subtree.root, 0);
    subtree.listen(RESTYLING_EVENTS, (event) => this.#hear(event));
    // The load of a style sheet or a frame never reaches the window.
    subtree.visit((tree) => listen(tree, ['load'], (event) => this.#hear(event)));
    subtree.listen(['readystatechange'], () => this.endParsing());
  }

  /** Is called once a subtree has closed. The trees that it shared with others are still watched. */
  remove(subtree: Subtree): void {
    this.#subtrees.delete(subtree);
    for (const other of this.#subtrees) other.visit((tree) => this.#watch(tree));
    if (this.#subtrees.size > 0) return;
    this.#stopFlushing?.();
    this.#stopFlushing = undefined;
    this.#root = undefined;
  }

  #watch(tree: Node): () => void {
    if (this.#observers.has(tree)) return () => {};
    const observer = new (viewOf(tree) ?? globalThis).MutationObserver((records) => this.#note(records));
    observer.observe(tree, EVERYTHING);
    this.#observers.set(tree, observer);
    this.#renderTree.restyled(parentOf(tree) ?? tree, 0);
    this.mayHaveChanged();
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

  /** Returns the render tree of the page as it is now. It is the same object as long as nothing has changed. */
  look(): RenderNode {
    this.#flush();
    const edited = this.#renderTree.changedFields();
    if (edited.length > 0) this.#tick = nextTick();
    for (const field of edited) {
      this.#renderTree.edited(field);
      this.ticks.arrived(field, this.#tick);
    }
    for (const [sibling, tick] of this.#siblings) if (this.#renderTree.hasFlipped(sibling)) this.#renderTree.restyled(sibling, tick);
    this.#siblings.clear();
    const before = this.#root;
    if (before && !this.#renderTree.isStale) return before;

    const roots = [...this.#subtrees].map(({ root }) => root);
    const outermost = roots.filter((root) => !roots.some((other) => other !== root && isInside(root, other)));
    const now = renderNode(documentOf(roots[0] ?? document).documentElement, this.#renderTree.update(outermost));
    if (this.#missedTree) for (const subtree of this.#subtrees) subtree.scan();
    this.#missedTree = false;
    if (before && differs(before, now, this.ambient)) this.changedAt = this.#tick;
    this.messages.update(now, (element) => this.ticks.of(element));
    this.#root = now;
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
    if (this.#renderTree.isStale) this.mayHaveChanged();
  }

  #noteAttribute({ target, attributeName, oldValue }: MutationRecord, tick: number): void {
    const element = target as Element;
    const value = element.getAttribute(attributeName as string);
    if (attributeName === 'style' ? hidingIn(value) === hidingIn(oldValue) : value === oldValue) return;
    this.#restyles.note(element, tick);
    this.#restyle(element, tick, attributeName !== 'role' && attributeName !== 'href');
  }

  #restyle(element: Element, tick: number, stylesOnly = false): void {
    this.#renderTree.restyled(element, tick, stylesOnly);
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
    if (type === 'childList' && (holder as Element).shadowRoot) this.#renderTree.restyled(holder, tick);
    this.#renderTree.edited(holder);
    this.#rewrites.note(holder, tick);
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      if (isElement(node)) {
        if (node.hasAttribute(OWN_UI)) continue;
        this.#renderTree.restyled(node, tick);
        this.ticks.arrived(node, tick);
      }
      const text = node.nodeType === 8 || this.ambient.rewritten.has(holder) ? '' : (node.textContent ?? '');
      if (/\S/.test(text) && !(text.length < 40 && isClock(text))) this.ticks.rewritten(holder, tick);
    }
  }

  #hear(event: Event): void {
    const [target] = event.composedPath();
    const restylesAll = event.type === 'resize' ? !isElement(target) : isElement(target) && target.localName === 'link';
    if (!restylesAll && (!isElement(target) || (event.type === 'load' && !isFrame(target)))) return;
    if (event.type === 'transitionend' && !/^(opacity|visibility|display)$/.test((event as TransitionEvent).propertyName)) return;
    this.#tick = nextTick();
    if (restylesAll) for (const { root } of this.#subtrees) this.#renderTree.restyled(root, this.#tick);
    else this.#restyle(target as Element, this.#tick);
    this.mayHaveChanged();
  }

  #revealed(element: Element, tick: number): void {
    if (this.ambient.restyled.has(element)) return;
    this.ticks.arrived(element, tick);
    if (/\S/.test(element.textContent ?? '')) this.ticks.rewritten(element, tick);
  }
}
