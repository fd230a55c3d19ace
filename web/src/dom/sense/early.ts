// Keeps the gestures, and the moves by Back and Forward, that are made before the core has loaded, as plain data for it to judge afterwards.

import { MOST_EARLY_STEPS } from '../../generated/rules.js';
import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import type { NavigateEvent } from '../navigation.js';
import { navigationOf } from '../navigation.js';
import { describerFor } from '../read/describe.js';
import { beforeClick, valueIn, valuesThen } from '../read/fields.js';
import type { Plan, Rows } from '../read/protocol.js';
import { reading } from '../read/reading.js';
import { mayBeToken, quotesSecret } from '../read/secrets.js';
import { Subtree } from '../read/subtree.js';
import { cameByPerson, followTraversals } from '../read/traversal.js';
import type { Root } from '../read/tree.js';
import { type GestureSink, Gestures } from './gestures.js';

const MOMENTS = ['click', 'dblclick', 'keydown', 'change', 'input', 'blur', 'prelude'];
/** Any element that can have a role, and so a name. */
const MAY_HAVE_ROLE = '[role],:not(div,span,body,html)';
/** Where gestures wait whose page went away before the core came. */
const CARRIED = 'footfall:early';
const MASK = '[REDACTED]';

type Gesture = { turn: number; path: object[] };

/** A gesture with what its page was like, or without one the landing of the gesture that was held. */
interface Step {
  href: string;
  /** A person's Back or Forward had led to the address. */
  byPerson?: boolean;
  /** It is neither: the page was only leaving this address. */
  leaving?: boolean;
  gesture?: Gesture;
  checked?: [Element, boolean][];
  values?: [Element, string | undefined][];
  /** Set if the map had not arrived, so that the path is worth reading again. */
  unplanned?: Element | undefined;
}

const placeOf = ({ href, byPerson }: Step) => ({ address: new URL(href), byPerson: byPerson === true });

/** Asks for all that any of a map's locators could need. The map is unchecked as yet, so nothing about it is assumed. */
function planFor(map: unknown): Plan {
  const selectors = new Set([MAY_HAVE_ROLE]);
  const rows: Rows[] = [];
  let texts = false;
  const visit = (part: unknown, keys: string[]) => {
    if (typeof part !== 'object' || part === null || keys.length > 64) return;
    const { selector, key } = part as { selector?: unknown; key?: Record<string, string> };
    texts ||= 'text' in part && keys.includes('binding');
    if (typeof selector === 'string' && keys.at(-1) === 'rows' && key) {
      const node = keys.filter((_, at) => at % 2 === 1).join('.');
      rows.push({ node, selector, keySelector: key.text ?? key.selector, keyAttribute: key.attribute } as Rows);
    } else if (typeof selector === 'string') selectors.add(selector);
    for (const [name, inner] of Object.entries(part)) visit(inner, [...keys, name]);
  };
  visit(map, []);
  return { selectors: [...selectors], namedSelectors: [...selectors], texts, roles: [], rows };
}

function routesOf(map: unknown): string[] {
  const pages = Object.values(Object(Object(map).pages)) as { route?: unknown }[];
  return pages.flatMap((page) => (typeof page?.route === 'string' ? [page.route] : []));
}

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
  const hide = (text: string) => (mayBeToken(text) ? MASK : text);
  const mask = (address: string) => {
    const segments = address.replace(/;[^/?]*|\?.*/g, '').split('/');
    const isMapped = paths.some((path) => fits(path, segments.filter(Boolean)));
    const pairs = [...new URLSearchParams(/\?.*/.exec(address)?.[0])].filter(([name]) => asked.includes(name));
    const query = pairs.length > 0 ? `?${new URLSearchParams(pairs.map(([name, given]) => [name, hide(given)]))}` : '';
    return (isMapped ? segments : segments.map(hide)).join('/') + query;
  };
  return origin + mask(pathname + search) + (hash.startsWith('#/') ? `#${mask(hash.slice(1))}` : '');
}

const withoutSecrets = (key: string, part: unknown) =>
  /^(name|drawnName|text|picked|\d+)$/.test(key) && typeof part === 'string' && quotesSecret(part) ? MASK : part;

function takeCarried(): Step[] {
  try {
    const steps: Step[] = JSON.parse(sessionStorage.getItem(CARRIED) ?? '[]');
    sessionStorage.removeItem(CARRIED);
    return steps.filter(({ href }) => URL.canParse(href));
  } catch {
    return []; // Blocked storage carries nothing.
  }
}

