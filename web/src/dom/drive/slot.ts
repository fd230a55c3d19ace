// Where to hold a dragged item so that a list sorts it beside another.

import { isInside, nearest, viewOf } from '../read/tree.js';
import { isRendered, type Point } from '../read/visibility.js';

export type Side = 'before' | 'after';

/** An element, and how far along its list's direction to point at it, from 0 to 1. */
export interface Slot {
  element: Element;
  along: number;
}

/** The item that a handle belongs to, if that is in the same list as the target. */
const itemBeside = (handle: Element, target: Element) => nearest(handle, (at) => at.parentNode === target.parentNode);

const itemsAround = (target: Element) =>
  [...(target.parentNode?.children ?? [])].filter((item) => item.getClientRects().length > 0 || isRendered(item));

/** Whether the items run across the page, and whether from the right. */
function directionOf(target: Element): { across: boolean; backwards: boolean } {
  const box = target.getBoundingClientRect();
  const neighbours = [target.previousElementSibling, target.nextElementSibling].map((one) => one?.getBoundingClientRect());
  const across = neighbours.some(
    (one) => one?.width && Math.abs(one.top - box.top) < box.height / 2 && Math.abs(one.left - box.left) > box.width / 2,
  );
  return { across, backwards: across && viewOf(target)?.getComputedStyle(target).direction === 'rtl' };
}

/** With `bothWays` the point is right whichever way the list takes itself to run. */
export function pointOf({ element, along }: Slot, bothWays: boolean): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { across, backwards } = directionOf(element);
  const fromLeft = backwards ? 1 - along : along;
  return { x: left + width * (across || bothWays ? fromLeft : 0.5), y: top + height * (!across || bothWays ? along : 0.5) };
}

/** A number that changes when a list moves the item, as many do during a drag. It is -1 while the item is in another list. */
export function positionOf(handle: Element, target: Element): number {
  return itemsAround(target).indexOf(itemBeside(handle, target) as Element);
}

/** Whether the item is on that side of the target with nothing between. */
export function isPlaced(handle: Element, target: Element, side: Side): boolean {
  const position = positionOf(handle, target);
  return position >= 0 && position === itemsAround(target).indexOf(target) + (side === 'before' ? -1 : 1);
}

/** As `isPlaced`, by where the items are drawn. A list may leave its elements in one order and show another. */
export function looksPlaced(handle: Element, target: Element, side: Side): boolean {
  const sign = directionOf(target).backwards ? -1 : 1;
  const drawn = itemsAround(target)
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .sort(({ box: a }, { box: b }) => (a.bottom <= b.top + 1 || b.bottom <= a.top + 1 ? a.top - b.top : sign * (a.left - b.left)))
    .map(({ item }) => item);
  const neighbour = drawn[drawn.indexOf(target) + (side === 'before' ? -1 : 1)];
  return neighbour !== undefined && isInside(handle, neighbour);
}

/**
 * Some lists give the item the place of whichever it is over, and others go by the half that the pointer is in.
 * Both agree on the far half of the last item that it has to pass.
 */
export function slotFor(handle: Element, target: Element, side: Side): Slot {
  const items = itemsAround(target);
  const from = positionOf(handle, target);
  const gap = items.indexOf(target) + (side === 'after' ? 1 : 0);
  if (from < 0) return { element: target, along: side === 'before' ? 0.25 : 0.75 };
  return from < gap ? { element: items[gap - 1] ?? target, along: 0.75 } : { element: items[gap] ?? target, along: 0.25 };
}
