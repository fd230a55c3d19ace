import { Effect, TRANSFER } from '../observe/hook-events.js';
import { viewOf } from '../read/tree.js';
import { placeOfMouse } from './pointer.js';

/** The events of an HTML drag, of an element or of files. */
export class Transfer {
  readonly #view: Window & typeof globalThis;
  readonly #data: DataTransfer;
  #over: Element | undefined;
  #isAccepted = false;

  constructor(near: Element, files: File[] = []) {
    this.#view = viewOf(near) ?? window;
    this.#data = new this.#view.DataTransfer();
    for (const file of files) this.#data.items.add(file);
    this.#effect(Effect.clear);
  }

  /** Returns whether the app let the event be. */
  send(target: Element, type: string, init: DragEventInit = {}): boolean {
    const cancelable = type !== 'dragleave' && type !== 'dragend';
    const buttons = type === 'drop' || type === 'dragend' ? 0 : 1;
    const all = { bubbles: true, composed: true, cancelable, buttons, dataTransfer: this.#data, ...placeOfMouse(this.#view), ...init };
    return target.dispatchEvent(new this.#view.DragEvent(type, all));
  }

  #effect(detail: number): boolean {
    return this.#view.dispatchEvent(new this.#view.DragEvent(TRANSFER, { cancelable: true, dataTransfer: this.#data, detail }));
  }

  moveOver(target: Element): void {
    const from = this.#over;
    this.#over = target;
    this.#effect(Effect.reset);
    if (from !== target) {
      this.send(target, 'dragenter', { relatedTarget: from ?? null });
      if (from?.isConnected) this.send(from, 'dragleave', { relatedTarget: target });
    }
    this.#isAccepted = !this.send(target, 'dragover') && this.#effect(Effect.check);
  }

  /** Returns whether what it is over took the drop. */
  drop(): boolean {
    if (!this.#over || !this.#isAccepted) {
      this.leave();
      return false;
    }
    return !this.send(this.#over, 'drop');
  }

  leave(): void {
    this.#effect(Effect.clear);
    if (this.#over) this.send(this.#over, 'dragleave');
  }
}
