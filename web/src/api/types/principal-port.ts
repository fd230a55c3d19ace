import type { FireOptions, FireResult, SyncOptions, SyncResult } from './firing.js';
import type { GapRecord, ReportGapOptions } from './ledgers.js';
import type { ActorKind } from './policies.js';
import type { Principal } from './terms.js';

/** A narrow view of a session that always acts as one principal. */
export interface PrincipalPort<Action extends string = string> {
  readonly as: ActorKind;
  readonly principal: Principal;
  fire(affordanceId: Action, opts?: Omit<FireOptions, 'source'>): FireResult;
  sync(node: string, opts?: Omit<SyncOptions, 'principal'>): SyncResult;
  reportGap(opts: Omit<ReportGapOptions, 'principal'>): GapRecord;
}
