// Where early steps wait whose page went away before the core came. What was typed is left behind.

import { DISTINCT_SECRET, MOST_CARRIED_CHARACTERS, MOST_EARLY_STEPS, REDACTED } from '../../generated/rules.js';
import { mayBeToken, quotesSecret, secretValues } from '../read/secrets.js';

/** A gesture with its page's address, or without one the landing of the gesture that was held. */
export interface CarriedStep {
  href: string;
  /** A person's Back or Forward had led to the address. */
  byPerson?: boolean | undefined;
  /** It is neither: the page was only leaving this address. */
  leaving?: boolean | undefined;
  gesture?: { type: string; turn: number; path: object[] } | undefined;
}

const TOP_KEY = 'footfall:early';
const FRAME_KEY = 'footfall:early:frame';

/** A frame shares the tab's storage with the page around it. */
const storageKey = () => (window === top ? TOP_KEY : FRAME_KEY);

/** In a route, a question mark that ends a segment makes it optional. Any other begins the query. */
const QUERY = /\?(?![/?]|$)(.*)/;

function fits([part, ...parts]: string[], given: string[]): boolean {
  if (part === undefined) return given.length === 0;
  const takes = given.length > 0 && (part[0] === ':' || part.replace(/\?$/, '') === given[0]);
  return (takes && fits(parts, given.slice(1))) || (part.endsWith('?') && fits(parts, given));
}

/** Keeps what a route is matched on, and of that no token unless a route has a place for it. */
function storable(href: string, routes: string[]): string {
  const { origin, pathname, search, hash } = new URL(href);
  const paths = routes.map((route) => route.replace(QUERY, '').split(/[/#]/).filter(Boolean));
  const asked = routes.flatMap((route) => [...new URLSearchParams(QUERY.exec(route)?.[1]).keys()]);
  const hide = (text: string) => (mayBeToken(text) ? REDACTED : text);
  const mask = (address: string) => {
    const segments = address.replace(/;[^/?]*|\?.*/g, '').split('/');
    const isMapped = paths.some((path) => fits(path, segments.filter(Boolean)));
    const pairs = [...new URLSearchParams(/\?.*/.exec(address)?.[0])].filter(([name]) => asked.includes(name));
    const query = pairs.length > 0 ? `?${new URLSearchParams(pairs.map(([name, given]) => [name, hide(given)]))}` : '';
    return (isMapped ? segments : segments.map(hide)).join('/') + query;
  };
  return origin + mask(pathname + search) + (hash.startsWith('#/') ? `#${mask(hash.slice(1))}` : '');
}

/** Makes a replacer for JSON. A keystroke is read before the app has handled it, so a page's echo of a secret is one character short. */
function secretMasker(): (key: string, part: unknown) => unknown {
  const echoes = secretValues().flatMap((value) => (value.length >= DISTINCT_SECRET ? [value.slice(0, -1)] : []));
  const holdsSecret = (text: string) => quotesSecret(text) || echoes.some((echo) => text.includes(echo));
  return (key, part) => (/^(name|drawnName|text|picked|\d+)$/.test(key) && typeof part === 'string' && holdsSecret(part) ? REDACTED : part);
}

export function forgetCarried(): void {
  try {
    for (const key of [TOP_KEY, FRAME_KEY]) sessionStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing.
  }
}

export function takeCarried(): CarriedStep[] {
  try {
    const steps: CarriedStep[] = JSON.parse(sessionStorage.getItem(storageKey()) ?? '[]');
    sessionStorage.removeItem(storageKey());
    return steps.filter(({ href }) => URL.canParse(href));
  } catch {
    return []; // Blocked storage carries nothing.
  }
}

/** Adds a document's steps to those that wait, and keeps the latest that fit. */
export function carry(steps: CarriedStep[], routes: string[]): void {
  if (steps.length === 0) return;
  const earlier = takeCarried();
  // Turns go below zero and below those that wait, so that no two documents share one.
  const lowest = Math.min(0, ...earlier.map(({ gesture }) => gesture?.turn ?? 0));
  const added = steps.map(({ href, byPerson, leaving, gesture }) => ({
    href: storable(href, routes),
    byPerson,
    leaving,
    gesture: gesture && { ...gesture, elsewhere: true, turn: lowest - Math.abs(gesture.turn) },
  }));
  const withoutSecrets = secretMasker();
  const texts = [...earlier, ...added].slice(-MOST_EARLY_STEPS).map((step) => JSON.stringify(step, withoutSecrets));
  let room = MOST_CARRIED_CHARACTERS - 1;
  const lastLeftOut = texts.findLastIndex((text) => {
    room -= text.length + 1;
    return room < 0;
  });
  try {
    sessionStorage.setItem(storageKey(), `[${texts.slice(lastLeftOut + 1)}]`);
  } catch {
    // They are lost with the page.
  }
}
