import { focusedIn, viewOf } from '../read/tree.js';

/** What each field that the driver has typed in held before. The browser sends no `change` for a scripted edit. */
export const uncommitted = new WeakMap<Element, string>();

export function commit(field: Element): void {
  const before = uncommitted.get(field);
  uncommitted.delete(field);
  if (before !== undefined && field.isConnected && before !== (field as HTMLInputElement).value) announce(field, 'change');
}

export function announce(field: Element, type: 'input' | 'change'): void {
  field.dispatchEvent(new (viewOf(field) ?? globalThis).Event(type, { bubbles: true, composed: type === 'input' }));
}

export function sendInput(field: Element, type: 'beforeinput' | 'input', inputType: string, data: string): boolean {
  const init = { bubbles: true, composed: true, cancelable: type === 'beforeinput', inputType, data: data || null };
  return field.dispatchEvent(new (viewOf(field) ?? window).InputEvent(type, init));
}

/** Runs something that may move the focus. A tab in the background sends no events for that, so they are made up for. */
export function withFocusEvents(document: Document, run: () => void): void {
  const active = () => {
    const focused = focusedIn(document);
    return focused && focused !== focused.ownerDocument.body ? focused : null;
  };
  const before = active();
  const heard = new Set<string>();
  const hear = ({ type }: Event) => void heard.add(type);
  const views = [document.defaultView, before && viewOf(before), before?.getRootNode()];
  for (const view of views) for (const type of ['focus', 'blur']) view?.addEventListener(type, hear, true);
  run();
  for (const view of views) for (const type of ['focus', 'blur']) view?.removeEventListener(type, hear, true);
  const after = active();
  if (after === before || heard.size > 0) return;
  const send = (target: Element | null, relatedTarget: Element | null, ...types: string[]) => {
    for (const type of types) {
      target?.dispatchEvent(
        new (viewOf(target) ?? globalThis).FocusEvent(type, { bubbles: type === types[1], composed: true, relatedTarget }),
      );
    }
  };
  send(before?.isConnected ? before : null, after, 'blur', 'focusout');
  send(after, before, 'focus', 'focusin');
}

/** Gives the focus to an element, or with none takes it away. */
export function moveFocus(document: Document, to: Element | undefined): void {
  const from = focusedIn(document);
  if (from === to) return;
  if (from) commit(from);
  withFocusEvents(document, () => (to ? (to as HTMLElement).focus({ preventScroll: true }) : (from as HTMLElement | null)?.blur()));
}
