// Gathers what happens in a window, puts it in order, and hands it to each session there.

import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import { navigationOf } from '../navigation.js';
import { driver } from '../read/authorship.js';
import { beforeTimers, nextTask } from '../read/task.js';
import { isElement, OWN_UI, onPath } from '../read/tree.js';
import { noteRestored } from './document.js';
import type { Fact, Signal, Tell, View } from './facts.js';
import { eachWindow } from './frames.js';
import { hookWindow } from './hooks.js';
import { Loads } from './loads.js';
import { type Destination, destinationOfForm, destinationOfLink, tellDestination } from './targets.js';
import { idleMs, nextTick, noteGesture } from './tick.js';

export type Hooks = (view: View, tell: Tell) => Stop;
type Hearer = (signal: Signal) => void;

const MOST_KEPT = 500;
const MOST_OPEN = 1000;
const GESTURES = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'dblclick',
  'keydown',
  'keypress',
  'keyup',
  'input',
  'change',
  'drop',
  'dragend',
  'contextmenu',
];

const isLink = (at: Element) => (at.localName === 'a' || at.localName === 'area') && at.hasAttribute('href');

/** One window's signals. It watches only while someone hears them or has them kept. */
export class Signals {
  /** The extension's content script puts its own in their place, since it cannot reach the page's world. */
  hooks: Hooks = hookWindow;
  readonly #view: View;
  readonly #hearers = new Set<Hearer>();
  readonly #overhearers = new Set<Hearer>();
  #kept: Signal[] | undefined;
  #stop: Stop | undefined;
  #loads: Loads | undefined;
  #gesturing = false;
  /** Clicks and submits whose default action depends on handlers that have yet to run. */
  #undecided: { event: Event; find(): Destination | undefined; inGesture: boolean }[] = [];
  readonly #tellOwn = this.#teller();

  constructor(view: View) {
    this.#view = view;
  }

  /** A number for the load of another document that has begun, or 0. */
  get departure(): number {
    return this.#loads?.departure ?? 0;
  }

