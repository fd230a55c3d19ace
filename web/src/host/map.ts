import { type Compiled, graphOf } from '../api/graph.js';
import type { InteractionSessionOptions, MapFile, NavigationGraph, StartOptions } from '../api/types/index.js';
import { OWN_FETCH } from '../bridge/own.js';
import { pure } from '../bridge/pure.js';

/** A map as it arrived, and what to call it in messages. */
export interface MapSource {
  content: string | MapFile;
  name: string;
}

export interface CheckedMap {
  graph: NavigationGraph;
  session: InteractionSessionOptions;
  authored: MapFile;
  warnings: string[];
  /** The faults that keep actions from agents. All but those of options are among the warnings too. */
  closures: { message: string }[];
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

/** Throws a `GraphValidationError` that gives the path of the field at fault. */
export function checkMap({ content, name }: MapSource): CheckedMap {
  const { compiled, ...rest } = pure().call<Omit<CheckedMap, 'graph'> & { compiled: Compiled }>('readMap', content, name);
  return { graph: graphOf(compiled), ...rest };
}
