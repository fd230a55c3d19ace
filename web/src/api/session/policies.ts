import type * as T from '../types/data.js';
import { Approvals } from './approvals.js';
import { scope } from './keys.js';

/** The part of a session that knows what was offered, who is acting, and what the outside world has said. */
export abstract class Policies<Action extends string = string, Page extends string = string> extends Approvals<Action, Page> {
  /** Returns the offers that are kept, oldest first. */
  offers(): T.OfferRecord[] {
    return this[scope].call('offers');
  }

  offerFor(offerId: string): T.OfferRecord | undefined {
    return this[scope].call('offerFor', offerId);
  }

  offerStanding(offerId: string): T.OfferStanding {
    return this[scope].call('offerStanding', offerId);
  }

  offersRetention(): T.Retention {
    return this[scope].call('offersRetention');
  }

  offersDropped(): number {
    return this.offersRetention().dropped;
  }

  /** Notes keys that a caller has been told are stale for an action. They inform, and refuse nothing. */
  carryStale(actionId: Action, keys: readonly string[]): void {
    this[scope].call('carryStale', actionId, keys);
  }

  carriedStale(actionId: Action): string[] {
    return this[scope].call('carriedStale', actionId);
  }

  /** Records that the caller knows these keys, or all, have changed. A fire can then cite the id. */
  acknowledgeStale(actionId: Action, keys?: readonly string[], options?: T.AcknowledgeStaleOptions): T.AcknowledgeStaleResult {
    return this[scope].call('acknowledgeStale', actionId, keys, options);
  }

  acknowledgements(): T.StaleAcknowledgement[] {
    return this[scope].call('acknowledgements');
  }

  acknowledgementsRetention(): T.Retention {
    return this[scope].call('acknowledgementsRetention');
  }

  acknowledgementsDropped(): number {
    return this.acknowledgementsRetention().dropped;
  }

  /** Records what something outside the page, such as a server, says about a fire. It settles one that is open. */
  observeEffect(transitionId: string, report: T.ObserveEffectOptions): T.ObserveEffectResult {
    return this[scope].call('observeEffect', transitionId, report);
  }

  observationsOf(transitionId: string): T.ExternalObservation[] {
    return this[scope].call('observationsOf', transitionId);
  }

  /** Returns a narrow view of the session that can act only as the agent. */
  asAgent(): T.PrincipalPort<Action> {
    return actingAs(this, 'agent', 'agent');
  }

  asHuman(): T.PrincipalPort<Action> {
    return actingAs(this, 'human', 'user');
  }

  asSystem(): T.PrincipalPort<Action> {
    return actingAs(this, 'system', 'system');
  }
}

/** Copies options with their inherited fields, which the session would read and a spread would drop. */
function flatten<Options>(options: Options): Options {
  const fields: Record<string, unknown> = Object.create(null);
  for (let from: unknown = options; typeof from === 'object' && from && from !== Object.prototype; from = Object.getPrototypeOf(from)) {
    for (const key of Object.getOwnPropertyNames(from)) {
      if (key !== '__proto__' && !(key in fields)) fields[key] = (options as Record<string, unknown>)[key];
    }
  }
  return fields as Options;
}

function actingAs(session: Policies, as: T.ActorKind, principal: T.Principal): T.PrincipalPort {
  return {
    as,
    principal,
    fire: (affordanceId, options) => session.fire(affordanceId, { ...flatten(options), source: principal }),
    sync: (node, options) => session.sync(node, { ...flatten(options), principal }),
    reportGap: (options) => session.reportGap({ ...flatten(options), principal }),
  };
}
