import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import type { Navigation } from '../navigation.js';
import { navigationOf } from '../navigation.js';
import { type Details, type Fact, placeOf, type View } from './facts.js';
import { isDocument } from './targets.js';

/** A load that was foreseen, and that the browser has not begun after this long, was blocked or stopped. */
const BEGINS_WITHIN_MS = 1000;

interface Load {
  details: Details;
  inGesture: boolean;
  /** It is 0 until the load has been told. */
  number: number;
  navigate?: NavigateEvent;
  beforeUnload?: BeforeUnloadEvent;
  isForeseen?: boolean;
}

/**
 * Follows the loads of other documents in a window. It can hear of one three times: from its link or form, from `navigate`,
 * and from `beforeunload`. It tells of it once, as late as it can, since until then the app may still take it over.
 */
export class Loads {
  readonly stop: Stop;
  readonly #navigation: Navigation | undefined;
  #load: Load | undefined;
  /** The number of the load that was last told, until it is given up. */
  #told = 0;
  #count = 0;
  /** An address for another program, such as `mailto:`, sets off `beforeunload` and loads nothing. */
  #handedOverAt = Number.NEGATIVE_INFINITY;

  constructor(
    view: View,
    readonly tell: (fact: Fact, inGesture?: boolean) => void,
    readonly inGesture: () => boolean,
  ) {
    const navigation = navigationOf(view);
    this.#navigation = navigation;
    this.stop = stopAll([
      listen(view, ['beforeunload'], (event) => event.isTrusted && this.#beforeUnload(event as BeforeUnloadEvent)),
      listen(view, ['pagehide'], (event) => event.isTrusted && this.#told !== 0 && tell({ kind: 'gone' })),
      navigation && listen(navigation, ['navigate'], (event) => event.isTrusted && this.#navigate(event as NavigateEvent)),
      navigation && listen(navigation, ['currententrychange'], (event) => Reflect.get(event, 'navigationType') && this.#entryChanged()),
      () => this.forget(),
    ]);
  }

  /** A number for the load that has begun, or 0. */
  get departure(): number {
    return this.#told;
  }

  /** Takes a load that a link or a form is about to begin. The browser itself says so only after the click has returned. */
  foresee(details: Details, inGesture: boolean): void {
    const known = this.#load;
    if (known?.navigate && !known.isForeseen && known.details.path === details.path) {
      known.isForeseen = true;
      return;
    }
    const load: Load = { details, inGesture, number: 0, isForeseen: true };
    this.#load = load;
    if (this.#navigation) setTimeout(() => load.navigate || load.beforeUnload || this.#giveUp(load), BEGINS_WITHIN_MS);
  }

  /** Tells of a load that has begun, if that is still to do. */
  flush(): void {
    const load = this.#load;
    if (!load || load.navigate?.eventPhase) return;
    if (load.navigate && (load.navigate.defaultPrevented || this.#navigation?.transition)) this.#giveUp(load);
    else this.#announce(load);
  }

  /** No event says that a load from the browser's own controls was given up, but a person who uses the page has stayed. */
  personActed(): void {
    const load = this.#load;
    if (load?.beforeUnload && !load.navigate && !load.isForeseen) this.#giveUp(load);
  }

  /** The document is back from the back-forward cache, so the load that took it away is over. */
  forget(): void {
    this.#load = undefined;
    this.#told = 0;
  }

  #navigate(event: NavigateEvent): void {
    const { destination, downloadRequest, formData, navigationType, signal, sourceElement } = event;
    if (destination.sameDocument || downloadRequest !== null) return;
    const url = new URL(destination.url);
    if (!isDocument(url)) {
      this.#handedOverAt = performance.now();
      return;
    }
    const revisit = navigationType === 'reload' || navigationType === 'traverse';
    const submit = formData !== null || sourceElement?.matches('form,button,input') === true;
    const details = { method: formData ? 'POST' : 'GET', ...placeOf(url), submit, revisit };
    const known = this.#load?.navigate ? undefined : this.#load;
    // A move through history has its `beforeunload` first.
    const isKnown = known && (known.isForeseen ? known.details.path === details.path : navigationType === 'traverse');
    const load = isKnown ? known : { details, inGesture: this.inGesture(), number: 0 };
    this.#load = Object.assign(load, { navigate: event });
    // The load that replaces this one, if any, is announced just after.
    signal.addEventListener('abort', () => setTimeout(() => this.#giveUp(load)));
    // A move to another document in history cannot be taken over, and may leave no further task.
    if (navigationType === 'traverse') this.#announce(load);
    else setTimeout(() => this.flush());
  }

  #announce(load: Load): void {
    if (load.number !== 0) return;
    load.number = ++this.#count;
    this.#told = load.number;
    this.tell({ kind: 'loading', ...load.details }, load.inGesture);
  }

  #beforeUnload(event: BeforeUnloadEvent): void {
    const isHandedOver = performance.now() - this.#handedOverAt < BEGINS_WITHIN_MS;
    this.#handedOverAt = Number.NEGATIVE_INFINITY;
    const known = this.#load?.beforeUnload ? undefined : this.#load;
    if (!known && isHandedOver) return;
    // The page is told no address for a load that comes from the browser's own controls.
    const load = known ?? { details: { method: 'GET', revisit: true }, inGesture: false, number: 0 };
    this.#load = Object.assign(load, { beforeUnload: event });
    this.flush();
  }

  /** Before `beforeunload`, a change of address means that the app has taken the load over. */
  #entryChanged(): void {
    const load = this.#load;
    if (load?.navigate && !load.beforeUnload && this.#navigation?.transition) this.#giveUp(load);
  }

  #giveUp(load: Load): void {
    if (this.#load !== load) return;
    const wasTold = this.#told !== 0;
    this.forget();
    const declined = Boolean(load.beforeUnload?.defaultPrevented || load.beforeUnload?.returnValue);
    if (wasTold) this.tell({ kind: 'stayed', declined });
  }
}
