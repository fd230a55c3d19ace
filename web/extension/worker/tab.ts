import { SessionEnded } from '../../src/api/tools.js';
import type { ExploreLevel } from '../../src/api/types/index.js';
import type { CheckedMap } from '../../src/host/map.js';
import type { Site } from '../../src/host/run.js';
import { LESSONS_PREFIX } from '../../src/host/teaching.js';
import { type FromPage, type Hello, isRoutine, type Report, type ToPage } from '../messages.js';
import { messageOf, type Place, type TabState } from '../requests.js';
import type { TabStore } from './mirror.js';
import { type Pairing, TabRelay } from './relay.js';
import { Visit, type VisitOptions } from './visit.js';

export interface TabHost {
  map(origin: string): CheckedMap | undefined;
  noMap(): CheckedMap;
  maps: VisitOptions['maps'];
  explore(): ExploreLevel;
  permissions: Site['permissions'];
  pairing(): Pairing | undefined;
  share: Site['share'];
  changed(): void;
}

/** The number of the last report that was taken from each recent content script, since a document can come back from the browser's cache. */
const TAKEN = 'taken';
const MOST_SCRIPTS = 12;
/** Set once the tab has been taught with no map. It goes when the lessons do. */
const TAUGHT = `${LESSONS_PREFIX}unmapped`;

/** One browser tab on one site. Its documents come and go, and its session and lessons stay. */
export class Tab {
  readonly relay: TabRelay;
  visit: Visit | undefined;
  problem: string | undefined;
  #port: chrome.runtime.Port | undefined;
  #hello: Hello | undefined;
  #map: CheckedMap | undefined;
  #explore: ExploreLevel = 'off';
  #badge: string | undefined;
  readonly #arrivals = new Set<() => void>();

  constructor(
    readonly place: Place,
    readonly store: TabStore,
    readonly host: TabHost,
  ) {
    this.relay = new TabRelay(this, store, host.changed);
  }

