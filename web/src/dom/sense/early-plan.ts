// Reads from a map what early gestures need. The core has yet to check it, so nothing about it is assumed.

import type { Plan, Rows } from '../read/protocol.js';

/** Any element that can have a role, and so a name. */
const MAY_HAVE_ROLE = '[role],:not(div,span,body,html)';

/** Asks for all that any of a map's locators could need. */
export function planFor(map: unknown): Plan {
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

export function routesOf(map: unknown): string[] {
  const pages = Object.values(Object(Object(map).pages)) as { route?: unknown }[];
  return pages.flatMap((page) => (typeof page?.route === 'string' ? [page.route] : []));
}
