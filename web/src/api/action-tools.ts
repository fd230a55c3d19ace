import { pure } from '../bridge/pure.js';
import type * as T from './types/index.js';

/** Describes each edge as a tool of its own. The host routes the calls to `fire`. */
export function edgesToMCPTools(
  spec: Pick<T.NavigationGraphSpec, 'id'>,
  edges: readonly T.AvailableEdge[],
  options?: T.MCPToolsOptions,
): T.MCPToolDescription[] {
  return pure().call('edgesToMCPTools', spec.id, edges, options);
}

/** Describes the tool that abandons a journey. The host routes its calls to `leaveJourney`. */
export function leaveJourneyTool(spec: Pick<T.NavigationGraphSpec, 'id'>, journeyId: string): T.MCPToolDescription {
  return pure().call('leaveJourneyTool', spec.id, journeyId);
}
