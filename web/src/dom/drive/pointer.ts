import { isEditable } from '../read/text.js';
import { isElement, isInside, nearest, OWN_UI, parentOf, viewOf } from '../read/tree.js';
import { isVisible, needsHover, type Point, pointOn, scrollTo } from '../read/visibility.js';
import { moveFocus, withFocusEvents } from './focus.js';

const FOCUSABLE = 'a[href],button,input,select,textarea,summary,iframe,[tabindex]';

/** The state of the driver's mouse. */
const mouse = { at: { x: 0, y: 0 } as Point, over: undefined as WeakRef<Element> | undefined, pointerOnly: false, keepsFocus: false };

const LEFT = { button: 0, buttons: 1 };
export const RIGHT = { button: 2, buttons: 2 };

export const mouseAt = (): Point => mouse.at;

export function putMouse(at: Point): void {
  mouse.at = at;
}

export function placeOfMouse(view: Window): MouseEventInit {
  const { x, y } = mouse.at;
  return { view, clientX: x, clientY: y, screenX: view.screenX + x, screenY: view.screenY + y };
}

/** Returns the app's topmost element there, however deep in open shadow roots. */
export function elementUnderMouse(tree: Document | ShadowRoot): Element | undefined {
  const hit = tree.elementsFromPoint(mouse.at.x, mouse.at.y).find((one) => one.getRootNode() === tree && !one.hasAttribute(OWN_UI));
  return (hit?.shadowRoot && elementUnderMouse(hit.shadowRoot)) ?? hit;
}

/** Returns whether the app let the event be. */
function send(target: Element, type: string, init: PointerEventInit = {}): boolean {
  const view = viewOf(target) ?? window;
  const travels = !/enter|leave/.test(type);
  const place = placeOfMouse(view);
  const pointer = { pointerId: 1, pointerType: 'mouse', isPrimary: true, width: 1, height: 1, pressure: init.buttons ? 0.5 : 0 };
  const Kind = /^(pointer|click|auxclick|contextmenu)/.test(type) ? view.PointerEvent : view.MouseEvent;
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

export function hover(element: Element, clicks = 1): void {
  if (clicks > 1 && mouse.over?.deref() === element) return; // The pointer stays still during a double click.
  if (!pointOn(element)) scrollTo(element);
  aim(element);
  moveOnto(element, 0);
}

/** Sends the events of a move that ends on an element. */
function moveOnto(element: Element, buttons: number): void {
  const last = mouse.over?.deref();
  const from = last?.isConnected && viewOf(last) ? last : undefined; // An event in a frame that has gone can crash the tab.
  mouse.over = new WeakRef(element);
  for (const kind of from === element ? [] : ['pointer', 'mouse']) {
    const held = { buttons, button: kind === 'pointer' ? -1 : 0 };
    if (from) send(from, `${kind}out`, { ...held, relatedTarget: element });
    for (const left of from ? apartFrom(from, element) : []) send(left, `${kind}leave`, { ...held, relatedTarget: element });
    send(element, `${kind}over`, { ...held, relatedTarget: from ?? null });
    for (const entered of apartFrom(element, from).reverse()) send(entered, `${kind}enter`, { ...held, relatedTarget: from ?? null });
  }
  send(element, 'pointermove', { button: -1, buttons });
  if (!buttons || !mouse.pointerOnly) send(element, 'mousemove', { buttons });
}

/** Returns whether the browser would go on to its default action, such as the start of an HTML drag. */
export function pressButton(element: Element, detail: number, button = LEFT): boolean {
  aim(element);
  mouse.pointerOnly = !send(element, 'pointerdown', button);
  mouse.keepsFocus = mouse.pointerOnly || !send(element, 'mousedown', { ...button, detail });
  return !mouse.keepsFocus;
}

/** The rest of a right click. A menu that has opened under the pointer does not get the release, which might pick from it. */
export function openContextMenu(element: Element): void {
  send(element, 'contextmenu', RIGHT);
  const target = element.isConnected ? element : element.ownerDocument.documentElement;
  send(target, 'pointerup', { button: 2 });
  if (!mouse.pointerOnly) send(target, 'mouseup', { button: 2, detail: 1 });
  send(target, 'auxclick', { button: 2, detail: 1 });
}

export const dragMouse = (over: Element): void => moveOnto(over, LEFT.buttons);

/** An HTML drag takes the pointer from the page. */
export function cancelPointer(element: Element): void {
  send(element, 'pointercancel', { cancelable: false });
}

/** The browser clicks what the two ends of a drag are both inside. That is left out where it is the handle, and so could be an action. */
export function releaseDragged(over: Element, handle: Element | undefined): void {
  send(over, 'pointerup');
  if (!mouse.pointerOnly) send(over, 'mouseup', { detail: 1 });
  const around = handle?.isConnected && nearest(over, (at) => isInside(handle, at));
  if (around && around !== over && around !== handle) send(around, 'click', { detail: 1 });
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
