import { declarationOf } from '../contextful/anchor.js';
import type * as T from '../types/data.js';
import { scope } from './keys.js';
import { Summaries } from './summaries.js';

/** The part of a session that watches anchors. */
export abstract class Sensing<Action extends string = string, Page extends string = string> extends Summaries<Action, Page> {
  /** Records a person's clicks inside an element as an action. Returns a function that stops that. */
  sense(actionId: Action, declaration: T.SenseDeclaration): () => void {
    if (!declaration?.options) throw new TypeError('footfall: sense needs a declaration. Make one with contextful.sense(element).');
    return this[scope].call('sense', actionId, declarationOf({ ...declaration.options, watch: true, anchor: declaration.anchor }));
  }

  /** Returns the events that were sensed around a fire. It throws if there are none on record. */
  sensedTrail(transitionId: string): T.SensedEvent[] {
    return this[scope].call('sensedTrail', transitionId);
  }

  /** Counts the long trails that newer ones have pushed out. */
  sensedTrailsDropped(): number {
    return this[scope].call('sensedTrailsDropped');
  }
}
