import type { MapFile } from '../../src/api/types/index.js';
import { init } from '../../src/bridge/load/init.js';
import { LESSONS_PREFIX } from '../../src/host/teaching.js';
import { type Place, siteOf } from '../requests.js';
import { giveBack, injectInto, isPermitted, registerFor, summon } from './access.js';
import { Mirror } from './mirror.js';
import { Receipts } from './receipts.js';
import type { Pairing } from './relay.js';
import { FORMAT, Sites } from './sites.js';
import { Tab } from './tab.js';

const PAIRING = 'relay';

/** All that the worker holds. It is made again from storage each time that the worker starts. */
export class Extension {
  readonly sites = new Sites();
  pairing: Pairing | undefined;
  readonly #mirror = new Mirror();
  readonly #receipts = new Receipts();
  #tabs: Tab[] = [];

  constructor(readonly changed: () => void) {}

  async load(): Promise<void> {
    const [{ [PAIRING]: stored }] = await Promise.all([
      chrome.storage.local.get<{ [PAIRING]?: Pairing & { format: number } }>(PAIRING),
      // By default a content script could read the token, and write maps.
      chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
      this.sites.load(),
      this.#mirror.load(),
      this.#receipts.load(),
      init(),
    ]);
    if (stored?.format === FORMAT) this.pairing = { url: stored.url, token: stored.token };
    await this.followPermissions();
    summon();
  }

  get #switchedOn(): string[] {
    return this.sites.origins.filter((origin) => this.sites.isOn(origin));
  }

  /** Returns a tab on a site that is switched on. */
  tab({ tab: id, origin }: Place): Tab | undefined {
    if (!this.sites.isOn(origin)) return undefined;
    const known = this.#tabs.find(({ place }) => place.tab === id && place.origin === origin);
    if (known) return known;
    const host = {
      map: (site: string) => this.sites.served(site),
      noMap: () => this.sites.noMap,
      maps: {
        map: () => this.sites.map(origin)?.authored,
        save: async (map: MapFile | undefined) => {
          await this.sites.setMap(origin, map && { content: map, name: 'that was taught' });
          this.update();
        },
      },
      explore: () => this.sites.explore(origin),
      permissions: () => this.sites.permissions(origin),
      pairing: () => this.pairing,
      share: (key: string) => this.#receipts.storeFor(origin, key),
      changed: this.changed,
    };
    const tab = new Tab({ tab: id, origin }, this.#mirror.storeFor(id, origin), host);
    this.#tabs.push(tab);
    return tab;
  }

  /** The browser tells a tab's address only on a site that is switched on, or after a click on the toolbar's button. */
  async originOf(id: number): Promise<string | undefined> {
    return siteOf((await chrome.tabs.get(id).catch(() => undefined))?.url);
  }

  update(): void {
    for (const tab of this.#tabs) tab.update();
    this.changed();
  }

  /** A panel that is closed cannot take its own outline away. */
  clearOutlines(): void {
    for (const tab of this.#tabs) tab.visit?.outline(undefined);
  }

  async switchOn(origin: string): Promise<void> {
    if (!(await isPermitted(origin))) throw new Error(`The browser has not given footfall access to ${origin}.`);
    await this.sites.setOn(origin, true);
    await registerFor(this.#switchedOn);
    await injectInto(origin);
  }

  /** The sessions stay stored until their tabs close, so that switching off and on reopens nothing that may be done only once. */
  async switchOff(origin: string): Promise<void> {
    const stored = this.sites.isOn(origin) && this.sites.setOn(origin, false);
    this.#close(({ origin: site }) => site === origin);
    this.#mirror.erase((_, site, name) => site === origin && name.startsWith(LESSONS_PREFIX));
    await Promise.all([stored, summon(), registerFor(this.#switchedOn)]);
    await giveBack(origin);
  }

  async forget(origin: string): Promise<void> {
    await this.switchOff(origin);
    await this.sites.forget(origin);
    this.#mirror.erase((_, site) => site === origin);
    await this.#receipts.forget(origin);
  }

  /** Switches off each site that the person has taken away in the browser's own settings. */
  async followPermissions(): Promise<void> {
    for (const origin of this.#switchedOn) if (!(await isPermitted(origin))) await this.switchOff(origin).catch(console.error);
    await registerFor(this.#switchedOn);
  }

  /** An update of the extension cuts off the content scripts that were running. */
  async reinject(): Promise<void> {
    await Promise.all(this.#switchedOn.map(injectInto));
  }

  tabClosed(id: number): void {
    this.#close(({ tab }) => tab === id);
    this.#mirror.erase((tab) => tab === id);
  }

  #close(picks: (place: Place) => boolean): void {
    const closing = this.#tabs.filter(({ place }) => picks(place));
    this.#tabs = this.#tabs.filter((tab) => !closing.includes(tab));
    for (const tab of closing) tab.close();
  }

  async pair(pairing: Pairing | undefined): Promise<void> {
    if (pairing) await chrome.storage.local.set({ [PAIRING]: { format: FORMAT, ...pairing } });
    else await chrome.storage.local.remove(PAIRING);
    this.pairing = pairing;
    this.update();
  }
}