export class EarlyGestures {
  readonly #subtree: Subtree;
  readonly #steps: Step[];
  readonly #stopFollowing: Stop;
  #describe = describerFor(planFor({}));
  #planned = false;
  #routes: string[] = [];

  /** Without `carries` nothing goes through `sessionStorage`, where the page could write gestures of its own. */
  constructor(
    readonly root: Root,
    carries = true,
  ) {
    this.#steps = carries ? takeCarried() : [];
    this.#subtree = new Subtree(root);
    let target: Element | undefined;
    const gestures = new Gestures(this.#subtree, {
      describe: (element, wasHit) => {
        target = element;
        return this.#describe(element, root, undefined, wasHit);
      },
      trusts: ({ isTrusted }) => isTrusted,
      gesture: (gesture) => {
        const fields = [target as Element, ...((target as HTMLInputElement).form?.elements ?? [])];
        const values = fields.filter((field) => field.matches('input,textarea')).map((field) => [field, valueIn(field)]);
        this.#keep({ gesture, checked: [...beforeClick], values, unplanned: this.#planned ? undefined : target } as Omit<Step, 'href'>);
      },
      land: () => this.#keep({}),
      fail: console.error,
    });
    gestures.wanted = MOMENTS;
    const navigation = navigationOf(window);
    // The step is kept first, while it is still known who came to the address that is left.
    this.#stopFollowing = stopAll([navigation && listen(navigation, ['navigate'], this.#leaving), followTraversals(window)]);
    if (carries) addEventListener('pagehide', this.carry);
  }

  /** Takes the map's text or object, as soon as that has arrived. */
  plan(map: unknown): void {
    try {
      const parsed: unknown = typeof map === 'string' ? JSON.parse(map) : map;
      this.#describe = describerFor(planFor(parsed));
      this.#routes = routesOf(parsed);
      this.#planned = true;
    } catch {
      // The core will say what is wrong with it.
    }
  }

  #keep(step: Omit<Step, 'href'>): void {
    if (this.#steps.length < MOST_EARLY_STEPS) this.#steps.push({ ...step, href: location.href, byPerson: cameByPerson(window) });
  }

  /** Keeps both ends of a move by Back or Forward. */
  readonly #leaving = (event: Event): void => {
    const { isTrusted, navigationType } = event as NavigateEvent;
    if (isTrusted && (navigationType === 'traverse' || cameByPerson(window))) this.#keep({ leaving: true });
  };

  /** Leaves the steps to the next document. What was typed is left behind. Turns go below zero, apart from the next document's own. */
  readonly carry = (): void => {
    const steps = this.#steps.splice(0).map(({ href, byPerson, leaving, gesture }) => ({
      href: storable(href, this.#routes),
      byPerson,
      leaving,
      gesture: gesture && { ...gesture, elsewhere: true, turn: -Math.abs(gesture.turn) },
    }));
    try {
      if (steps.length > 0) sessionStorage.setItem(CARRIED, JSON.stringify(steps, withoutSecrets));
    } catch {
      // They are lost with the page.
    }
  };

  stop(): void {
    this.#subtree.close();
    this.#stopFollowing();
    removeEventListener('pagehide', this.carry);
  }

  get firstPlace(): typeof reading.place {
    return this.#steps[0] && placeOf(this.#steps[0]);
  }

  /** Gives a watcher each gesture in turn, at its own address. `moved` is called at each address that was left. */
  replay(watcher: Pick<GestureSink, 'gesture' | 'land'>, moved: () => void): void {
    this.stop();
    try {
      for (const step of this.#steps.splice(0)) {
        const { leaving, gesture, checked = [], values = [], unplanned } = step;
        reading.place = placeOf(step);
        for (const [element, was] of checked) beforeClick.set(element, was);
        for (const [element, was] of values) valuesThen.set(element, was);
        const path = unplanned?.isConnected ? this.#describe(unplanned, this.root).path : gesture?.path;
        if (gesture) watcher.gesture({ ...gesture, path, beforeSession: true, afterwards: true });
        else if (leaving) moved();
        else watcher.land();
        beforeClick.clear();
        valuesThen.clear();
      }
    } finally {
      reading.place = undefined;
    }
  }
}
