import type { JourneyDef } from './definition.js';
import type { ReportGapOptions } from './ledgers.js';
import type { ActionGroupHandle, RegisterActionGroupOptions, RegisteredActionDef } from './presence.js';

export interface SourcePage {
  readonly route: string;
  readonly does?: string;
}

export interface RoutesSource<Name extends string = string> {
  readonly kind: 'routes';
  readonly pages: Readonly<Record<Name, SourcePage>>;
  /** Asks for an action that goes to each of these pages, or to all, from every other. */
  readonly crossLinks?: true | readonly string[];
}

export interface JourneysSource {
  readonly kind: 'journeys';
  readonly journeys: Readonly<Record<string, JourneyDef>>;
}

/** What a live source may ask of a session. */
export interface LiveBindingPort {
  registerActions(path: string, options?: RegisterActionGroupOptions): ActionGroupHandle;
  show(path: string): void;
  setVisible(path: string, visible: boolean): void;
  whenPageChanges?(listener: () => unknown): () => void;
  reportGap?(report: ReportGapOptions): unknown;
}

export interface LiveSource {
  readonly kind: 'live';
  /** Is called for each new session. It returns the function that detaches. */
  attach(port: LiveBindingPort, warn?: (message: string) => void): () => void;
}

export type GraphSource = RoutesSource | JourneysSource | LiveSource;

/** An action that is on screen now. It is known by its node, name and instance. */
export interface LiveAction extends RegisteredActionDef {
  readonly node: string;
  readonly name: string;
  readonly instance?: string | undefined;
  readonly enabled?: boolean | undefined;
  readonly busy?: string | undefined;
}

export interface LiveActionStore {
  subscribe(onChange: () => void): () => void;
  actions(): readonly LiveAction[];
}

/** The parts of a route object that are read. `handle.footfall` may be `{ name, does }`. */
export interface RouteObjectLike {
  readonly path?: string | undefined;
  readonly index?: boolean | undefined;
  readonly caseSensitive?: boolean | undefined;
  readonly children?: readonly RouteObjectLike[] | undefined;
  readonly handle?: unknown;
}

export interface ReactRouterOptions<Route extends RouteObjectLike = RouteObjectLike> {
  /** Names a route's page, or with `undefined` leaves that to its handle or its address. */
  nameOf?: ((route: Route, address: string) => string | undefined) | undefined;
  crossLinks?: true | readonly string[] | undefined;
}
