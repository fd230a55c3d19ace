// Gestures that count only if what follows shows that they did something.

import { defaultButton, formOf, invalidFields, isSubmitButton, submitsOnEnter } from '../page/forms.js';
import { nearest } from '../page/tree.js';
import { isRendered, isUnderPointer } from '../page/visibility.js';

/** A pointer that has moved further than this was dragged. */
const SLOP = 10;

export interface Held {
  /** Whether it is known by now that the gesture counts. */
  counts(): boolean;
  /** Is told of each later event. Returns false once the gesture can no longer count. */
  follow(event: Event): boolean;
}

export const wasDragged = (from: MouseEvent, to: MouseEvent) => Math.hypot(to.screenX - from.screenX, to.screenY - from.screenY) > SLOP;

/** A press is the control's click if the app removes or covers it, so that no click can follow. */
export function heldPress(press: MouseEvent, control: Element): Held {
  const start = control.getBoundingClientRect();
  const offset = { x: press.clientX - start.left, y: press.clientY - start.top };
  const isCovered = () => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return isUnderPointer(control, { x: left + Math.min(offset.x, width - 1), y: top + Math.min(offset.y, height - 1) }) === false;
  };
  // A part that lies outside the control's own box, such as a label, says nothing about its being covered.
  const pressedInside = offset.x >= 0 && offset.y >= 0 && offset.x <= start.width && offset.y <= start.height;
  let pressing: Event = press;
  let leftAField = false;
  return {
    counts: () => (isRendered(control) ? pressedInside && isCovered() : !leftAField),
    follow(event) {
      if (event.type === 'mousedown') pressing = event;
      // Finishing an edit can redraw the page, and the press has then done nothing.
      const endsEdit = event.type === 'change' || (event.type === 'blur' && (event.target as Element).matches?.('input,textarea'));
      if (endsEdit && !pressing.eventPhase && isRendered(control)) leftAField = true;
      if (event.type === 'pointerup') return !wasDragged(press, event as MouseEvent);
      if (event.type === 'click') return !event.composedPath().includes(control);
      return !['pointerdown', 'pointercancel', 'dragstart', 'keydown'].includes(event.type);
    },
  };
}

/** A submit that validation is going to block counts only if the app takes it over, or mends the form. */
export function heldSubmit(cause: Event, target: Element): Held | undefined {
  const byEnter = cause.type === 'keydown';
  const source = byEnter ? (cause as KeyboardEvent).key === 'Enter' && submitsOnEnter(target) && target : nearest(target, isSubmitButton);
  const form = source && formOf(source);
  if (!source || !form || invalidFields(form, byEnter ? defaultButton(form) : source).length === 0) return undefined;
  let submitted = false;
  return {
    counts: () => submitted || cause.defaultPrevented,
    follow(event) {
      submitted ||= event.type === 'submit';
      return !['pointerdown', 'keydown', 'invalid'].includes(event.type);
    },
  };
}
