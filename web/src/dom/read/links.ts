// Where addresses, links and forms lead. Only the document's own origin is ever given.

import { historyEntry } from '../navigation.js';
import { readAddress } from './address.js';
import { formOf, isSubmitButton } from './forms.js';
import { nearest } from './tree.js';

/** Resolves an address, unless it is of another origin or scheme, or has credentials. */
export function ownAddress(document: Document, address: string): URL | undefined {
  const url = URL.canParse(address, document.URL) ? new URL(address, document.URL) : undefined;
  const isOwn = url?.origin === document.location.origin && /^https?:$/.test(url.protocol);
  return isOwn && !url.username && !url.password ? url : undefined;
}

export function previousAddress(document: Document): URL | undefined {
  const url = document.defaultView && historyEntry(document.defaultView, -1)?.url;
  return url ? ownAddress(document, url) : undefined;
}

/** Gives an address or `'back'` taken apart, with how many of the page's links have its path. `link` is the one that it came from. */
export function readVisit(document: Document, address: string, link: Element | undefined): object {
  const url = address === 'back' ? previousAddress(document) : ownAddress(document, address);
  if (!url) return {};
  const target = link?.getAttribute('target') ?? link?.ownerDocument.querySelector('base[target]')?.getAttribute('target') ?? '';
  const isFrame = [...document.querySelectorAll('iframe,frame')].some((frame) => frame.getAttribute('name') === target);
  return {
    address: [readAddress(url)],
    count: [...document.querySelectorAll('a')].filter((one) => one.origin === url.origin && one.pathname === url.pathname).length,
    opensTab: !/^(_self|_top|_parent|)$/i.test(target) && !isFrame,
    downloads: link?.hasAttribute('download'),
  };
}

/** Gives the addresses that a GET would ask for if some controls were clicked. One that stays on this page says nothing of its control. */
export function readLinks(document: Document, controls: Element[]): object {
  const urls = controls.map((control) => {
    const form = isSubmitButton(control) ? formOf(control) : null;
    const gets = form && (control.getAttribute('formmethod') ?? form.getAttribute('method') ?? '').toLowerCase() !== 'post';
    const link = nearest(control, (at) => at.matches('a[href]')) ?? control.querySelector('a[href]');
    const written = gets ? (control.getAttribute('formaction') ?? form.getAttribute('action')) : link?.getAttribute('href');
    const leads = written && !/^#(?!!?\/)/.test(written) && URL.canParse(written, control.baseURI);
    return leads ? ownAddress(document, new URL(written, control.baseURI).href) : undefined;
  });
  return { address: urls.filter((url) => url && url.href !== document.URL).map((url) => readAddress(url as URL)) };
}
