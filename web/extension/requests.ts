// What the panel asks of the worker, which takes none of it from anyone else.

import type { ExploreLevel } from '../src/api/types/index.js';
import type { RelayStatus } from '../src/transport/relay/client.js';
import type { ActionTarget, Question } from '../src/ui/inspector/source.js';

/** The worker posts on this port whenever a view may have changed. */
export const PANEL_PORT = 'panel';

/** A tab as long as it is on one site, so that a request cannot follow it to another. */
export interface Place {
  tab: number;
  origin: string;
}

export const EXPLORE_LEVELS: readonly ExploreLevel[] = ['off', 'read', 'ask', 'free'];

export interface SiteView {
  origin: string;
  on: boolean;
  explore: ExploreLevel;
  map: { id: string; pages: number; actions: number; warnings: string[] } | undefined;
  /** Why what is stored cannot be used. */
  problem: string | undefined;
}

/** `away` is a tab with no document of the site, and `native` one whose page runs footfall itself. */
export type TabState = 'away' | 'native' | 'unmapped' | 'faulty' | 'serving';

export interface View {
  /** The tab's site, if the browser tells. */
  site: SiteView | undefined;
  sites: SiteView[];
  state: TabState;
  problem: string | undefined;
  /** The id of the map whose session the tab has, which lasts across its page loads. */
  graph: string | undefined;
  relay: { url: string; status: RelayStatus | undefined } | undefined;
}

export interface Requests {
  view(request: { tab: number }): Promise<View>;
  switchSite(request: { origin: string; on: boolean }): Promise<void>;
  setExplore(request: { origin: string; explore: ExploreLevel }): Promise<void>;
  importMap(request: { origin: string; text: string; name: string }): Promise<void>;
  exportMap(request: { origin: string }): Promise<string>;
  forgetSite(request: { origin: string }): Promise<void>;
  /** Starts teaching in a tab that has no session, since its site has no map and may not be explored. */
  teachUnmapped(request: Place): Promise<void>;
  pair(request: { url: string; token: string }): Promise<void>;
  unpair(request: object): Promise<void>;
  ask(request: Place & { graph: string; question: Question }): Promise<unknown>;
  outline(request: Place & { action: ActionTarget | undefined }): Promise<void>;
}

export type Reply = { value: unknown } | { error: string };

/** The match pattern of exactly one origin. With no port it would take in every port of the host. */
export function patternFor(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}

/** Returns the origin of a web address, or `undefined` for anything else. A host with a star would be a pattern. */
export function siteOf(address: string | undefined): string | undefined {
  const url = address && URL.canParse(address) ? new URL(address) : undefined;
  return url && /^https?:$/.test(url.protocol) && !/[*%]/.test(url.hostname) ? url.origin : undefined;
}

export { messageOf } from '../src/ui/inspector/views/wording.js';
