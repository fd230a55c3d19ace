// Tabs and drawn radio buttons that an arrow key chooses by moving the focus, with no click.

import { isChecked } from '../read/fields.js';
import { nearest, roleAttribute } from '../read/tree.js';
import type { Held } from './held.js';

const MEMBERS = '[role=tab],[role=radio]:not(input)';

/** A key that may move the choice on, with the members of its group that were not chosen then. */
export interface Roving {
  key: Event;
  unchosen: Element[];
}

export function rovingFrom(key: KeyboardEvent, target: Element): Roving | undefined {
  if (!/^(Arrow|Home$|End$)/.test(key.key) || !target.matches(MEMBERS)) return undefined;
  const group = nearest(target, (at) => /^(tablist|radiogroup)$/.test(roleAttribute(at)));
  return group && { key, unchosen: [...group.querySelectorAll(MEMBERS)].filter((member) => !isChecked(member)) };
}

/** Coming to a member counts as its click only if the app then chooses it. Some wait for Enter. */
export const heldArrival = (member: Element): Held => ({
  counts: () => isChecked(member),
  follow: ({ type }) => type !== 'pointerdown' && type !== 'keydown',
});
