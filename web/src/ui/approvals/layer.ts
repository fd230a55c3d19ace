// The layer above the app's own dialogs, and unnoticed by them. It is modal while it holds cards, and not for a yes alone.

import { listen } from '../../dom/events.js';
import { typedIn } from '../../dom/read/authorship.js';
import { BESIDE, isElement, OWN_UI } from '../../dom/read/tree.js';
import { ownRoot } from '../own-root.js';
import { STYLES } from './styles.js';

const FOCUS = ['focus', 'blur', 'focusin', 'focusout'];
const KEYS = ['keydown', 'keypress', 'keyup'];
const POINTER = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
const MOVES = ['pointermove', 'mousemove', 'touchstart', 'touchmove', 'touchend', 'wheel'];
/** The usual limit between the halves of a double click. A slower one is known by its count. */
const DOUBLE_CLICK_MS = 500;

export class Layer {
  readonly dialog = document.createElement('dialog');
  /** Holds each yes that has not been used. */
  readonly notes = document.createElement('aside');
  /** Lies under the pointer after a click on the layer, to take the second half of a double click. */
  readonly #patch = document.createElement('div');
  #patchTimer: ReturnType<typeof setTimeout> | undefined;
  #clickedLast = false;
  readonly #root = ownRoot('footfall-approvals', STYLES);
  readonly #host = this.#root.host as HTMLElement;
  readonly #observer = new MutationObserver(() => (this.isOpen ? this.#restore() : this.#placeBeside()));
  readonly #cleanups: (() => void)[];
  #state: 'closed' | 'open' | 'aside' = 'closed';
  #stopMoves: (() => void) | undefined;

  /** `hear` gets a person's own clicks and keys on the layer. */
  constructor(readonly hear: (event: Event) => void) {
    this.#root.append(this.dialog, this.notes, this.#patch);
    Object.assign(this.notes, { lang: 'en', dir: 'ltr', ariaLabel: 'Unused approvals' });
    Object.assign(this.#patch, { className: 'patch', popover: 'manual' });
    Object.assign(this.dialog, { lang: 'en', dir: 'ltr', tabIndex: -1, ariaLabel: 'Requests for approval' });
    this.dialog.addEventListener('cancel', (event) => event.preventDefault());
    this.dialog.addEventListener('close', () => this.#restore());
    // Listening from the start puts these before any that a dialog adds when it opens.
    this.#cleanups = [listen(window, [...FOCUS, ...KEYS, ...POINTER], this.#shield)];
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  open(): void {
    if (this.isOpen) return;
    this.#state = 'open';
    this.#host.remove();
    this.#host.removeAttribute(BESIDE);
    this.notes.popover = null;
    this.dialog.append(this.notes);
    this.#stopMoves ??= listen(window, MOVES, this.#shield);
    this.#observer.observe(document.documentElement, { childList: true });
    this.#restore();
  }

  /** Gives the page back. With `forNow` that is only to the driver: a click that was meant for a card must not land on the page. */
  close(forNow = false): void {
    this.#state = forNow && this.#state !== 'closed' ? 'aside' : 'closed';
    this.#observer.disconnect();
    this.dialog.close();
    this.#stopMoves?.();
    this.#stopMoves = undefined;
    this.#placeBeside();
  }

  /** Shows what is not modal, if there is any. All outside an app's modal dialog is inert, so it goes inside that. */
  #placeBeside(): void {
    if (this.isOpen) return;
    const hasNotes = this.notes.hasChildNodes();
    if (!hasNotes && this.#patchTimer === undefined) {
      this.#host.remove();
      return;
    }
    const parent =
      document.activeElement?.closest('dialog:modal') ?? [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement;
    this.#host.setAttribute(BESIDE, '');
    if (this.#host.parentNode !== parent) parent.append(this.#host);
    if (this.notes.parentNode === this.dialog) this.dialog.after(this.notes);
    this.notes.popover = 'manual';
    this.notes.togglePopover(hasNotes);
    this.#patch.togglePopover(this.#patchTimer !== undefined);
    this.#observer.observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ['open'] });
  }

  #coverPointer({ clientX, clientY }: MouseEvent): void {
    this.#clickedLast = true;
    Object.assign(this.#patch.style, { left: `${clientX}px`, top: `${clientY}px` });
    clearTimeout(this.#patchTimer);
    this.#patchTimer = setTimeout(() => {
      this.#patchTimer = undefined;
      this.#patch.togglePopover(false);
      if (!this.isOpen) this.close(true);
    }, DOUBLE_CLICK_MS);
  }

  destroy(): void {
    clearTimeout(this.#patchTimer);
    this.#patchTimer = undefined;
    this.notes.replaceChildren();
    this.close();
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  /** Outside the body, the host is spared what dialogs do to their siblings, and outlasts a body that is swapped. */
  #restore(toTop = false): void {
    if (!this.isOpen || (!toTop && this.dialog.matches(':modal'))) return;
    this.dialog.close();
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.dialog.showModal();
    // On a button, the focus would let a key that was meant for the page answer.
    this.dialog.querySelector('section')?.focus({ preventScroll: true });
    this.dialog.scrollTop = 0;
  }

  /** Keeps the layer's events from the app, which would take them for a wish to close its dialog. */
  readonly #shield = (event: Event): void => {
    const { type, target, isTrusted } = event;
    const ours = target === this.#host;
    const clicks = isTrusted && POINTER.includes(type) ? (event as MouseEvent).detail : 0;
    if (clicks === 1 && type === 'mousedown') this.#clickedLast = false;
    if (FOCUS.includes(type)) {
      // An edit that the person was making is the app's to finish.
      if (ours || ((event as FocusEvent).relatedTarget === this.#host && !typedIn.has(target as EventTarget)))
        event.stopImmediatePropagation();
      // Only a dialog that has opened over the layer can have taken the focus.
      if (type === 'focusin' && this.isOpen && !isOwnUI(target)) queueMicrotask(() => this.#reclaim());
    } else if ((this.#state === 'aside' && isTrusted) || (clicks > 1 && this.#clickedLast)) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else if (ours || (this.isOpen && isTrusted && KEYS.includes(type) && !isOwnUI(target))) {
      event.stopImmediatePropagation();
      if (type === 'mousedown' && !this.isOpen) event.preventDefault(); // The focus stays where the person has it.
      if (type === 'click' && clicks === 1 && (event.composedPath()[0] as Element).localName === 'button')
        this.#coverPointer(event as MouseEvent);
      if (isTrusted && (type === 'click' || type === 'keydown')) this.hear(event);
    }
  };

  #reclaim(): void {
    if (!isOwnUI(document.activeElement)) this.#restore(true);
  }
}

const isOwnUI = (target: unknown) => isElement(target) && target.hasAttribute(OWN_UI);
