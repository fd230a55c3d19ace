import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import { CAPTURE } from '../observe/hook-events.js';
import { isInside, nearest, viewOf } from '../read/tree.js';
import type { Point } from '../read/visibility.js';
import { cancelPointer, dragMouse, elementUnderMouse, mouseAt, pressButton, putMouse, releaseDragged } from './pointer.js';
import { isPlaced, pointOf, positionOf, type Side, type Slot, slotFor } from './slot.js';
import { Transfer } from './transfer.js';

/** The first moves are short, since a library starts a drag at one threshold or another, and only then follows it. */
const LIFTS_PX = [6, 12, 18];
/** How many moves the pointer makes on the spot before it lets go. */
const RESTS = 4;

const isSliding = (list: Element | null) =>
  list?.getAnimations?.({ subtree: true }).some((one) => one.playState === 'running' && one.effect?.getTiming().iterations === 1);

/** One drag by the driver's mouse. It becomes an HTML drag where the browser would make it one. */
export class Drag {
  readonly #handle: Element;
  readonly #target: Element;
  readonly #side: Side | undefined;
  readonly #start: Point;
  readonly #mayBeNative: boolean;
  readonly #stop: Stop;
  #captor: Element | undefined;
  #native: { source: Element; transfer: Transfer } | undefined;
  #moves = 0;
  #rests = 0;
  /** Where the pointer is held, and the item's position in the target's list when that was chosen. */
  #aim: { point: Point; position: number } | undefined;
  /** The points to pass through on the way there. */
  #approach: Point[] = [];
  readonly #firstSlot: Slot;

  /** Presses the button on a handle. */
  constructor(handle: Element, target: Element, side: Side | undefined) {
    this.#handle = handle;
    this.#target = target;
    this.#side = side;
    this.#firstSlot = this.#slot();
    const view = viewOf(handle) ?? window;
    this.#stop = stopAll([
      listen(view, [CAPTURE], (event) => {
        event.preventDefault();
        this.#captor = event.composedPath()[0] as Element;
      }),
      // A person's mouse that merely stirs would take the item elsewhere.
      listen(view, ['pointermove', 'mousemove'], (event) => event.isTrusted && event.stopImmediatePropagation()),
    ]);
    this.#mayBeNative = pressButton(handle, 1);
    this.#start = mouseAt();
  }

  #slot(): Slot {
    return this.#side ? slotFor(this.#handle, this.#target, this.#side) : { element: this.#target, along: 0.5 };
  }

  /** Makes the next move. It is `done` once the item may be dropped. */
  carry(): { done?: boolean; missing?: boolean } {
    if (!this.#aim && !this.#target.isConnected) return { missing: true };
    const lift = LIFTS_PX[this.#moves++];
    if (lift !== undefined) {
      this.#lift(lift);
      return {};
    }
    const isSettled = !this.#side || !isSliding(this.#target.parentElement);
    if (isSettled) this.#takeAim();
    if (!this.#aim) return {};
    const onTheWay = this.#approach.shift();
    const { x, y } = onTheWay ?? this.#aim.point;
    // Some libraries skip a move that goes nowhere.
    this.#moveTo({ x: x + (this.#moves % 2), y: y + (this.#moves % 2) });
    if (isSettled && !onTheWay) this.#rests++;
    return { done: this.#rests > RESTS };
  }

  /** It goes along the handle's longer side, so as to stay off its neighbours. */
  #lift(distance: number): void {
    const { width, height } = this.#handle.getBoundingClientRect();
    const { x, y } = this.#start;
    this.#moveTo(width >= height ? { x: x + distance, y } : { x, y: y + distance });
    if (this.#moves === 1 && this.#mayBeNative) this.#startNative();
  }

  #startNative(): void {
    const source = nearest(this.#handle, (at) => (at as HTMLElement).draggable);
    if (!source) return;
    const transfer = new Transfer(source);
    if (!transfer.send(source, 'dragstart', { clientX: this.#start.x, clientY: this.#start.y })) return;
    this.#native = { source, transfer };
    cancelPointer(this.#handle);
  }

  /** The aim is kept unless the list has put the item in a wrong place, since what makes room for it moves out from under it. */
  #takeAim(): void {
    const position = positionOf(this.#handle, this.#target);
    if (this.#aim) {
      const hasMoved = position >= 0 && position !== this.#aim.position;
      if (!this.#side || !hasMoved) return;
      this.#aim.position = position;
      if (isPlaced(this.#handle, this.#target, this.#side)) return;
    }
    const slot = position < 0 && this.#firstSlot.element.isConnected ? this.#firstSlot : this.#slot();
    slot.element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    // A list may undo a swap only once the pointer has crossed the other item's middle.
    const isCorrection = this.#aim !== undefined;
    if (isCorrection) this.#approach = Array(RESTS).fill(pointOf({ ...slot, along: 1 - slot.along }, true));
    this.#aim = { point: this.#side ? pointOf(slot, isCorrection) : this.#freePoint(), position };
    this.#rests = 0;
  }

  /** The middle of as much of the target as is in view. */
  #freePoint(): Point {
    const { left, top, right, bottom } = this.#target.getBoundingClientRect();
    const { innerWidth, innerHeight } = viewOf(this.#target) ?? window;
    return { x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 };
  }

  get #under(): Element {
    const document = (this.#aim ? this.#target : this.#handle).ownerDocument;
    return elementUnderMouse(document) ?? document.documentElement;
  }

  get #receiver(): Element {
    return this.#captor?.isConnected ? this.#captor : this.#under;
  }

  #moveTo(point: Point): void {
    putMouse(point);
    if (!this.#native) {
      dragMouse(this.#receiver);
      return;
    }
    this.#native.transfer.send(this.#native.source, 'drag');
    this.#native.transfer.moveOver(this.#under);
  }

  /** Returns false if the drop is known not to have been taken. An HTML drop goes to whatever is on top, so none is made on a cover. */
  drop(): boolean {
    this.#stop();
    if (!this.#native) {
      releaseDragged(this.#receiver, this.#handle);
      return true;
    }
    const { source, transfer } = this.#native;
    const isCovered = !this.#side && this.#target.isConnected && !isInside(this.#under, this.#target);
    if (isCovered) transfer.leave();
    const wasTaken = !isCovered && transfer.drop();
    transfer.send(source, 'dragend');
    return wasTaken;
  }

  /** Takes the item back to where it was picked up, and lets go of it there. */
  callOff(): void {
    this.#stop();
    this.#aim = undefined;
    this.#moveTo(this.#start);
    if (!this.#native) {
      releaseDragged(this.#receiver, undefined);
      return;
    }
    this.#native.transfer.leave();
    this.#native.transfer.send(this.#native.source, 'dragend');
  }
}
