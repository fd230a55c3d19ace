// Tells lists by their shape, since many have no roles, and measures those that draw only what is scrolled to.

import { documentOf, isInside, nearest, parentOf, referredBy, viewOf } from './tree.js';
import { isRendered } from './visibility.js';

/** A list that opens from a control starts within this many pixels of it. */
const NEAR_PX = 60;
/** A list that draws more rows than this draws them all. */
const MOST_IN_WINDOW = 500;
/** These may repeat what was typed or chosen, and are never an option. */
const ECHOES = 'output,h1,h2,h3,h4,h5,h6,[role=status],[role=alert],[role=log],[role=tooltip]';

const styleOf = (element: Element) => viewOf(element)?.getComputedStyle(element);
const hasWords = (element: Element) => /[\p{L}\d]/u.test(element.textContent ?? '');

/** Whether an element is in a box that lies over the page, apart from a control. */
export function floatsBeside(element: Element, control: Element): boolean {
  const box = nearest(element, (at) => /absolute|fixed/.test(styleOf(at)?.position ?? ''));
  return box !== undefined && !isInside(control, box);
}

/** Whether an element is where an option of a control could be: in it, in what it controls, over the page or right beside it. */
export function belongsWith(element: Element, control: Element): boolean {
  const echo = nearest(element, (at) => at.matches(ECHOES));
  if (isInside(control, element) || (echo && !isInside(control, echo))) return false;
  if ([control, ...referredBy(control, 'aria-controls', 'aria-owns')].some((part) => isInside(element, part))) return true;
  const branch = nearest(element, (at) => isInside(control, parentOf(at) ?? at));
  const own = control.getBoundingClientRect();
  const isNear = (at: Element) => {
    const { top, bottom, left, right } = at.getBoundingClientRect();
    return Math.max(top - own.bottom, own.top - bottom, left - own.right, own.left - right) < NEAR_PX;
  };
  const near = nearest(element, (at) => at === branch || isNear(at));
  return near !== undefined && isNear(near);
}

/** Whether an element shows several items, so that a click on it would land on one of them. */
export function showsItems(element: Element): boolean {
  const parts = [...element.children].slice(0, MOST_IN_WINDOW).filter((part) => hasWords(part) && isRendered(part));
  if (parts.some((part) => part.matches('li,tr'))) return true;
  const alike = (a: Element, b: Element) => a.localName === b.localName && a.classList[0] === b.classList[0];
  const isUnmarked = (part: Element) => part.localName !== 'span' && part.classList.length === 0;
  const repeats = (part: Element, before: Element | undefined) =>
    before && (alike(part, before) || (part.localName === before.localName && (isUnmarked(part) || isUnmarked(before))));
  return parts.some((part, at) => repeats(part, parts[at - 1]) || showsItems(part));
}

function scrolls(element: Element): boolean {
  const beyond = element.scrollHeight - element.clientHeight;
  const overflow = beyond > 1 && element.clientHeight > 0 ? styleOf(element)?.overflowY : '';
  return overflow === 'auto' || overflow === 'scroll' || (overflow === 'hidden' && beyond > element.clientHeight);
}

const isPage = (element: Element) => element === documentOf(element).scrollingElement;
const scrollerOf = (element: Element) => nearest(element, (at) => isPage(at) || scrolls(at));

/** Finds the box that scrolls a control's options: around one of them, or else where a person would see it. */
export function scrollerBeside(control: Element, option: Element | undefined): Element | undefined {
  const tree = control.getRootNode() as Document;
  const hits = [control, ...referredBy(control, 'aria-controls', 'aria-owns')].flatMap((part) => {
    const { left, width, top, bottom } = part.getBoundingClientRect();
    const heights = [(top + bottom) / 2, bottom + NEAR_PX / 3, bottom + NEAR_PX, top - NEAR_PX / 3];
    return [part, ...heights.flatMap((y) => tree.elementFromPoint?.(left + Math.min(width / 2, NEAR_PX / 2), y) ?? [])];
  });
  return (option ? [option] : hits).map(scrollerOf).find((box) => box && (box === control || !isInside(control, box)));
}

function viewportOf(scroller: Element): { top: number; height: number } {
  return { top: isPage(scroller) ? 0 : scroller.getBoundingClientRect().top, height: scroller.clientHeight };
}

function heightOf(parts: Element[]): number {
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter(({ height }) => height > 0);
  return Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
}

/** Whether room is kept, somewhere between some items and their scroller, for others that are not drawn. */
function isWindowed(items: Element[], scroller: Element): boolean {
  const view = scroller.clientHeight;
  if (items.length > MOST_IN_WINDOW || scroller.scrollHeight <= view + 1 || heightOf(items) < view / 4) return false;
  const keepsRoom = (at: Element) => {
    const filled = heightOf([...at.children].filter(hasWords));
    return filled > 0 && at.scrollHeight - filled > view / 2;
  };
  const holder = nearest(items[0]?.parentNode ?? null, (at) => at === scroller || keepsRoom(at));
  return holder !== undefined && keepsRoom(holder);
}

/** Returns the scroller of some rows, if it draws only those that are scrolled to. */
export function windowOn(rows: Element[]): Element | undefined {
  const scroller = rows[0] && rows.length <= MOST_IN_WINDOW ? scrollerOf(rows[0]) : undefined;
  return scroller && isWindowed(rows, scroller) ? scroller : undefined;
}

/** With no items given, they are all the innermost elements that have words. */
export function measure(scroller: Element, given?: Element[]): object {
  const items = given ?? [...scroller.querySelectorAll('*')].filter((part) => hasWords(part) && ![...part.children].some(hasWords));
  const { top, height } = viewportOf(scroller);
  const reaches = (from: number, to: number) =>
    items.some((item) => {
      const box = item.getBoundingClientRect();
      return box.bottom > top + from * height && box.top < top + to * height;
    });
  return {
    top: Math.round(scroller.scrollTop),
    most: scroller.scrollHeight - height,
    height,
    drawn: reaches(0, 0.5) && reaches(0.85, 1),
    windowed: isWindowed(items, scroller),
  };
}

/** A tab that is not shown gets no scroll event from the browser, and another gets it only with the next frame. */
export function scrollList(scroller: Element, top: number): void {
  scroller.scrollTo({ top, behavior: 'instant' });
  const page = isPage(scroller);
  (page ? documentOf(scroller) : scroller).dispatchEvent(new Event('scroll', { bubbles: page }));
}
