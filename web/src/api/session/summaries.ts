import type * as T from '../types/data.js';
import { Journeys } from './journeys.js';
import { scope } from './keys.js';

/** The part of a session that describes itself to a model. */
export abstract class Summaries<Action extends string = string, Page extends string = string> extends Journeys<Action, Page> {
  /** Describes each action on offer as a tool of its own. Unlike a port's tools, these change as the session moves. */
  toMCPTools(options?: T.MCPToolsOptions): T.MCPToolDescription[] {
    return this[scope].call('toMCPTools', options);
  }

  /** Says in words where the session is, how it got there and what is on offer. */
  contextBrief(options?: T.ContextBriefOptions): T.ContextBrief {
    return this[scope].call('contextBrief', options);
  }

  /** Says in words what was attempted and what came of it. */
  groundTruth(options?: T.GroundTruthOptions): T.GroundTruth {
    return this[scope].call('groundTruth', options);
  }
}
