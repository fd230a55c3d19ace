// Routines and repairs, as edits of a map. Each gives the new map, and throws a clear error if there can be none.

import { pure } from '../bridge/pure.js';
import { scope } from './session/keys.js';
import type { Session } from './session/session.js';
import type { MapFile, Repair } from './types/index.js';

export interface RoutineToSave {
  name: string;
  does: string;
  /** Ids of fires in the session's history. All must have been performed. */
  fires: string[];
}

/** Saves a run of history, with a parameter for each input and each row. */
export const saveRoutine = (session: Session, map: MapFile, routine: RoutineToSave): MapFile =>
  session[scope].call('saveRoutine', map, routine);

export const editRoutine = (map: MapFile, name: string, changes: { name?: string; does?: string }): MapFile =>
  pure().call('editRoutine', map, name, changes);

export const removeRoutine = (map: MapFile, name: string): MapFile => pure().call('removeRoutine', map, name);

/** Gives the action the locator of one of the repair's candidates. The first is the likeliest. */
export const repairMap = (map: MapFile, repair: Repair, choice = 0): MapFile => pure().call('repairMap', map, repair, choice);
