// Picks in a list that the app draws itself, which may make no click and no change event.

import { isChecked, isEnabled, valueIn } from '../read/fields.js';
import { nameOf } from '../read/names.js';
import type { Subtree } from '../read/subtree.js';
import { takesText } from '../read/text.js';
import { isInside, nearest, referredBy, roleAttribute } from '../read/tree.js';

export interface Pick {
  option: Element;
  name: string;
  /** The combobox, listbox or radio group that the option belongs to. */
  list: Element;
}

export const withRole = (from: Element, role: string) => nearest(from, (at) => roleAttribute(at) === role);

/** Returns what would be picked by using an element. `lastCombobox` is the one that was last pressed or focused. */
export function pickAt(used: Element, subtree: Subtree, lastCombobox: Element | undefined): Pick | undefined {
  const option = withRole(used, 'option');
  if (!option) return radioPickAt(used);
  if (!isEnabled(option)) return undefined;
  const owns = (combobox: Element) => referredBy(combobox, 'aria-controls', 'aria-owns').some((popup) => isInside(option, popup));
  const isOpen = lastCombobox?.isConnected && lastCombobox.getAttribute('aria-expanded') !== 'false';
  const owners = subtree.select('[role=combobox],[aria-haspopup=listbox]').filter(owns);
  const list =
    (lastCombobox && owners.includes(lastCombobox) ? lastCombobox : owners[0]) ?? (isOpen ? lastCombobox : withRole(option, 'listbox'));
  return list && { option, name: nameOf(option), list };
}

/** A radio button that the app draws makes no change event in its group, as a native one does. */
function radioPickAt(used: Element): Pick | undefined {
  const option = withRole(used, 'radio');
  const list = option && option.localName !== 'input' && withRole(option, 'radiogroup');
  return list && isEnabled(option) && !isChecked(option) ? { option, name: nameOf(option), list } : undefined;
}

/** A letter typed on a closed list may choose an option at once. Returns a function that gives that pick, once the app has had the key. */
export function pickByLetter({ key }: KeyboardEvent, list: Element): (() => Pick | undefined) | undefined {
  const isClosed = () => list.getAttribute('aria-expanded') === 'false';
  if (key?.length !== 1 || !list.matches('[role=combobox]:not(select)') || takesText(list) || !isClosed()) return undefined;
  const before = valueIn(list);
  return () => {
    const name = valueIn(list);
    return name && name !== before && isClosed() ? { option: list, name, list } : undefined;
  };
}

/** Returns the element that a key acts on: the option that a list marks as active, or else the one with the focus. */
export function keyTarget(focused: Element, key: string): Element {
  if (key === 'Enter' && roleAttribute(focused) === 'radio') return focused.ownerDocument.body; // Only Space chooses one.
  const closed = focused.getAttribute('aria-expanded') === 'false' || (key !== 'Enter' && focused.localName === 'input');
  return (!closed && referredBy(focused, 'aria-activedescendant')[0]) || focused;
}
