// Gestures that count only if what follows shows that they did something.

import { LATEST_CLICK_MS, PRESS_SLOP_PX } from '../../generated/rules.js';
import { signalsOf } from '../observe/signals.js';
import { defaultButton, formOf, invalidFields, isSubmitButton, submitsOnEnter } from '../read/forms.js';
import { reading } from '../read/reading.js';
import { nearest } from '../read/tree.js';
import { isRendered, isUnderPointer, type Point } from '../read/visibility.js';

const ENDS_A_PRESS = ['pointerdown', 'pointercancel', 'dragstart', 'keydown'];
const ANY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
const PART_OF_A_CLICK = ['mousedown', 'blur', 'focusin', 'pointerup', 'click'];

export interface Held {
  /** Whether it is known by now that the gesture counts. */
  counts(): boolean;
  /** Is told of each later event. Returns false once the gesture can no longer count. */
  follow(event: Event): boolean;
  sessionChanges?(): void;
  end?(): void;
  /** Whether nothing has happened since a press but its release, so that its click would be judged just as it was. */
  isUndisturbed?(): boolean;
}

export const wasDragged = (from: MouseEvent, to: MouseEvent) =>
  Math.hypot(to.screenX - from.screenX, to.screenY - from.screenY) > PRESS_SLOP_PX;

/** A control that has only moved from under the pointer is not covered. */
function isCovered(control: Element, pressed: Point): boolean {
  if (isUnderPointer(control, pressed) !== false) return false;
  const boxes = [...control.getClientRects()];
  const { x, y } = pressed;
  if (boxes.some(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom)) return true;
  return boxes.some(({ left, top, width, height }) => isUnderPointer(control, { x: left + width / 2, y: top + height / 2 }) === false);
}

/** A press is the control's click if the app removes, disables or covers it, so that no click can follow. */
export function heldPress(press: MouseEvent, control: Element): Held {
  // A hit test is slow on a long page, so it waits for a sign: the page has changed, or the pointer has ended up elsewhere.
  let suspect = false;
  const observer = new MutationObserver(() => {
    suspect = true;
    observer.disconnect();
  });
  for (const tree of new Set([control.getRootNode(), control.ownerDocument])) observer.observe(tree, ANY_CHANGE);

  let pressing: Event = press;
  let leftAField = false;
  let disturbed = false;
  let clicked = false;
  let deadline = Number.POSITIVE_INFINITY;
  return {
    counts() {
      suspect ||= observer.takeRecords().length > 0 || !control.isConnected;
      if (!suspect || performance.now() > deadline) return false;
      const isOutOfUse = !isRendered(control) || control.matches(':disabled');
      return isOutOfUse ? !leftAField : isCovered(control, { x: press.clientX, y: press.clientY });
    },
    follow(event) {
      if (event.type === 'mousedown') pressing = event;
      // Finishing an edit can redraw the page, and the press has then done nothing.
      const endsEdit = event.type === 'change' || (event.type === 'blur' && (event.target as Element).matches?.('input,textarea'));
      if (endsEdit && !pressing.eventPhase && isRendered(control) && !control.matches(':disabled')) leftAField = true;
      disturbed ||= endsEdit || !PART_OF_A_CLICK.includes(event.type);
      if (event.type !== 'pointerup' && event.type !== 'click') return !ENDS_A_PRESS.includes(event.type);
      const onControl = event.composedPath().includes(control);
      suspect ||= !onControl;
      clicked = event.type === 'click' && event.isTrusted;
      if (event.type === 'click') return !onControl;
      deadline = performance.now() + LATEST_CLICK_MS;
      return !wasDragged(press, event as MouseEvent);
    },
    end() {
      suspect ||= observer.takeRecords().length > 0;
      observer.disconnect();
    },
    isUndisturbed: () => clicked && !suspect && !disturbed,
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

/** The second click of a double click counts only if the app acts on it too: with a request, or a change to the page or the session. */
export function heldRepeat(click: Event, target: Element): Held {
  const document = target.ownerDocument;
  const values = () => Array.from(document.querySelectorAll('input'), ({ value, checked }) => value + checked).join();
  const before = values();
  let acted = false;
  const isChange = ({ attributeName, target, oldValue }: MutationRecord) =>
    !attributeName || (target as Element).getAttribute(attributeName) !== oldValue;
  const observer = new MutationObserver((records) => {
    acted ||= records.some(isChange);
  });
  for (const tree of new Set([target.getRootNode(), document])) observer.observe(tree, { ...ANY_CHANGE, attributeOldValue: true });
  const stopHearing = signalsOf(window).overhear(({ kind, inGesture }) => {
    acted ||= inGesture && ['sent', 'dialogOpened', 'tabOpened', 'downloading'].includes(kind);
  });
  return {
    counts() {
      acted ||= observer.takeRecords().some(isChange) || values() !== before;
      return acted;
    },
    follow: ({ type }) => type !== 'pointerdown' && type !== 'keydown',
    sessionChanges() {
      acted ||= click.eventPhase !== 0 && !reading.inGesture;
    },
    end() {
      observer.disconnect();
      stopHearing();
    },
  };
}
