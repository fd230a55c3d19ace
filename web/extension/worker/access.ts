// Where the content script runs.

import { SUMMONS } from '../messages.js';
import { patternFor } from '../requests.js';

const SCRIPT = { id: 'content', js: ['content.js'], runAt: 'document_start' as const };

export const isPermitted = (origin: string): Promise<boolean> => chrome.permissions.contains({ origins: [patternFor(origin)] });

export const giveBack = (origin: string): Promise<boolean> => chrome.permissions.remove({ origins: [patternFor(origin)] });

let registering: Promise<unknown> = Promise.resolve();

/** Has the script run in each new document of these sites, and of no other. */
export function registerFor(origins: string[]): Promise<void> {
  const matches = origins.map(patternFor);
  const registered = registering.then(async () => {
    const [script] = await chrome.scripting.getRegisteredContentScripts();
    if (matches.length === 0) await chrome.scripting.unregisterContentScripts();
    else if (!script) await chrome.scripting.registerContentScripts([{ ...SCRIPT, matches }]);
    else if (String(script.matches?.toSorted()) !== String(matches.toSorted())) {
      await chrome.scripting.updateContentScripts([{ ...SCRIPT, matches }]);
    }
  });
  registering = registered.catch(() => {});
  return registered;
}

/** Starts the script in a site's open tabs. A frozen tab would never say that it has, and a discarded one gets it when it loads. */
export async function injectInto(origin: string): Promise<void> {
  for (const { id } of await chrome.tabs.query({ url: patternFor(origin) })) {
    chrome.scripting.executeScript({ target: { tabId: id as number }, files: SCRIPT.js, injectImmediately: true }).catch(() => {});
  }
}

/** Has each content script connect that has let the worker sleep. Most tabs have none. */
export async function summon(): Promise<void> {
  for (const { id } of await chrome.tabs.query({})) chrome.tabs.sendMessage(id as number, SUMMONS, { frameId: 0 }).catch(() => {});
}
