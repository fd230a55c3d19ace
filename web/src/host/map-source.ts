// Gets a map, and glances at it before the core can check it.

import type { InteractionSessionOptions, MapFile, StartOptions } from '../api/types/index.js';
import { OWN_FETCH } from '../bridge/own.js';

/** A map as it arrived, and what to call it in messages. */
export interface MapSource {
  content: string | MapFile;
  name: string;
}

/** Stands in where a site is explored or taught with no map. */
export const NO_MAP: MapSource = { content: { id: 'site', pages: { page: { route: '/*' } } }, name: 'of a site that has none' };

export async function fetchMap(map: StartOptions['map'], mayLack: boolean): Promise<MapSource> {
  if (map === undefined && mayLack) return NO_MAP;
  if (!map) throw new TypeError('footfall: start needs a "map" (the address of a map file, or the map itself), or "explore".');
  if (typeof map !== 'string' && !(map instanceof URL)) return { content: map, name: 'that was given' };
  const response = await fetch(map, OWN_FETCH).catch((cause) => {
    throw new Error(
      `footfall: the map ${map} could not be fetched. Serve the page over http(s), ` +
        "and allow that address in the Content-Security-Policy's connect-src and, from another origin, by CORS.",
      { cause },
    );
  });
  if (!response.ok) {
    const problem = response.status === 404 ? 'was not found' : 'was refused by its server';
    throw new Error(`footfall: the map ${response.url} ${problem} (HTTP ${response.status}). Check its address.`);
  }
  return { content: await response.text(), name: response.url };
}

export interface UncheckedMap {
  id?: unknown;
  session?: InteractionSessionOptions | null;
}

/** Gives nothing for what is not JSON. The core will say what is wrong with that. */
export function parseMap({ content }: MapSource): UncheckedMap | undefined {
  try {
    return Object(typeof content === 'string' ? JSON.parse(content) : content);
  } catch {
    return undefined;
  }
}
