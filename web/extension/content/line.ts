import { MOST_UNSTORED_REPORTS } from '../../src/generated/rules.js';
import { type FromPage, type Hello, isRoutine, PAGE_PORT, type Report, type ToPage } from '../messages.js';

/** A worker is stopped after 30 seconds of silence. */
const STAY_AWAKE_MS = 20_000;
const RETRY_MS = 1000;

export interface LineOwner {
  hello(): Hello;
  receive(message: ToPage): void;
  /** The worker has gone, and with it whatever it had yet to answer. */
  dropped(): void;
  /** The extension has been removed or replaced. */
  orphaned(): void;
}

/** A document's connection to the worker, which outlasts the worker's being stopped. */
export class Line {
  /** Brings a stopped worker back even while the tab is hidden. */
  eager = false;

  #port: chrome.runtime.Port | undefined;
  #unstored: (FromPage & { type: 'report' })[] = [];
  #lastNumber = 0;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  readonly #listening = new AbortController();

  constructor(readonly owner: LineOwner) {}

  /** The worker is kept running while the tab shows, since a gesture that leaves the page cannot wait for it to start. */
  start(): void {
    const { signal } = this.#listening;
    if (signal.aborted) return;
    const stayAwake = () => document.hidden || this.tell({ type: 'stayAwake' });
    this.#heartbeat = setInterval(stayAwake, STAY_AWAKE_MS);
    document.addEventListener('visibilitychange', stayAwake, { signal });
    // The back-forward cache closes a port without saying so.
    addEventListener('pageshow', ({ persisted, isTrusted }) => persisted && isTrusted && this.#reconnect(), { signal, capture: true });
    this.connect();
  }

  connect(): void {
    if (this.#port || this.#heartbeat === undefined) return;
    if (!chrome.runtime?.id) {
      this.owner.orphaned();
      return;
    }
    const port = chrome.runtime.connect({ name: PAGE_PORT });
    let answered = false;
    this.#port = port;
    port.onMessage.addListener((message: ToPage) => {
      answered = true;
      if (message.type === 'stored') this.#unstored = this.#unstored.filter(({ number }) => number > message.number);
      else this.owner.receive(message);
    });
    port.onDisconnect.addListener(() => {
      void chrome.runtime?.lastError; // Unread, it would be logged.
      if (this.#port !== port) return;
      this.#port = undefined;
      this.owner.dropped();
      if (document.hidden && !this.eager && this.#unstored.every(({ report }) => isRoutine(report)) && chrome.runtime?.id) return;
      if (answered) this.connect();
      else setTimeout(() => this.connect(), RETRY_MS);
    });
    for (const message of [this.owner.hello(), ...this.#unstored]) this.post(message);
  }

  /** Sends a message if the worker is there. */
  post(message: FromPage): void {
    try {
      this.#port?.postMessage(message);
    } catch {
      // The port has closed, and its listener is about to hear so.
    }
  }

  /** Sends a message, or else starts the worker, which reads the page afresh. */
  tell(message: FromPage): void {
    if (this.#port) this.post(message);
    else this.connect();
  }

  report(report: Report): void {
    const message = { type: 'report', number: ++this.#lastNumber, report } as const;
    if (this.#unstored.push(message) > MOST_UNSTORED_REPORTS) this.#unstored.shift();
    if (isRoutine(report)) this.post(message);
    else this.tell(message);
  }

  #reconnect(): void {
    this.#hangUp();
    this.owner.dropped();
    this.connect();
  }

  #hangUp(): void {
    if (chrome.runtime?.id) this.#port?.disconnect();
    this.#port = undefined;
  }

  close(): void {
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
    this.#listening.abort();
    this.#hangUp();
  }
}
