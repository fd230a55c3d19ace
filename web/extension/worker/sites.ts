// What is kept for each site in `chrome.storage.local`. docs/persistence.md describes the format.

import type { ExploreLevel } from '../../src/api/types/index.js';
import { type CheckedMap, checkMap } from '../../src/host/map.js';
import { type MapSource, NO_MAP } from '../../src/host/map-source.js';
import type { PermissionStore } from '../../src/host/permissions.js';
import { sessionFor } from '../../src/host/run.js';
import { EXPLORE_LEVELS, messageOf, type SiteView } from '../requests.js';

export const FORMAT = 1;
const PREFIX = 'site:';

interface StoredSite {
  format: typeof FORMAT;
  on: boolean;
  /** JSON text, since the browser sorts the keys of a stored object, and a map's order counts. */
  map?: string | undefined;
  /** Without it a site that is on has `'off'`, and one that is off gets `'ask'` when it is switched on. */
  explore?: ExploreLevel;
  /** The person's standing permissions, as JSON text. */
  permissions?: string | undefined;
}

interface Site {
  /** Absent if the record is in another format. It is then left as it is. */
  stored?: StoredSite;
  checked?: CheckedMap | undefined;
  problem?: string;
}

const UNKNOWN_FORMAT = 'What is stored for this site is from another version of the extension. Update it, or forget the site.';

/** Throws unless a session can be made of the map. */
function usable(source: MapSource): CheckedMap {
  const checked = checkMap(source);
  sessionFor(checked, { persist: false }, { navigate() {} }).dispose();
  return checked;
}

export class Sites {
  readonly #sites = new Map<string, Site>();
  #noMap: CheckedMap | undefined;

  async load(): Promise<void> {
    for (const [key, record] of Object.entries(await chrome.storage.local.get(null))) {
      const stored = record as StoredSite | null;
      if (key.startsWith(PREFIX))
        this.#sites.set(key.slice(PREFIX.length), stored?.format === FORMAT ? { stored } : { problem: UNKNOWN_FORMAT });
    }
  }

  get origins(): string[] {
    return [...this.#sites.keys()].sort();
  }

  isOn(origin: string): boolean {
    return this.#sites.get(origin)?.stored?.on === true;
  }

  explore(origin: string): ExploreLevel {
    const explore = this.#sites.get(origin)?.stored?.explore;
    return EXPLORE_LEVELS.find((level) => level === explore) ?? 'off';
  }

  /** The map that the site's tabs run. A site that is explored needs none of its own. */
  served(origin: string): CheckedMap | undefined {
    return this.text(origin) !== undefined || this.explore(origin) === 'off' ? this.map(origin) : this.noMap;
  }

  get noMap(): CheckedMap {
    this.#noMap ??= checkMap(NO_MAP);
    return this.#noMap;
  }

  permissions(origin: string): PermissionStore {
    return {
      read: () => this.#sites.get(origin)?.stored?.permissions,
      write: (permissions) => void this.#change(origin, { permissions }).catch(console.error),
    };
  }

  /** The map as it is stored, whether or not it can be used. */
  text(origin: string): string | undefined {
    return this.#sites.get(origin)?.stored?.map;
  }

  /** Checks a stored map when it is first wanted. */
  map(origin: string): CheckedMap | undefined {
    const site = this.#sites.get(origin);
    try {
      if (site?.stored?.map && !site.problem) site.checked ??= checkMap({ content: site.stored.map, name: `of ${origin}` });
    } catch (thrown) {
      (site as Site).problem = messageOf(thrown);
    }
    return site?.checked;
  }

  view(origin: string): SiteView {
    const checked = this.map(origin);
    const map = checked && {
      id: checked.graph.id,
      pages: Object.keys(checked.graph.spec.pages).length,
      actions: Object.keys(checked.graph.spec.affordances).length,
      warnings: checked.warnings,
    };
    return { origin, on: this.isOn(origin), explore: this.explore(origin), map, problem: this.#sites.get(origin)?.problem };
  }

  /** Switching off ends the standing permissions, and keeps a level other than the default. */
  async setOn(origin: string, on: boolean): Promise<void> {
    const stored = this.#storedFor(origin);
    const explore = stored.explore ?? (stored.on ? 'off' : 'ask');
    if (!on && !stored.map && explore === 'ask') return this.forget(origin);
    await this.#change(origin, on ? { on, explore } : { on, explore, permissions: undefined });
  }

  /** A new level ends the standing permissions. */
  async setExplore(origin: string, explore: ExploreLevel): Promise<void> {
    if (explore !== this.explore(origin)) await this.#change(origin, { explore, permissions: undefined });
  }

  /** It takes effect at once, before it is stored. */
  async #change(origin: string, change: Partial<StoredSite>): Promise<void> {
    const stored = { ...this.#storedFor(origin), ...change };
    this.#sites.set(origin, { ...this.#sites.get(origin), stored });
    await chrome.storage.local.set({ [PREFIX + origin]: stored });
  }

  /** A map that is faulty throws, and the earlier one stays. */
  async setMap(origin: string, source: MapSource | undefined): Promise<void> {
    const checked = source && usable(source);
    const map = checked && JSON.stringify(checked.authored);
    const before = this.#storedFor(origin);
    await chrome.storage.local.set({ [PREFIX + origin]: { ...before, map } });
    // A setting that changed meanwhile was stored with the earlier map.
    const now = this.#sites.get(origin)?.stored ?? before;
    this.#sites.set(origin, { stored: { ...now, map }, checked });
    if (now !== before) await this.#change(origin, {});
  }

  async forget(origin: string): Promise<void> {
    this.#sites.delete(origin);
    await chrome.storage.local.remove(PREFIX + origin);
  }

  #storedFor(origin: string): StoredSite {
    const site = this.#sites.get(origin);
    if (site && !site.stored) throw new Error(UNKNOWN_FORMAT);
    return site?.stored ?? { format: FORMAT, on: false };
  }
}
