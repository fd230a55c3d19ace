import type { WasmSource } from '../../bridge/load/source.js';
import type { InteractionSession } from '../session/interaction.js';
import type { Teaching } from '../teaching.js';
import type { InspectorOptions } from './inspector.js';
import type { MapFile } from './map-file.js';
import type { NavigationGraph } from './navigation.js';
import type { InteractionSessionOptions } from './options.js';
import type { JourneyToolsPortWithSettlement } from './port.js';
import type { ApprovalCardsOptions, PageWatch } from './sensor.js';

/** Any further options are the session's, and win over those in the map. */
export interface StartOptions extends InteractionSessionOptions {
  /** The address of a map file, or the map itself. With `explore` or `inspect` it may be left out. */
  map?: string | URL | MapFile | undefined;
  /** What to watch and drive; by default the document. */
  root?: Document | Element | ShadowRoot | undefined;
  /** `false` keeps the tools from the browser's own agent. */
  webmcp?: boolean | undefined;
  /** `false` shows no cards, and leaves asks for the app to answer. */
  approvals?: boolean | ApprovalCardsOptions | undefined;
  /** Loads the inspector and shows it. */
  inspect?: boolean | InspectorOptions | undefined;
  /** Shows the control that pairs the site with a relay. An address is the one that it proposes. */
  relay?: boolean | string | URL | undefined;
  /** Leaves the core until a tool is called, the site is paired, or the app calls `init`. */
  load?: 'on-demand' | undefined;
  /** As for `init`. */
  wasm?: WasmSource | undefined;
}

/** When a person changes the map in the inspector, `graph`, `session` and `watch` give new objects. */
export interface Started {
  /** What the tab has been shown. It only gives maps, and never changes the one that runs. */
  readonly teaching: Teaching;
  graph: NavigationGraph;
  session: InteractionSession;
  watch: PageWatch;
  port: JourneyToolsPortWithSettlement;
  /** Stops watching, driving, storing and publishing. `forget` also erases what was stored, for signing out. */
  stop(options?: { forget?: boolean | undefined }): void;
}

/** Resolves once the core has loaded, which on demand may be never. */
export interface Starting extends Promise<Started> {
  /** As the `stop` that it resolves to, but it can be called before that. */
  stop(options?: { forget?: boolean | undefined }): Promise<void>;
}
