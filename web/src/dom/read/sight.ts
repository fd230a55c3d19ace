// What a box's place and style say of how a person meets it, where its markup does not.

import { hoverChanges } from './hover.js';
import { documentOf, viewOf } from './tree.js';

const HOVERED = 'a[href],button,input,select,[role=button],[role=link],[role=menuitem]';
const FAR_OFF_PX = 2000;

/** Some libraries give a modal no role. A closed one may still be rendered, but is then transparent or off the screen. */
export function isUnmarkedDialog(box: Element): boolean {
  const dialogs = 'dialog,[role=dialog],[role=alertdialog]';
  if (!box.classList.contains('modal') || box.closest(dialogs) || box.querySelector(dialogs)) return false;
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const { innerWidth = 0, innerHeight = 0 } = viewOf(box) ?? {};
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight && box.checkVisibility({ opacityProperty: true });
}

/** Whether a box is folded to nothing, or is hidden from assistive technology and put far off the page. */
export function isOutOfSight(box: Element, style: CSSStyleDeclaration, names: string[]): boolean {
  if (!box.firstElementChild) return false;
  if (names.includes('aria-hidden') && box.getAttribute('aria-hidden') === 'true') {
    const { right, bottom } = box.getBoundingClientRect();
    const view = viewOf(box);
    if (style.position === 'absolute' && view && Math.min(right + view.scrollX, bottom + view.scrollY) < -FAR_OFF_PX) return true;
  }
  return style.overflowY === 'hidden' && box.clientHeight === 0 && box.scrollHeight > 0 && box !== documentOf(box).body;
}

export const showsOnHover = (element: Element, property: string) =>
  (element.matches(HOVERED) || element.querySelector(HOVERED) !== null) && hoverChanges(element, property);
