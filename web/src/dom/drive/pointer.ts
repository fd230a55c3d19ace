import { isEditable } from '../read/text.js';
import { isElement, isInside, nearest, parentOf, viewOf } from '../read/tree.js';
import { isVisible, needsHover, type Point, pointOn, scrollTo } from '../read/visibility.js';
import { moveFocus, withFocusEvents } from './focus.js';

const FOCUSABLE = 'a[href],button,input,select,textarea,summary,iframe,[tabindex]';

/** The state of the driver's mouse. */
const mouse = { at: { x: 0, y: 0 } as Point, over: undefined as WeakRef<Element> | undefined, pointerOnly: false, keepsFocus: false };

/** Returns whether the app let the event be. */
function send(target: Element, type: string, init: PointerEventInit = {}): boolean {
  const view = viewOf(target) ?? window;
  const { x, y } = mouse.at;
  const travels = !/enter|leave/.test(type);
  const place = { view, clientX: x, clientY: y, screenX: view.screenX + x, screenY: view.screenY + y };
  const pointer = { pointerId: 1, pointerType: 'mouse', isPrimary: true, width: 1, height: 1, pressure: init.buttons ? 0.5 : 0 };
  const Kind = type.startsWith('pointer') || type === 'click' ? view.PointerEvent : view.MouseEvent;
  const event = new Kind(type, { bubbles: travels, cancelable: travels, composed: travels, ...place, ...pointer, ...init });
  withFocusEvents(target.ownerDocument, () => target.dispatchEvent(event));
  return !event.defaultPrevented;
}

function aim(element: Element): void {
  const { left, top, width, height } = (nearest(element, (at) => at.getClientRects().length) ?? element).getBoundingClientRect();
  mouse.at = pointOn(element) ?? { x: left + width / 2, y: top + height / 2 };
}

/** Lists an element and those of its ancestors that are not around another, innermost first. */
function apartFrom(element: Element, other: Element | undefined): Element[] {
  const chain: Element[] = [];
  for (let at: Node | null = element; at && !(other && isInside(other, at)); at = parentOf(at)) {
    if (isElement(at)) chain.push(at);
  }
  return chain;
}

export function hover(element: Element): void {
  if (!pointOn(element)) scrollTo(element);
  aim(element);
  const last = mouse.over?.deref();
  const from = last?.isConnected && viewOf(last) ? last : undefined; // An event in a frame that has gone can crash the tab.
  mouse.over = new WeakRef(element);
  for (const kind of from === element ? [] : ['pointer', 'mouse']) {
    if (from) send(from, `${kind}out`, { relatedTarget: element });
    for (const left of from ? apartFrom(from, element) : []) send(left, `${kind}leave`, { relatedTarget: element });
    send(element, `${kind}over`, { relatedTarget: from ?? null });
    for (const entered of apartFrom(element, from).reverse()) send(entered, `${kind}enter`, { relatedTarget: from ?? null });
  }
  send(element, 'pointermove', { button: -1 });
  send(element, 'mousemove');
}

export function pressButton(element: Element, detail: number): void {
  aim(element);
  mouse.pointerOnly = !send(element, 'pointerdown', { buttons: 1 });
  mouse.keepsFocus = mouse.pointerOnly || !send(element, 'mousedown', { buttons: 1, detail });
}

/** The default action of pressing the button. */
export function focusUnderPointer(element: Element): void {
  const isHost = (at: Element) => isEditable(at) && !(at.parentElement && isEditable(at.parentElement));
  const focusable = nearest(element, (at) => at.matches(FOCUSABLE) || isHost(at));
  if (!mouse.keepsFocus) moveFocus(element.ownerDocument, focusable && !needsHover(focusable) ? focusable : undefined);
}

/** An element that has gone or is covered by now gets no click. Whatever is in its place is left alone. */
export function releaseButton(element: Element | undefined, document: Document, detail: number): void {
  const reached = element && isVisible(element) && (needsHover(element) || pointOn(element) || wasMoved(element)) ? element : undefined;
  const target = reached ?? document.documentElement;
  send(target, 'pointerup');
  if (!mouse.pointerOnly) send(target, 'mouseup', { detail });
  if (!reached) return;
  send(reached, 'click', { detail });
  if (detail === 2) send(reached, 'dblclick', { detail });
}

/** Taking the focus can shift the page. */
function wasMoved(element: Element): Point | undefined {
  scrollTo(element);
  return pointOn(element);
}

/** Clicks the form or the page around a field, but never a dialog itself, which an app takes for its backdrop. */
export function clickBeside(field: Element): void {
  const isGround = (at: Element) => at.matches('form,body') || at.parentElement?.matches('dialog,[role=dialog],[role=alertdialog]');
  const ground = nearest(field, isGround);
  if (!ground || ground === field) return;
  pressButton(ground, 1);
  for (const type of ['pointerup', 'mouseup', 'click']) send(ground, type, { detail: 1 });
}

/** The click that a key makes of a control. */
export const clickByKey = (element: Element) => send(element, 'click', { detail: 0, pointerId: -1, pointerType: '' });
