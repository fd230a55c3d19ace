// Through the relay an id reads `<tab>:<id>`, since each tab counts its own.

import { RELAY_DATA_KEYS, RELAY_ID_KEYS } from '../../generated/rules.js';
import { isTabId } from './tabs.js';

const ID_KEYS = new Set<string>(RELAY_ID_KEYS);
const DATA_KEYS = new Set<string>(RELAY_DATA_KEYS);

function tabOf(id: string): string | undefined {
  const [tab, rest] = id.split(':', 2);
  return rest !== undefined && isTabId(tab) ? tab : undefined;
}

function mapIds(value: unknown, change: (id: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapIds(item, change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      if (ID_KEYS.has(key) && typeof item === 'string') return [key, change(item)];
      return [key, DATA_KEYS.has(key) ? item : mapIds(item, change)];
    }),
  );
}

/** Puts the tab's name before each id in its answer. */
export const withTab = <Result>(result: Result, tab: string): Result => mapIds(result, (id) => (tabOf(id) ? id : `${tab}:${id}`)) as Result;

/** Takes the tabs' names off the ids in a call's arguments. */
export function withoutTabs(given: object): { args: unknown; tabs: string[] } {
  const tabs = new Set<string>();
  const args = mapIds(given, (id) => {
    const tab = tabOf(id);
    if (tab) tabs.add(tab);
    return tab ? id.slice(tab.length + 1) : id;
  });
  return { args, tabs: [...tabs] };
}
