import type * as T from '../types/data.js';
import { Lifetime } from './lifetime.js';

/** Marks the graph that a subclass passes in place of a spec. */
export class WithTree {
  constructor(readonly graph: T.GraphTables) {}
}

/**
 * One walk through a graph, without containers. Most apps want `graph.createSession()`, which adds them.
 * Each class that it extends holds the methods of one topic.
 */
export class Session<Action extends string = string, Page extends string = string> extends Lifetime<Action, Page> {
  constructor(spec: T.NavigationGraphSpec, options: T.SessionOptions);
  /** @internal */
  constructor(tree: WithTree, options: T.InteractionSessionOptions | undefined);
  constructor(source: T.NavigationGraphSpec | WithTree, options: T.InteractionSessionOptions | undefined) {
    super(source instanceof WithTree ? source.graph : { spec: source }, options);
  }
}
