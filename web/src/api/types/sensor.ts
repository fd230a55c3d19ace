import type { SensorElement, SensorEvent, SensorRoot, SensorTimers } from '../../dom/sense/shapes.js';
import type { FireResult } from './firing.js';
import type { SessionEventName } from './ledgers.js';
import type { Actuation } from './page.js';
import type { AvailableSlice } from './presence.js';

export type * from '../../dom/sense/shapes.js';

// The Sensor* types list the least that the sensor needs, so that a real DOM object and a small stand-in both fit.

/** The options with which the sensor records a person's gesture. */
export interface RecordOnlyFire {
  source: 'user';
  invoke: false;
  instance?: string;
  payload?: unknown;
  /** Given only where the session demands one. */
  offerId?: string;
}

/** The part of a session that the sensor uses. */
export interface SensorSession {
  available(): AvailableSlice;
  fire(affordanceId: string, opts: RecordOnlyFire): FireResult;
  on(event: SessionEventName, listener: () => void): () => void;
  sync(node: string): unknown;
  declareHolds?(affordanceId: string, read: () => unknown): () => void;
}

/** When an edit is recorded: once finished, at every input event, or after a pause. */
export type Cadence = 'commit' | 'per-keystroke' | { readonly debounceMs: number };

/** What keeps an action unwatched: the app records it itself, its value is not declared, or its gesture cannot be seen. */
export type BlockedBy = 'door' | 'payload' | 'gesture';

/** Something that the sensor saw or decided. Only `'reported'` goes with a fire. */
export type SensorReport =
  | { kind: 'reported'; edge: string; instance?: string; result: FireResult }
  | { kind: 'off-graph'; role: string; name: string; actuation: Actuation }
  | { kind: 'ambiguous'; candidates: string[] }
  | { kind: 'synthetic-event'; edge: string; instance?: string; actuation: Actuation }
  | { kind: 'unwatched'; edge: string; reason: string; blocked: BlockedBy }
  | { kind: 'value-not-declared'; edge: string; reason: string }
  | { kind: 'cadence-unavailable'; edge: string; reason: string }
  | { kind: 'watching'; edge: string }
  | { kind: 'sensor-error'; error: unknown };

export interface WatchOptions {
  root: SensorRoot;
  onReport?: (report: SensorReport) => void;
  /** Says whether a person made the event. By default this is `isTrusted`. */
  trust?(event: SensorEvent): boolean;
  /** `'commit'` by default. */
  cadence?: Cadence;
  /** By default those of the root's window. */
  timers?: SensorTimers;
  now?: () => number;
  /** Actions that the app records itself, which the sensor leaves alone. */
  reportedElsewhere?: readonly string[];
  /** `'routes'` keeps the session on the page that the address leads to. `true` calls `sync` with the pathname after back or forward. */
  watchLocation?: boolean | 'routes';
  /** `false` records gestures without checking their actions' `verify`. */
  verify?: boolean;
  /** How long `verify` may take to come true, unless the action says; 1,000 by default. */
  verifyWithinMs?: number;
}

/** Ties one element to an action, whatever its role and name. */
export interface ControlDeclaration {
  /** The full action id. */
  edge: string;
  element: SensorElement;
  instance?: string;
  /** Gives the payload. The sensor does not read a field by itself. */
  value?: () => unknown;
  cadence?: Cadence;
  /** Returns `false` for a gesture that should not count as the action. */
  commits?: () => boolean;
}

export interface ControlAttachment {
  detach(): void;
}

/** Whether a gesture for an action would be recorded. It does not say that the element exists. */
export type EdgeCoverage = { /** How many elements its locator finds, if that was probed. */ readonly matches?: number } & (
  | { readonly edge: string; readonly status: 'watching' }
  | { readonly edge: string; readonly status: 'unwatched'; readonly reason: string; readonly blocked: BlockedBy }
);

/** One locator of the current page, as a probe found it. */
export interface ProbedLocator {
  /** Its action or node. It is absent for `pageState`. */
  owner?: string;
  /** Where it stands there, such as `binding.locator`. */
  field: string;
  matches: number;
}

export interface Coverage {
  edges: EdgeCoverage[];
  /** How many reports there have been of each kind. */
  reports: Record<SensorReport['kind'], number>;
  /** How many elements are attached. */
  declared: number;
  /** Present after a probe. */
  locators?: ProbedLocator[];
  since: number;
  at: number;
}

export interface PageWatch {
  attach(declaration: ControlDeclaration): ControlAttachment;
  /** `probe` also looks each locator up. */
  coverage(options?: { probe?: boolean }): Coverage;
  /** Removes every listener and declaration. Calling it again is harmless. */
  stop(): void;
}

export interface DriveOptions {
  /** The driver touches nothing outside it. */
  root: Element | Document | ShadowRoot;
  /** How long to wait for a control and then for its effect, unless the action says; 1,000 by default. */
  verifyWithinMs?: number;
}

export interface PageDriver {
  /** Refuses the fires that have not been performed yet. Calling it again is harmless. */
  stop(): void;
}

export interface ApprovalCardsOptions {
  /** Who is answering, for the record. */
  by?: string;
}

export interface ApprovalCards {
  /** Takes the cards away, and leaves their asks unanswered. Calling it again is harmless. */
  stop(): void;
}
