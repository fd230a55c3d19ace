import type * as T from '../types/data.js';
import { scope } from './keys.js';
import { Policies } from './policies.js';

/** The part of a session that follows named lists of steps. */
export abstract class Journeys<Action extends string = string, Page extends string = string> extends Policies<Action, Page> {
  /** Lists every journey, and whether it could be started here. */
  availableJourneys(): T.AvailableJourneys {
    return this[scope].call('availableJourneys');
  }

  /** Opens a frame, which counts progress and restricts nothing. */
  commitJourney(journeyId: string, options?: T.CommitJourneyOptions): T.CommitJourneyResult {
    return this[scope].call('commitJourney', journeyId, options);
  }

  /** Closes the open frame and returns it. */
  leaveJourney(options?: T.LeaveJourneyOptions): T.JourneyFrame | null {
    return this[scope].call('leaveJourney', options);
  }

  /** Returns the open frame. */
  journeyFrame(): T.JourneyFrame | null {
    return this[scope].call('journeyFrame');
  }

  /** Returns the closed frames, oldest first. */
  frames(): T.JourneyFrame[] {
    return this[scope].call('frames');
  }

  /** Says where each step stands. It throws for an unknown id. */
  journeyPlan(journeyId: string): T.JourneyPlan {
    return this[scope].call('journeyPlan', journeyId);
  }

  tryJourneyPlan(journeyId: string): T.TryJourneyPlanResult {
    return this[scope].call('tryJourneyPlan', journeyId);
  }

  /** Says how far a journey has got, and what it is waiting for. */
  journeyStanding(journeyId: string): T.JourneyStanding {
    return this[scope].call('journeyStanding', journeyId);
  }

  /** Says whether each choice that belongs to a person has been made. */
  decisions(): T.DecisionStatus[] {
    return this[scope].call('decisions');
  }
}
