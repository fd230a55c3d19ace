// The moves that change what is in view, and send no control an event.

import { type NavigateEvent, navigationOf } from '../observe/loads.js';
import { signalsOf } from '../observe/signals.js';
import { ownAddress, previousAddress } from '../read/leads.js';
import { listen } from '../read/territory.js';
import { nearest, viewOf } from '../read/tree.js';
import { pointOn, scrollTo } from '../read/visibility.js';

/** Goes back, or to an address of the document's origin. A link in a frame takes only its frame there, unless it says otherwise. */
export function visit(document: Document, href: string, link: Element | undefined): object {
  const url = href === 'back' ? previousAddress(document) : ownAddress(document, document.location.origin + href);
  if (!url) return { missing: true };
  const target = link?.getAttribute('target') ?? '';
  const { location } = link && /^(_self|)$/i.test(target) ? link.ownerDocument : document;
  if (href === 'back') document.defaultView?.history.back();
  else if (url.href === location.href && url.href.includes('#')) return { declined: true };
  else location.assign(url);
  return {};
}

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

/** Calls off any load of another origin that the page itself begins, until the returned function is called. */
export function confine(document: Document): (() => void) | undefined {
  const view = document.defaultView;
  const navigation = view && navigationOf(view);
  if (!navigation) return undefined;
  return listen(navigation, ['navigate'], (event) => {
    const { destination, userInitiated, downloadRequest } = event as NavigateEvent;
    const { origin, host, protocol } = new URL(destination.url);
    if (userInitiated || downloadRequest !== null || origin === view.location.origin) return;
    event.preventDefault();
    signalsOf(view).deny(`leaving for ${host || protocol}`);
  });
}
