import { serveToAgent } from '../api/port.js';
import { scope } from '../api/session/keys.js';
import type { JourneyToolsOptions, JourneyToolsPortWithSettlement, StartOptions } from '../api/types/index.js';
import type { Root } from '../dom/read/tree.js';
import type { EarlyGestures } from '../dom/sense/early.js';
import { START_PORT_OPTIONS } from '../generated/rules.js';
import { registerTools } from '../transport/model-context.js';
import { showApprovals } from '../ui/approvals/show.js';
import { type PairingControl, showPairing } from '../ui/pairing/show.js';
import { directChannel } from './direct.js';
import { letInputIn } from './document.js';
import { SECRET_MEMORY } from './link.js';
import type { CheckedMap } from './map.js';
import { permissionsInOrigin } from './permissions.js';
import { type Running, runMap } from './run.js';
import { sharedInOrigin } from './shared-receipts.js';
import { lessonsInMemory, lessonsInTab } from './teaching.js';

/** This document's session, with its cards, its pairing and its tools. Its map can be swapped. */
export class ServedPage {
  map!: CheckedMap;
  running!: Running;
  port!: JourneyToolsPortWithSettlement;
  /** Each is called once a new session runs. */
  readonly swapped = new Set<() => void>();
  readonly #unstoredLessons = lessonsInMemory();
  readonly #cleanups: (() => unknown)[] = [];
  #pairing: PairingControl | undefined;
  #stopped = false;

  /** `disposed` is called if the app disposes of the running session. */
  constructor(
    readonly root: Root,
    readonly options: Omit<StartOptions, 'map' | 'root' | 'inspect' | 'load' | 'wasm'>,
    readonly disposed: () => void,
  ) {}

  /** Without early gestures, it takes over from a session of this same document. */
  async serve(map: CheckedMap, early?: EarlyGestures, options = this.options): Promise<void> {
    const { webmcp, approvals, relay, ...given } = options;
    const cleanups = this.#cleanups;
    // A frame shares the tab's storage with the page around it.
    const key = `footfall:${map.graph.id}${window === top ? '' : ':frame'}`;
    const running = runMap(map, given, {
      origin: location.origin,
      channel: directChannel(early),
      root: this.root,
      persist: early ? key : { key, revisited: true },
      share: sharedInOrigin,
      permissions: permissionsInOrigin,
      ...(window === top && { lessons: lessonsInTab }),
      unstoredLessons: this.#unstoredLessons,
      memory: { read: () => sessionStorage.getItem(SECRET_MEMORY), write: (text) => sessionStorage.setItem(SECRET_MEMORY, text) },
    });
    this.map = map;
    this.running = running;
    const { session } = running;
    const core = session[scope];
    cleanups.push(() => core.disposed || core.call('closeSession'), running.stop);
    core.own(() => this.running === running && this.disposed());
    this.port = serveToAgent(session, START_PORT_OPTIONS as JourneyToolsOptions);
    await running.ready;
    if (early) await letInputIn();
    if (this.#stopped) return;
    if (approvals !== false) cleanups.push(showApprovals(session, typeof approvals === 'object' ? approvals : {}).stop);
    // A call that began on the last page is waiting, so this comes before all that can. A frame is no tab, and gets no control.
    this.#pairing = relay && window === top ? showPairing(session, { url: relay === true ? undefined : relay }) : undefined;
    if (this.#pairing) cleanups.push(this.#pairing.stop);
    if (webmcp !== false) {
      const { registered, withdraw } = registerTools(session);
      cleanups.push(withdraw);
      await registered;
    }
  }

  /** The new session continues the old one, as after a page load. If the map cannot run, the old map runs again. */
  async swap(map: CheckedMap): Promise<void> {
    const before = this.map;
    const { session } = this.running;
    const { node, state, ...options } = this.options;
    const { persist, resume } = { ...before.session, ...options };
    if (persist === false || resume) options.resume = session.snapshot();
    const takeOver = (next: CheckedMap) => {
      // Stopping the driver first would refuse the open fires, which the next session is to judge.
      this.running.session[scope].call('closeSession');
      this.#release();
      return this.serve(next, undefined, options);
    };
    try {
      await takeOver(map);
    } catch (error) {
      await takeOver(before);
      throw error;
    } finally {
      for (const listener of this.swapped) listener();
    }
  }

  forget(): void {
    this.#pairing?.stop({ forget: true });
    this.running.forget();
  }

  stop(): void {
    this.#stopped = true;
    this.#release();
  }

  #release(): void {
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
  }
}
