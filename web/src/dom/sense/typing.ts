// Follows a field while it is typed in, and tells a person's edits from a script's.

import { driver, scripted, typedIn } from '../read/authorship.js';
import { isEditable, takesText } from '../read/text.js';
import { nearest } from '../read/tree.js';
import { afterEvent } from '../read/turn.js';
import type { Sender } from './sender.js';

export class Typing {
  /** The field in which the browser has announced a person's edit. */
  #announcedIn: Element | undefined;
  readonly #finished = new WeakSet<Element>();

  constructor(
    readonly sender: Sender,
    readonly trusts: (event: Event) => boolean,
  ) {}

  /** A rich editor cancels the browser's edit and makes its own, for which no `input` event comes. */
  announced(event: Event, target: Element): void {
    const { sender } = this;
    this.#announcedIn = event.isTrusted ? target : undefined;
    if (!event.isTrusted || driver.touching || !isEditable(target)) return;
    const region = nearest(target, (at) => !(at.parentElement && isEditable(at.parentElement))) ?? target;
    const described = sender.wants('input') ? sender.describe(region) : undefined;
    afterEvent(() => {
      if (!event.defaultPrevented) return;
      this.#announcedIn = undefined;
      this.typedIn(region);
      if (described && sender.wants('input')) sender.send(event, region, { type: 'input', afterwards: true }, described);
    });
  }

  typedIn(field: Element): void {
    scripted.delete(field);
    this.#finished.delete(field);
    if (takesText(field)) typedIn.add(field);
  }

  edited(event: Event, target: Element): void {
    const announced = this.#announcedIn === target;
    this.#announcedIn = undefined;
    const byCommand = event.isTrusted && takesText(target) && Boolean((event as InputEvent).inputType) && !announced;
    if (byCommand && !typedIn.has(target)) scripted.add(target);
    else if (!byCommand && !driver.touching && (event.isTrusted || (takesText(target) && this.trusts(event)))) this.typedIn(target);
    if (this.sender.wants('input')) this.sender.send(event, target, { byCommand });
  }

  /** The field's edit has been sent with Enter, or given up with Escape. */
  finish(field: Element): void {
    this.#finished.add(field);
  }

  left(event: Event, target: Element): void {
    const { sender } = this;
    const edited = typedIn.has(target);
    afterEvent(() => typedIn.delete(target)); // Another watcher may have yet to hear of it.
    const wanted = sender.wants('blur') || (sender.wants('change') && isEditable(target));
    if (edited && wanted) sender.send(event, target, { cancelled: this.#finished.has(target) });
  }
}