  /** Watches from now on, and keeps the latest signals for the first to hear. The stop drops them if nobody has. */
  keep(): Stop {
    if (this.#hearers.size === 0) this.#kept ??= [];
    this.#update();
    return () => {
      this.#kept = undefined;
      this.#update();
    };
  }

  hear(hearer: Hearer): Stop {
    const kept = this.#kept ?? [];
    this.#kept = undefined;
    this.#hearers.add(hearer);
    this.#update();
    for (const signal of kept) hearer(signal);
    return () => {
      this.#hearers.delete(hearer);
      this.#update();
    };
  }

  /** As `hear`, but only of what comes from now on while someone else is hearing. */
  overhear(hearer: Hearer): Stop {
    this.#overhearers.add(hearer);
    return () => void this.#overhearers.delete(hearer);
  }

  /** Tells of something that was kept from happening, and is left to a person. */
  deny(text: string): void {
    this.#tellOwn({ kind: 'denied', text });
  }

  /** Tells all that has begun and is not yet told. It comes before each read of the page. */
  flush(): void {
    this.#decide();
    this.#loads?.flush();
  }

  #update(): void {
    if (this.#kept || this.#hearers.size > 0) this.#stop ??= this.#watch();
    else {
      this.#stop?.();
      this.#stop = this.#loads = undefined;
    }
  }

  #watch(): Stop {
    const view = this.#view;
    const navigation = navigationOf(view);
    // These come first, so that a load is foreseen before the browser's word of it is taken.
    const deciders = [
      listen(view, ['beforeunload'], () => this.#decide()),
      navigation && listen(navigation, ['navigate'], () => this.#decide()),
    ];
    const loads = new Loads(view, this.#tellOwn, () => this.#inGesture);
    this.#loads = loads;
    const tellHooked = this.#teller();
    return stopAll([
      ...deciders,
      loads.stop,
      listen(view, ['pageshow'], (event) => {
        if (!event.isTrusted || !(event as PageTransitionEvent).persisted) return;
        noteRestored(view);
        loads.forget();
      }),
      eachWindow(view, (inner) => stopAll([listen(inner, GESTURES, this.#gesture), listen(inner, ['click', 'submit'], this.#mayLeave)])),
      this.hooks(view, (fact) => this.#route(fact, this.#inGesture, tellHooked)),
    ]);
  }

  get #inGesture(): boolean {
    return driver.touching || this.#gesturing;
  }

  readonly #gesture = (event: Event): void => {
    if (!driver.touching && (!event.isTrusted || onPath(event, (at) => at.hasAttribute(OWN_UI)))) return;
    noteGesture();
    if (!this.#gesturing) {
      this.#gesturing = true;
      beforeTimers(() => {
        this.#gesturing = false;
      });
    }
    const isPress = event.type === 'pointerdown' || (event.type === 'keydown' && !(event as KeyboardEvent).repeat);
    if (!isPress || driver.touching) return;
    this.#loads?.personActed();
    this.#tellOwn({ kind: 'acted' });
  };

  readonly #mayLeave = (event: Event): void => {
    const [target] = event.composedPath();
    const link = event.type === 'click' && 'button' in event ? onPath(event, isLink) : undefined;
    // A submit event that a script makes up submits nothing.
    const form = event.type === 'submit' && event.isTrusted && isElement(target) ? target : undefined;
    if (!link && !form) return;
    // Opening a tab uses up the activation, and a handler may yet change the address or take the element away.
    const look = () =>
      link ? destinationOfLink(link, event as MouseEvent) : destinationOfForm(form as Element, (event as SubmitEvent).submitter);
    const mayOpenTab = navigator.userActivation?.isActive !== false;
    const find = () => {
      const destination = look();
      return destination && { ...destination, mayOpenTab };
    };
    this.#undecided.push({ event, find, inGesture: this.#inGesture });
    queueMicrotask(() => this.#decide());
    nextTask(() => this.#decide());
  };

  #decide(): void {
    if (this.#undecided.length === 0) return;
    const over = this.#undecided.filter(({ event }) => event.eventPhase === 0);
    this.#undecided = this.#undecided.filter((one) => !over.includes(one));
    for (const { event, find, inGesture } of over) {
      const destination = event.defaultPrevented ? undefined : find();
      if (destination) tellDestination(destination, this.#view, (fact) => this.#route(fact, inGesture, this.#tellOwn));
    }
  }

  #route(fact: Fact, inGesture: boolean, tell: (fact: Fact, inGesture: boolean) => void): void {
    const { kind, ...details } = fact;
    if (kind === 'loading') this.#loads?.foresee(details, inGesture);
    else tell(fact, inGesture);
  }

  /**
   * Returns the function that makes signals of one source's facts. A request's id becomes its tick, and only a request that is
   * open can be answered. An answer has the tick of its headers, so that whatever the app makes of it comes after.
   */
  #teller(): (fact: Fact, inGesture?: boolean) => void {
    const open = new Map<number | undefined, { id: number; answeredAt?: number }>();
    return ({ kind, id, agoMs = 0, ...details }, inGesture = false) => {
      const request = open.get(id);
      if ((kind === 'answering' || kind === 'answered') && !request) return;
      if (kind === 'answering') {
        if (request) request.answeredAt ??= nextTick();
        return;
      }
      const tick = (kind === 'answered' && request?.answeredAt) || nextTick();
      const signal: Signal = {
        ...details,
        kind,
        tick,
        at: Date.now() - Math.round(agoMs),
        inGesture: inGesture && agoMs === 0,
        idleMs: Math.max(0, idleMs() - Math.round(agoMs)),
        ageMs: Math.round(performance.now() - agoMs),
      };
      if (kind === 'sent') {
        signal.id = tick;
        if (details.via !== 'socket') open.set(id, { id: tick });
        if (open.size > MOST_OPEN) open.delete(open.keys().next().value);
      } else if (kind === 'answered' && request) {
        signal.id = request.id;
        if (details.errors !== 'unread') open.delete(id);
      }
      this.#send(signal);
    };
  }

  /** It runs inside the app's own calls, which must not fail for a fault of ours. */
  #send(signal: Signal): void {
    if (this.#kept && this.#kept.push(signal) > MOST_KEPT) this.#kept.shift();
    for (const hearer of [...this.#overhearers, ...this.#hearers]) {
      try {
        hearer(signal);
      } catch (thrown) {
        console.error(thrown);
      }
    }
  }
}

const ofWindows = new WeakMap<Document, Signals>();

/** All the sessions in a window share its signals, and so one set of hooks. */
export function signalsOf(view: View): Signals {
  const signals = ofWindows.get(view.document) ?? new Signals(view);
  ofWindows.set(view.document, signals);
  return signals;
}
