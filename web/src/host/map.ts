import { type Compiled, graphOf } from '../api/graph.js';
import type { InteractionSessionOptions, MapFile, NavigationGraph } from '../api/types/index.js';
import { pure } from '../bridge/pure.js';
import type { MapSource } from './map-source.js';

export interface CheckedMap {
  graph: NavigationGraph;
  session: InteractionSessionOptions;
  authored: MapFile;
  warnings: string[];
  /** The faults that keep actions from agents. All but those of options are among the warnings too. */
  closures: { message: string }[];
}

/** Throws a `GraphValidationError` that gives the path of the field at fault. */
export function checkMap({ content, name }: MapSource): CheckedMap {
  const { compiled, ...rest } = pure().call<Omit<CheckedMap, 'graph'> & { compiled: Compiled }>('readMap', content, name);
  return { graph: graphOf(compiled), ...rest };
}
