import { nearest, viewOf } from '../read/tree.js';
import { pointOn, scrollTo } from '../read/visibility.js';

function scrolls(element: Element): boolean {
  return element.scrollHeight > element.clientHeight && /auto|scroll/.test(viewOf(element)?.getComputedStyle(element).overflowY ?? '');
}

/** An app may keep the document still, and scroll a part of it. */
function mainScroller(document: Document): Element | undefined {
  const root = document.scrollingElement;
  if (root && root.scrollHeight > root.clientHeight) return root;
  const area = (element: Element) => element.clientWidth * element.clientHeight;
  return [...document.querySelectorAll('*')].filter(scrolls).sort((a, b) => area(b) - area(a))[0];
}

/** Scrolls what an element is in, or the page. With no way given, an element that is out of view is brought into it. */
export function scrollView(document: Document, way: string, element: Element | undefined): object {
  if (element && way === '' && !pointOn(element)) {
    const before = element.getBoundingClientRect().top;
    scrollTo(element);
    if (element.getBoundingClientRect().top !== before) return { done: true };
  }
  const box = (element && nearest(element, scrolls)) ?? mainScroller(element?.ownerDocument ?? document);
  if (!box) return { declined: true };
  const before = box.scrollTop;
  const distance = way === 'top' || way === 'bottom' ? box.scrollHeight : box.clientHeight * 0.8;
  box.scrollBy({ top: way === 'up' || way === 'top' ? -distance : distance, behavior: 'instant' });
  return box.scrollTop === before ? { declined: true } : { done: true };
}
