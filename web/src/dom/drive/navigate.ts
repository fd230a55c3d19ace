// Takes the page to another address, or keeps it on its site.

import { listen } from '../events.js';
import { navigationOf } from '../navigation.js';
import { signalsOf } from '../observe/signals.js';
import { ownAddress, previousAddress } from '../read/links.js';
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
