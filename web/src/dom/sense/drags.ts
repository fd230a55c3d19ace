// A person's drags, whether the browser makes them or the app follows the pointer.

import type { Described } from '../read/describe.js';
import { isEnabled } from '../read/fields.js';
import { isInside, nearest } from '../read/tree.js';
import { wasDragged } from './held.js';
import type { Sender } from './sender.js';

const isLike = (one: Element, other: Element | null) => one.localName === other?.localName && one.classList[0] === other.classList[0];

/** Returns the member of a list that an element is in. */
const itemOf = (element: Element) =>
  nearest(
    element,
    (at) => at.matches('li,tr,[draggable=true]') || isLike(at, at.nextElementSibling) || isLike(at, at.previousElementSibling),
  );

function middleOf(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Looks through what is dragged, and through a copy of it that floats under the pointer. */
function elementAt([x, y]: [number, number], dragged: Element, near: Element): Element | undefined {
  const isCopy = (at: Element) => at.textContent === dragged.textContent && /fixed|absolute/.test(getComputedStyle(at).position);
  const stack = (near.getRootNode() as Document).elementsFromPoint(x, y);
  return stack.find((one) => !isInside(one, dragged) && !nearest(one, isCopy));
}

/** Returns the items between which a drop falls, as they are drawn. A library may have moved them in the page, or only on the screen. */
function neighbours(point: [number, number], dragged: Element, onto: Element): (Element | undefined)[] {
  const isItem = (one: Element) => one !== dragged && one.localName === dragged.localName && one.checkVisibility();
  const list = nearest(onto, (at) => [...at.children].some((one) => isItem(one) && isLike(one, dragged))) ?? dragged.parentElement;
  const items = [...(list?.children ?? [])].filter((one) => isItem(one) && one.textContent !== dragged.textContent);
  const [first, second = point] = items.slice(0, 2).map(middleOf);
  const axis = first && items.length > 1 && Math.abs(first[0] - second[0]) > Math.abs(first[1] - second[1]) ? 0 : 1;
  const isAhead = (item: Element) => middleOf(item)[axis] > point[axis];
  return [items.findLast((item) => !isAhead(item)), items.find(isAhead)].map(
    (item) => item && (elementAt(middleOf(item), dragged, item) ?? item),
  );
}

export class Drags {
  #press: { event: MouseEvent; target: Element; dragged: Element; described: Described; isNative?: boolean } | undefined;

  constructor(readonly sender: Sender) {}

  follow(event: Event, target: Element): void {
    if (!this.sender.wants('drag')) return;
    const press = this.#press;
    if (event.type === 'pointerdown') this.#pressed(event as MouseEvent, target);
    else if (event.type === 'dragstart' && press) press.isNative = true;
    else if (event.type === 'dragend' || (event as KeyboardEvent).key === 'Escape') this.#press = undefined;
    else if (press && (event.type === 'drop' || event.type === 'pointerup')) {
      this.#press = undefined;
      const drop = event as MouseEvent;
      if (event.type === 'drop' ? !press.isNative : !wasDragged(press.event, drop)) return;
      const point: [number, number] = [drop.clientX, drop.clientY];
      const { dragged } = press;
      const under = elementAt(point, dragged, target) ?? target;
      const [onto, previous, next] = [under, ...neighbours(point, dragged, under)].map((one) => one && this.sender.describe(one).path);
      this.sender.send(event, press.target, { type: 'drag', onto, previous, next }, press.described);
    }
  }

  /** A list may be sorted while the drag lasts, so the page is noted as it is now. */
  #pressed(event: MouseEvent, target: Element): void {
    const mayDrag = event.button === 0 && isEnabled(target) && this.sender.isByPerson(event, target);
    const dragged = target.closest('[draggable=true]') ?? itemOf(target) ?? target;
    this.#press = mayDrag ? { event, target, dragged, described: this.sender.describe(target) } : undefined;
    if (this.#press) this.sender.send(event, target, { type: 'grab' }, this.#press.described);
  }
}
