// The modal layer that holds the cards, above the app's own dialogs and unnoticed by them.

import { typedIn } from '../../dom/read/authorship.js';
import { listen } from '../../dom/read/territory.js';
import { isElement, OWN_UI } from '../../dom/read/tree.js';
import { STYLES } from './styles.js';

const FOCUS = ['focus', 'blur', 'focusin', 'focusout'];
const KEYS = ['keydown', 'keypress', 'keyup'];
const POINTER = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
const MOVES = ['pointermove', 'mousemove', 'touchstart', 'touchmove', 'touchend', 'wheel'];

export class Layer {
  readonly dialog = document.createElement('dialog');
  readonly #host = document.createElement('footfall-approvals');
  readonly #observer = new MutationObserver(() => this.#restore());
  readonly #cleanups: (() => void)[];
  #state: 'closed' | 'open' | 'aside' = 'closed';
  #stopMoves: (() => void) | undefined;

  /** `hear` gets a person's own clicks and keys while the layer is open. */
  constructor(readonly hear: (event: Event) => void) {
    const sheet = new CSSStyleSheet(); // A Content-Security-Policy allows this, and not a style element.
    sheet.replaceSync(STYLES);
    const root = this.#host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.dialog);
    this.#host.setAttribute(OWN_UI, '');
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
    this.#stopMoves ??= listen(window, MOVES, this.#shield);
    this.#observer.observe(document.documentElement, { childList: true });
    this.#restore();
  }

  /** Gives the page back. With `forNow` that is only to the driver: a click that was meant for a card must not land on the page. */
  close(forNow = false): void {
    this.#state = forNow && this.#state !== 'closed' ? 'aside' : 'closed';
    this.#observer.disconnect();
    this.dialog.close();
    this.#host.remove();
    this.#stopMoves?.();
    this.#stopMoves = undefined;
  }

  destroy(): void {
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
    (this.dialog.firstElementChild as HTMLElement | null)?.focus({ preventScroll: true });
    this.dialog.scrollTop = 0;
  }

  /** Keeps the layer's events from the app, which would take them for a wish to close its dialog. */
  readonly #shield = (event: Event): void => {
    const { type, target, isTrusted } = event;
    const ours = target === this.#host;
    if (FOCUS.includes(type)) {
      // An edit that the person was making is the app's to finish.
      if (ours || ((event as FocusEvent).relatedTarget === this.#host && !typedIn.has(target as EventTarget)))
        event.stopImmediatePropagation();
      // Only a dialog that has opened over the layer can have taken the focus.
      if (type === 'focusin' && this.isOpen && !isOwnUI(target)) queueMicrotask(() => this.#reclaim());
    } else if (this.#state === 'aside' && isTrusted) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else if (ours || (this.isOpen && isTrusted && KEYS.includes(type) && !isOwnUI(target))) {
      event.stopImmediatePropagation();
      if (isTrusted && (type === 'click' || type === 'keydown')) this.hear(event);
    }
  };

  #reclaim(): void {
    if (!isOwnUI(document.activeElement)) this.#restore(true);
  }
}

const isOwnUI = (target: unknown) => isElement(target) && target.hasAttribute(OWN_UI);
