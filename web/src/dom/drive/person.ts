// What the person at the page is doing. Go decides whether that is being busy.

import { driver } from '../read/authorship.js';
import type { Subtree } from '../read/subtree.js';
import { takesText } from '../read/text.js';
import { documentOf, focusedIn, isElement, OWN_UI, onPath } from '../read/tree.js';

const HOLDS = ['pointerdown', 'drag', 'compositionstart'];
/** A native list or menu swallows the release of the press that opened it. */
const LETS_GO = ['pointerup', 'pointercancel', 'dragend', 'compositionend', 'contextmenu', 'change'];
const MAY_FOCUS = ['pointerup', 'click', 'keyup', 'beforeinput'];

export const isModifier = (event: Event) => /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/.test((event as KeyboardEvent).key);

/** Whether an event is a person's own input, and meant for the page. */
export const isPersons = (event: Event) => event.isTrusted && !driver.touching && !onPath(event, (at) => at.hasAttribute(OWN_UI));

export class Person {
  readonly stop: () => void;
  /** The text field that their own input last left the focus in. */
  field: Element | undefined;
  readonly #document: Document;
  /** The type of the event that began what they are holding. */
  #hold: string | undefined;
  #keyAt: number | undefined;
  #typedSinceAsked = false;

  /** `focusIsLent` says that the focus is where the driver left it, and so no choice of theirs. */
  constructor(
    subtree: Subtree,
    readonly focusIsLent: () => boolean,
  ) {
    this.#document = documentOf(subtree.root);
    this.stop = subtree.listen([...new Set([...HOLDS, ...LETS_GO, ...MAY_FOCUS, 'keydown', 'pointermove', 'blur'])], this.#hear);
  }

  facts(): object {
    this.#typedSinceAsked = false;
    const sinceKeyMs = this.#keyAt === undefined ? undefined : performance.now() - this.#keyAt;
    return { away: this.#document.hidden, holding: this.#hold !== undefined, sinceKeyMs };
  }

  /** Whether they have started again since the facts were last given. */
  get hasResumed(): boolean {
    return !this.#document.hidden && (this.#typedSinceAsked || this.#hold !== undefined);
  }

  readonly #hear = (event: Event): void => {
    const { type, isTrusted, target } = event;
    if (!isTrusted) return;
    if (type === 'pointermove') {
      if (this.#hold !== 'compositionstart' && (event as PointerEvent).buttons === 0) this.#hold = undefined;
      return;
    }
    const leftWindow = type === 'blur' && !isElement(target);
    const leftField = type === 'change' && (target as Element).localName !== 'select';
    if (leftWindow || (LETS_GO.includes(type) && !leftField) || (type === 'blur' && this.#hold === 'compositionstart'))
      this.#hold = undefined;
    if (!isPersons(event)) return;
    if (HOLDS.includes(type)) this.#hold = type;
    if (type === 'beforeinput' || (type === 'keydown' && !isModifier(event))) {
      this.#keyAt = performance.now();
      this.#typedSinceAsked = true;
    }
    if (MAY_FOCUS.includes(type) && !this.focusIsLent()) {
      const focused = focusedIn(this.#document);
      this.field = focused && takesText(focused) ? focused : undefined;
    }
  };
}