  get state(): TabState {
    if (!this.#hello) return 'away';
    if (this.#hello.native) return 'native';
    if (this.problem) return 'faulty';
    return this.visit && this.host.map(this.place.origin) ? 'serving' : 'unmapped';
  }

  /** The map of its session. A session that is only there for teaching is offered to no agent. */
  get map(): CheckedMap | undefined {
    return this.host.map(this.place.origin) ?? (this.store.getItem(TAUGHT) ? this.host.noMap() : undefined);
  }

  teachUnmapped(): void {
    this.store.note(TAUGHT, 'true');
    this.update();
    this.visit?.teaching.start();
  }

  /** A new document's port can open before the last one's has closed. */
  connect(port: chrome.runtime.Port): void {
    if (this.#port) this.disconnect(this.#port);
    this.#port = port;
  }

  disconnect(port: chrome.runtime.Port): void {
    if (port !== this.#port) return;
    port.disconnect();
    this.#port = this.#hello = undefined;
    this.update();
  }

  receive(port: chrome.runtime.Port, message: FromPage): void {
    if (port !== this.#port) return;
    if (message.type === 'hello') {
      this.#hello = message;
      this.update();
    } else if (message.type === 'report') this.#take(port, message.number, message.report);
    else if (message.type === 'call') {
      if (this.state === 'serving') void this.visit?.webmcp.call(message);
      else this.post({ type: 'call', id: message.id, error: 'This page is not served, so nothing was done.' });
    } else if (message.type === 'cancel') this.visit?.webmcp.cancel(message.id);
    else if (message.type === 'changed') {
      this.visit?.receive({ type: 'changed' });
      this.host.changed(); // What a page shows can change with no event.
    } else if (message.type === 'answer' && message.visit === this.visit?.id) this.visit.receive(message.event);
  }

  /** The report's number is stored together with its effect, so that one which is sent again is taken exactly once. */
  #take(port: chrome.runtime.Port, number: number, report: Report): void {
    const script = this.#hello?.script;
    const taken: [string, number][] = JSON.parse(this.store.getItem(TAKEN) ?? '[]');
    const last = taken.find(([id]) => id === script)?.[1] ?? 0;
    if (number > last) {
      this.visit?.receive(report);
      const others = taken.filter(([id]) => id !== script).slice(-MOST_SCRIPTS);
      this.store.noteLater(TAKEN, JSON.stringify([...others, [script, number]]));
    }
    if (isRoutine(report)) return;
    const stored = () => port === this.#port && this.post({ type: 'stored', number });
    // After a failure, which the store logs, the page keeps the report until a later one is stored.
    this.store.flush().then(stored, () => {});
  }

  readonly post = (message: ToPage): void => {
    try {
      this.#port?.postMessage(message);
    } catch {
      // The document has gone, and the port's listener is about to hear so.
    }
  };

  /** Brings the session, the content script and the relay into line with the document, the map and the settings. */
  update(): void {
    const hello = this.#hello;
    const map = hello && !hello.native ? this.map : undefined;
    const explore = this.host.explore();
    const renewed = map !== this.#map || explore !== this.#explore;
    if (renewed) {
      this.visit?.end();
      if (this.visit) this.post({ type: 'tools', tools: [] }); // That ends its open calls.
      this.#map = map;
      this.#explore = explore;
      this.visit = this.problem = undefined;
    }
    const pairing = this.host.pairing();
    this.post({ type: 'orders', map: this.problem ? undefined : map?.authored, paired: pairing !== undefined });
    if (renewed && map && hello) this.#begin(map, hello);
    this.post({ type: 'tools', tools: (this.state === 'serving' && this.visit?.webmcp.listed) || [] });
    this.relay.update(pairing);
    this.#changed();
  }

  #begin(map: CheckedMap, hello: Hello): void {
    const fail = (thrown: unknown) => {
      this.visit?.end();
      this.visit = undefined;
      this.problem = messageOf(thrown);
      this.update();
    };
    const { revisited } = hello;
    hello.revisited = true;
    try {
      this.visit = new Visit({
        origin: this.place.origin,
        map,
        store: this.store,
        explore: this.#explore,
        share: this.host.share,
        permissions: this.host.permissions,
        maps: this.host.maps,
        revisited,
        post: this.post,
        changed: this.#changed,
      });
      this.visit.ready.catch(fail);
    } catch (thrown) {
      fail(thrown);
    }
    for (const arrived of this.#arrivals) arrived();
  }

  /** The toolbar's badge counts the asks that wait, since the panel may be closed. */
  readonly #changed = (): void => {
    const text = String(this.visit?.session.asks().filter(({ answer }) => !answer).length || '');
    if (text !== this.#badge) chrome.action.setBadgeText({ tabId: this.place.tab, text }).catch(() => {});
    this.#badge = text;
    this.host.changed();
  };

  /** Runs a task on the tab's visit. If the page is being replaced, that is the next one, as long as it comes in time and nothing has run. */
  async during<Result>(withinMs: number, task: (visit: Visit) => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + withinMs;
    for (;;) {
      if (!this.visit) await this.#arrival(deadline - Date.now());
      if (!this.visit) throw new SessionEnded();
      try {
        return await task(this.visit);
      } catch (thrown) {
        if (!(thrown instanceof SessionEnded) || thrown.unfinished || Date.now() >= deadline) throw thrown;
      }
    }
  }

  #arrival(withinMs: number): Promise<void> {
    return new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        this.#arrivals.delete(end);
        resolve();
      };
      const timer = setTimeout(end, withinMs);
      this.#arrivals.add(end);
    });
  }

  /** Stops the content script and leaves the relay. What is stored stays. */
  close(): void {
    this.post({ type: 'off' });
    this.#port = this.#hello = undefined;
    this.relay.stop();
    this.update();
  }
}
