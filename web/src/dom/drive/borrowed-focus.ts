// The focus, from the driver's first move until the person has it back. Meanwhile their keys reach nothing that the driver used.

import { PRESS_KEYS } from '../../generated/rules.js';
import { listen } from '../events.js';
import { driver } from '../read/authorship.js';
import type { Subtree } from '../read/subtree.js';
import { TEXT_FIELDS, takesText } from '../read/text.js';
import { documentOf, focusedIn, isInside, viewOf } from '../read/tree.js';
import { isRendered } from '../read/visibility.js';
import { keepCaret } from './caret.js';
import { commit } from './focus.js';
import { POPUPS } from './popups.js';

/** What Space or Enter sets off. */
const BUTTONS =
  'button,summary,a[href],input:is([type=submit],[type=button],[type=reset],[type=image],[type=checkbox],[type=radio]),' +
  '[role=button],[role=link],[role=checkbox],[role=radio],[role=switch],[role=tab]';
const ITEMS = '[role^=menuitem],[role=option]';

export class BorrowedFocus {
  /** What the driver has had the focus on. */
  readonly used = new WeakSet<Element>();
  readonly #document: Document;
  readonly #before: Set<Element>;
  readonly #restore: (() => void) | undefined;

  /** `home` is the person's own text field, if they were in one. */
  constructor(
    readonly subtree: Subtree,
    readonly home: Element | undefined,
  ) {
    this.#document = documentOf(subtree.root);
    this.#before = new Set(this.#showing(home ? `${POPUPS},[popover],${TEXT_FIELDS}` : `${POPUPS},[popover]`));
    this.#restore = home && keepCaret(home);
  }

  #showing(css: string): Element[] {
    return this.subtree.select(css).filter(isRendered);
  }

  #opened(): Element[] {
    return this.#showing(`${POPUPS},[popover]`).filter((popup) => !this.#before.has(popup));
  }

  /** Takes the focus off a button. The app does not hear of it, since it might close what the button has opened. */
  leaveButton(): void {
    const button = focusedIn(this.#document) as HTMLElement | null;
    if (!button?.matches(BUTTONS) || button.matches(ITEMS) || !this.subtree.holds(button)) return;
    const opened = this.#opened();
    const hush = (event: Event) => event.stopImmediatePropagation();
    const stops = [viewOf(button), button.getRootNode()].map((at) => at && listen(at, ['blur', 'focusout', 'focus', 'focusin'], hush));
    (opened.findLast((popup) => isInside(button, popup)) as HTMLElement | undefined)?.focus({ preventScroll: true });
    button.blur();
    // A style sheet may show a menu only while its button has the focus.
    if (!opened.every(isRendered)) button.focus({ preventScroll: true });
    for (const stop of stops) stop?.();
  }

  /** Gives the focus back, unless that would close a popup or an editor that has been opened. */
  giveBack(): void {
    this.leaveButton();
    if (!this.home) return;
    const focused = focusedIn(this.#document);
    const inNewEditor = focused && takesText(focused) && !this.#before.has(focused) && !this.used.has(focused);
    if (!inNewEditor && this.#opened().length === 0) this.#goHome();
  }

  #goHome(): boolean {
    if (!this.home?.isConnected) return false;
    const focused = focusedIn(this.#document);
    if (focused === this.home) return true;
    driver.touching = true;
    if (focused) commit(focused);
    driver.touching = false;
    this.#restore?.();
    return focusedIn(this.#document) === this.home;
  }

  /** Whether the focus could be on an element by the driver's doing. */
  #mayHaveLedTo(element: Element): boolean {
    if (element === this.#document.body || this.used.has(element)) return true;
    return (takesText(element) && !this.#before.has(element)) || this.#opened().some((popup) => isInside(element, popup));
  }

  /**
   * Sends a person's key to their own field, or else keeps it from what the driver has used. Returns whether they have the focus back.
   * The browser types where the focus is once `keydown` is over.
   */
  divert(event: Event, driving: boolean): boolean {
    const target = event.composedPath()[0] as Element;
    const { key = '', data } = event as KeyboardEvent & InputEvent;
    const homeIsFree = this.home !== undefined && !(driving && this.used.has(this.home));
    if (homeIsFree && target === this.home) return true;
    if (!driving && !this.#mayHaveLedTo(target)) return true;
    if (homeIsFree && (driving || this.#opened().length === 0) && this.#goHome()) {
      event.stopImmediatePropagation();
      if (event.type === 'beforeinput' || target.localName === 'select') event.preventDefault();
      if (event.type === 'beforeinput' && data) this.home?.ownerDocument.execCommand('insertText', false, data);
      return true;
    }
    const presses = PRESS_KEYS.includes(key) && target.matches(`${BUTTONS},${ITEMS}`);
    const spills = this.used.has(target) && (driving || (this.home !== undefined && key !== 'Tab' && key !== 'Escape'));
    if (presses || spills || (driving && takesText(target))) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    return false;
  }
}
