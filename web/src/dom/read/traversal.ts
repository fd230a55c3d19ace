// Whether a person came to the page's address with Back or Forward, and no script did.

import type { Stop } from '../events.js';
import { listen } from '../events.js';
import type { NavigateEvent } from '../navigation.js';
import { navigationOf } from '../navigation.js';
import { readDocument } from '../observe/document.js';
import type { View } from '../observe/facts.js';
import { attempt } from '../observe/wrap.js';

/** Only the document that is left is told who moved. It notes the address here for the next, as a digest. */
const CARRIED = 'footfall:traversal';

const digestOf = (address: string) => String([...address].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) | 0, 0));

const arrivals = new WeakMap<Document, { id: string; to: string | null | undefined }>();

function arrivalIn(view: View) {
  const { id, revisit } = readDocument(view);
  let arrival = arrivals.get(view.document);
  if (arrival?.id !== id) {
    arrival = { id, to: revisit ? attempt(() => view.sessionStorage.getItem(CARRIED)) : undefined };
    attempt(() => view.sessionStorage.removeItem(CARRIED));
    arrivals.set(view.document, arrival);
  }
  return arrival;
}

export function cameByPerson(view: View): boolean {
  const { to } = arrivalIn(view);
  return Boolean(to) && to === digestOf(view.location.href);
}

export function followTraversals(view: View): Stop | undefined {
  const navigation = navigationOf(view);
  const moving = (event: Event) => {
    const { navigationType, userInitiated, destination, isTrusted } = event as NavigateEvent;
    if (!isTrusted || (navigationType === 'replace' && destination.url === view.location.href)) return;
    const to = navigationType === 'traverse' && userInitiated ? digestOf(destination.url) : undefined;
    arrivalIn(view).to = to;
    if (to && !destination.sameDocument) attempt(() => view.sessionStorage.setItem(CARRIED, to));
  };
  return navigation && listen(navigation, ['navigate'], moving);
}
