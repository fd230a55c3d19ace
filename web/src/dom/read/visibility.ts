import { hoverChanges } from './hover.js';
import { BESIDE, DOCK, frameOf, isElement, isInside, nearest, parentOf, viewOf } from './tree.js';

const liesBeside = (element: Element) => element.localName === DOCK || element.hasAttribute(BESIDE);

export interface Point {
  x: number;
  y: number;
}

/** A transparent element is rendered. One that is only hidden from assistive technology is too. */
export function isRendered(element: Element): boolean {
  if (!element.isConnected) return false;
  if (element.checkVisibility?.({ visibilityProperty: true }) ?? true) {
    const frame = element.ownerDocument === globalThis.document ? null : frameOf(element);
    return !frame || isRendered(frame);
  }
  const parent = viewOf(element)?.getComputedStyle(element).display === 'contents' && nearest(parentOf(element), () => true);
  return Boolean(parent && isRendered(parent));
}

/** Whether a `:hover` rule would undo each thing that hides an element. */
function showsOnHover(element: Element): boolean {
  const styleOf = (at: Element) => viewOf(at)?.getComputedStyle(at);
  const hiders: [Element, string][] = [];
  nearest(element, (at) => {
    const parent = nearest(parentOf(at), () => true);
    if (styleOf(at)?.display === 'none') hiders.push([at, 'display']);
    if (styleOf(at)?.visibility === 'hidden' && (!parent || styleOf(parent)?.visibility !== 'hidden')) hiders.push([at, 'visibility']);
  });
  return hiders.length > 0 && hiders.every(([at, property]) => hoverChanges(at, property));
}

/** A checkbox is often drawn by its label alone. */
function labelsOf(element: Element): Element[] {
  const { type, labels } = element as HTMLInputElement;
  return element.localName === 'input' && (type === 'checkbox' || type === 'radio') ? [...(labels ?? [])].filter(isRendered) : [];
}

export const isVisible = (element: Element) => isRendered(element) || labelsOf(element).length > 0 || showsOnHover(element);

/** Whether a pointer at a point of the element's own frame is on it. It is undefined outside the viewport. */
export function isUnderPointer(element: Element, { x, y }: Point): boolean | undefined {
  const tree = element.getRootNode() as Document | ShadowRoot;
  let hit = tree.elementFromPoint?.(x, y);
  // The inspector floats over the page, and must not keep an agent from what is under it.
  if (hit && liesBeside(hit)) hit = tree.elementsFromPoint(x, y).find((under) => !liesBeside(under)) ?? null;
  if (!hit) return undefined;
  const label = nearest(hit, (at) => at.localName === 'label') as HTMLLabelElement | undefined;
  return isInside(hit, element) || hit === (tree as ShadowRoot).host || label?.control === element;
}

const SPOTS = [0.5, 0.15, 0.85].flatMap((across, _, all) => all.map((down) => [across, down] as const));

/** An element may have no area of its own, as when all that is in it floats. Its content is then what a pointer hits. */
function* boxesOf(element: Element): Iterable<DOMRect> {
  for (const part of [element, ...labelsOf(element)]) yield* part.getClientRects();
  const { width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0) return;
  const content = element.ownerDocument.createRange();
  content.selectNodeContents(element);
  yield* content.getClientRects?.() ?? [];
}

/** Returns a point at which a pointer would reach the element as the page is scrolled now. */
export function pointOn(element: Element): Point | undefined {
  for (const { left, top, width, height } of boxesOf(element)) {
    for (const [across, down] of SPOTS) {
      const point = { x: left + width * across, y: top + height * down };
      if (isUnderPointer(element, point)) return point;
    }
  }
  return undefined;
}

/** Where to put an element, in turn. At an edge it is clear of a bar that reaches the middle from the other. */
const PLACES = ['center', 'end', 'start'] as const;
/** How far to move it from the middle after that, as a share of the window, to find a gap between two bars. */
const SHIFTS = [0.15, -0.15, 0.3, -0.3];

/** Scrolls an element to where no fixed bar is over it, or failing that to the middle. */
export function scrollTo(element: Element): void {
  const hasBox = (at: Element) => isRendered(at) && at.getClientRects().length > 0;
  const box = [element, ...labelsOf(element), ...element.children].find(hasBox) ?? nearest(element, hasBox);
  if (!box) return;
  const put = (block: ScrollLogicalPosition) => box.scrollIntoView({ block, inline: block, behavior: 'instant' });
  for (const place of PLACES) {
    put(place);
    if (pointOn(element) || needsHover(element)) return;
  }
  const view = viewOf(box);
  const scroller = nearest(parentOf(box), (at) => at.scrollTop > 0) ?? view;
  for (const share of SHIFTS) {
    put('center');
    scroller?.scrollBy({ top: share * (view?.innerHeight ?? 0), behavior: 'instant' });
    if (pointOn(element)) return;
  }
  put('center');
}

/** Scrolls to an element for the length of one look. */
export function whileScrolledTo<T>(element: Element, look: () => T): T {
  const offsets: [Element, number, number][] = [];
  nearest(element, (at) => void offsets.push([at, at.scrollLeft, at.scrollTop]));
  scrollTo(element);
  const answer = look();
  for (const [at, left, top] of offsets)
    if (at.scrollLeft !== left || at.scrollTop !== top) at.scrollTo({ left, top, behavior: 'instant' });
  return answer;
}

function canBeReached(element: Element): boolean {
  const reached = () => Boolean(pointOn(element)) && [frameOf(element)].every((frame) => !frame || pointOn(frame));
  return reached() || whileScrolledTo(element, reached);
}

/** Whether it takes no pointer until one is over it, so that it cannot be tested for being covered. */
export function needsHover(element: Element): boolean {
  if (!isRendered(element)) return labelsOf(element).length === 0;
  const ignoresPointer = (at: Element) => viewOf(at)?.getComputedStyle(at).pointerEvents === 'none';
  return ignoresPointer(element) && Boolean(nearest(element, (at) => ignoresPointer(at) && hoverChanges(at, 'pointer-events')));
}

/** Whether a visible element is inert or covered. For one that needs a hover, it is the box around it that counts. */
export function isBlocked(element: Element): boolean {
  if (nearest(element, (at) => at.hasAttribute('inert'))) return true;
  if (!needsHover(element)) return !canBeReached(element);
  for (let at = parentOf(element); at; at = parentOf(at)) {
    if (isElement(at) && !needsHover(at) && at.getBoundingClientRect().height > 0) return !canBeReached(at);
  }
  return false;
}
