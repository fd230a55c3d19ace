// An app's dialog makes all outside it inert, hidden from screen readers or unable to keep the focus. So the dock goes inside.

import { listen } from '../../dom/events.js';
import { focusedIn, nearest, OWN_UI } from '../../dom/read/tree.js';

const DIALOG = 'dialog:modal, [aria-modal=true], [role=dialog], [role=alertdialog]';

const isOpen = (dialog: Element) => dialog.checkVisibility({ visibilityProperty: true }) && !dialog.closest('[inert], [aria-hidden=true]');

/** Some libraries give the focus to a box around the dialog. */
const dialogAt = (element: Element | null) =>
  nearest(element, (at) => at.ownerDocument === document && at.matches(DIALOG)) ??
  (element?.matches('div[tabindex="-1"]') ? element.querySelector(`:scope > :is(${DIALOG})`) : null);

/**
 * Keeps a host in the app's dialog that has the focus, and otherwise outside the body, where it outlasts a body that is swapped.
 * `moved` is called after each move. Returns the function that stops that.
 */
export function keepAboveDialogs(host: HTMLElement, moved: () => void): () => void {
  let holder: Element | null | undefined;
  const changes = new MutationObserver(place);
  const sizes = new ResizeObserver(place);

  function place(): void {
    const focused = focusedIn(document);
    const isOurs = nearest(focused, (at) => at.hasAttribute(OWN_UI));
    const candidates = [isOurs ? null : dialogAt(focused), holder, ...[...document.querySelectorAll('dialog:modal')].reverse()];
    holder = candidates.find((dialog) => dialog && isOpen(dialog));
    const parent = holder ?? document.documentElement;
    if (host.parentNode === parent) return;
    parent.append(host);
    // In the top layer, no transform or overflow of the dialog's applies to it.
    host.popover = holder ? 'manual' : null;
    if (holder) host.showPopover();
    changes.disconnect();
    sizes.disconnect();
    changes.observe(parent, { childList: true, attributes: !!holder });
    if (holder) sizes.observe(holder);
    if (isOurs) (focused as HTMLElement).focus({ preventScroll: true });
    moved();
  }

  const cleanups = [
    // A dialog in a shadow root can take the focus with no event that leaves that root.
    listen(window, ['focusin', 'pointerover'], (event) => event.isTrusted && queueMicrotask(() => cleanups.length > 0 && place())),
    // Escape in the dock is not for the dialog.
    listen(window, ['keydown'], (event) => {
      if ((event as KeyboardEvent).key === 'Escape' && event.composedPath().includes(host)) event.preventDefault();
    }),
    () => changes.disconnect(),
    () => sizes.disconnect(),
  ];
  place();
  return () => {
    for (const cleanup of cleanups.splice(0)) cleanup();
  };
}
