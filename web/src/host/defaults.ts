import type { InteractionSessionOptions } from '../api/types/index.js';
import type { CheckedMap } from './map.js';

/** The options of a session that runs a map: the given ones, then the map's, then those of wherever it runs. */
export function sessionOptions(
  { session: fromMap }: CheckedMap,
  given: InteractionSessionOptions,
  { persist, navigate }: Pick<InteractionSessionOptions, 'persist' | 'navigate'> = {},
): InteractionSessionOptions {
  const options = { ...fromMap, ...Object.fromEntries(Object.entries(given).filter(([, option]) => option !== undefined)) };
  const approval = options.requireHumanApproval ?? true;
  return {
    persist: !options.resume && persist,
    navigate,
    ...options,
    requireHumanApproval: approval === true || typeof approval === 'object' ? { wholeInput: true, ...Object(approval) } : approval,
  };
}

/** Resolves an address, and throws unless it is on the site. */
export function addressOn(origin: string, href: string, base = origin): URL {
  const to = new URL(href, base);
  if (to.origin !== origin || !/^https?:$/.test(to.protocol)) {
    throw new Error(`footfall: ${href} is not an address of this site, so it was not opened. Pass your own "navigate" to allow it.`);
  }
  return to;
}
