// The requests of one window, from their start to their end, and those that only resource timing knows of.

import type { Stop } from '../events.js';
import { listen } from '../events.js';
import type { NavigateEvent } from '../navigation.js';
import { navigationOf } from '../navigation.js';
import { type Details, nextId, placeOf, type Tell, type View } from './facts.js';

/** A body that takes longer is a stream, and is not waited for. */
const BODY_WITHIN_MS = 1000;
const MOST_UNTIMED = 500;
const MOST_LATELY = 20;
/** Browsers blur their clocks. */
const CLOCK_ERROR_MS = 2;
const INITIATORS = ['fetch', 'xmlhttprequest', 'beacon'];

export const isJson = (type: string | null | undefined): boolean => /^[^;]*[/+]json\s*(;|$)/i.test(type ?? '');

const keyOf = ({ origin, pathname }: URL) => origin + pathname;

/** One request. Its end is told once. */
export class Exchange {
  readonly id = nextId();
  /** When its headers came or it failed, by its window's clock. */
  answeredAt = Number.POSITIVE_INFINITY;
  #answer: Details | undefined;
  #ended = false;
  #hasBody = false;
  #endsWithBody = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Is called at the end, to let go of a body that is still being read. */
  giveUp: Stop | undefined;

  constructor(
    readonly key: string,
    readonly startedAt: number,
    readonly clock: Performance,
    readonly tell: Tell,
    /** Its status says nothing of how it went. */
    readonly isGraphQL: boolean,
  ) {}

  /** Takes the headers. */
  answer(answer: Details): void {
    if (this.#answer || this.#ended) return;
    this.#answer = answer;
    this.answeredAt = this.clock.now();
    this.#timer = setTimeout(() => this.end(), BODY_WITHIN_MS);
    this.tell({ kind: 'answering', id: this.id });
  }

  /** Has it end when resource timing says that the body has come. */
  endWithBody(): void {
    this.#endsWithBody = true;
    if (this.#hasBody) this.end();
  }

  /** An app may load another page as soon as it has the status, and the body would then never be heard of. */
  pageIsLeaving(): void {
    if (!this.#answer || this.#ended) return;
    if (this.#endsWithBody) this.end();
    // A body that is being read may yet come, with an error of its own.
    else if (!this.isGraphQL) this.tell({ kind: 'answered', id: this.id, ...this.#answer, errors: 'unread' });
  }

  bodyCame(): void {
    this.#hasBody = true;
    if (this.#endsWithBody) this.end();
  }

  end(more?: Details): void {
    if (this.#ended) return;
    this.#ended = true;
    this.answeredAt = Math.min(this.answeredAt, this.clock.now());
    clearTimeout(this.#timer);
    this.giveUp?.();
    this.tell({ kind: 'answered', id: this.id, status: 0, ...this.#answer, ...more });
  }
}

export class Traffic {
  /** The requests that resource timing has yet to list. */
  readonly #untimed = new Set<Exchange>();
  /** Those that it has listed, whose bodies may still be being read. */
  #timedLately: Exchange[] = [];
  readonly #clock: Performance;
  readonly #since: number;
  readonly #observer: PerformanceObserver | undefined;
  readonly #stopListening: Stop | undefined;

  constructor(
    view: View,
    readonly tell: Tell,
  ) {
    this.#clock = view.performance;
    this.#since = this.#clock.now();
    const navigation = navigationOf(view);
    this.#stopListening = navigation && listen(navigation, ['navigate'], (event) => this.#navigating(event as NavigateEvent));
    if (!view.PerformanceObserver) return;
    this.#observer = new view.PerformanceObserver((list) => {
      for (const entry of list.getEntries()) this.#timed(entry as PerformanceResourceTiming);
    });
    this.#observer.observe({ type: 'resource' });
  }

  /** With no details the request is footfall's own, and nothing is told of it. */
  begin(url: URL, details: Details | undefined): Exchange {
    const exchange = new Exchange(
      keyOf(url),
      this.#clock.now(),
      this.#clock,
      details ? this.tell : () => {},
      details?.graphql !== undefined,
    );
    this.#untimed.add(exchange);
    if (this.#untimed.size > MOST_UNTIMED) this.#untimed.delete(this.#untimed.values().next().value as Exchange);
    exchange.tell({ kind: 'sent', id: exchange.id, ...placeOf(url), ...details });
    return exchange;
  }

  /** A frame that goes takes its requests with it. */
  stop(): void {
    this.#observer?.disconnect();
    this.#stopListening?.();
    for (const exchange of this.#untimed) exchange.end();
  }

  #navigating({ isTrusted, destination }: NavigateEvent): void {
    if (!isTrusted || destination.sameDocument) return;
    for (const exchange of [...this.#untimed, ...this.#timedLately]) exchange.pageIsLeaving();
  }

  #timed(entry: PerformanceResourceTiming & { contentType?: string }): void {
    const { name, startTime, initiatorType, responseStatus, contentType } = entry;
    if (!INITIATORS.includes(initiatorType)) return;
    const url = new URL(name);
    const key = keyOf(url);
    for (const exchange of this.#untimed) {
      if (exchange.key !== key || startTime < exchange.startedAt - CLOCK_ERROR_MS || startTime > exchange.answeredAt + CLOCK_ERROR_MS)
        continue;
      this.#untimed.delete(exchange);
      this.#timedLately = [...this.#timedLately.slice(-MOST_LATELY), exchange];
      exchange.bodyCame();
      return;
    }
    if (startTime <= this.#since) return;
    const id = nextId();
    const via = initiatorType === 'beacon' ? 'blind' : 'unseen';
    this.tell({ kind: 'sent', id, via, ...placeOf(url), agoMs: this.#clock.now() - startTime });
    this.tell({ kind: 'answered', id, status: responseStatus, data: isJson(contentType) });
  }
}
