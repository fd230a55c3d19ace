import type { Described } from '../read/describe.js';

/** What the followers of longer gestures need of `Gestures`. */
export interface Sender {
  wants(moment: string): boolean;
  isByPerson(event: Event, target: Element): boolean;
  describe(target: Element): Described;
  /** `more` has the gesture's `type`, and any facts that the event does not give. */
  send(event: Event, target: Element, more: object, described?: Described): void;
  /** Notes that a person has edited a field. */
  typedIn(field: Element): void;
}
