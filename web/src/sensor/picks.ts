// Picks in a list that the app draws itself, which may make no click and no change event.

import { isEnabled } from '../page/fields.js';
import { nameOf } from '../page/names.js';
import type { Territory } from '../page/territory.js';
import { isInside, nearest, referredBy, roleAttribute } from '../page/tree.js';

export interface Pick {
  option: Element;
  name: string;
  /** The combobox or listbox that the option belongs to. */
  list: Element;
}

export const withRole = (from: Element, role: string) => nearest(from, (at) => roleAttribute(at) === role);

/** Returns what would be picked by using an element. `lastCombobox` is the one that was last pressed or focused. */
export function pickAt(used: Element, territory: Territory, lastCombobox: Element | undefined): Pick | undefined {
  const option = withRole(used, 'option');
  if (!option || !isEnabled(option)) return undefined;
  const owns = (combobox: Element) => referredBy(combobox, 'aria-controls', 'aria-owns').some((popup) => isInside(option, popup));
  const isOpen = lastCombobox?.isConnected && lastCombobox.getAttribute('aria-expanded') !== 'false';
  const owners = territory.select('[role=combobox],[aria-haspopup=listbox]').filter(owns);
  const list =
    (lastCombobox && owners.includes(lastCombobox) ? lastCombobox : owners[0]) ?? (isOpen ? lastCombobox : withRole(option, 'listbox'));
  return list && { option, name: nameOf(option), list };
}

/** Returns the element that a key acts on: the option that a list marks as active, or else the one with the focus. */
export function keyTarget(focused: Element, key: string): Element {
  const closed = focused.getAttribute('aria-expanded') === 'false' || (key !== 'Enter' && focused.localName === 'input');
  return (!closed && referredBy(focused, 'aria-activedescendant')[0]) || focused;
}
