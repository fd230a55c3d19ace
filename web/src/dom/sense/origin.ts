// Where an event came from. The page reports the facts, and the table in sensor/watch/credit.go says who is credited.

import { CREDIT_RULES } from '../../generated/rules.js';

/** Each fact is described beside that table. */
export type Origin = Partial<
  Record<'trusted' | 'byBrowser' | 'byDriver' | 'byCommand' | 'afterScriptedClick' | 'afterScriptedEdit' | 'afterTyping', boolean>
>;

/** Applies Go's table, for what has to be settled before Go can be asked. */
export function isByPerson(origin: Origin): boolean {
  const rule = CREDIT_RULES.find(({ facts }) => facts.every((fact) => origin[fact as keyof Origin]));
  return rule?.byPerson ?? false;
}
