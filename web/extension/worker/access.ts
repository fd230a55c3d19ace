// Where the content scripts run.

import { SUMMONS } from '../messages.js';
import { patternFor } from '../requests.js';

const SCRIPTS = [
  { id: 'content', js: ['content.js'], runAt: 'document_start' as const, world: 'ISOLATED' as const },
  { id: 'hooks', js: ['hooks.js'], runAt: 'document_start' as const, world: 'MAIN' as const },
];

export const isPermitted = (origin: string): Promise<boolean> => chrome.permissions.contains({ origins: [patternFor(origin)] });

export const giveBack = (origin: string): Promise<boolean> => chrome.permissions.remove({ origins: [patternFor(origin)] });

let registering: Promise<unknown> = Promise.resolve();

/** Has the scripts run in each new document of these sites, and of no other. */
export function registerFor(origins: string[]): Promise<void> {
  const matches = origins.map(patternFor);
  const registered = registering.then(async () => {
    const known = await chrome.scripting.getRegisteredContentScripts();
    const wanted = matches.length === 0 ? [] : SCRIPTS.map((script) => ({ ...script, matches }));
    if (known.length !== wanted.length) {
      await chrome.scripting.unregisterContentScripts();
      if (wanted.length > 0) await chrome.scripting.registerContentScripts(wanted);
    } else if (known.some((script) => String(script.matches?.toSorted()) !== String(matches.toSorted()))) {
      await chrome.scripting.updateContentScripts(wanted);
    }
  });
  registering = registered.catch(() => {});
  return registered;
}

/** Starts the scripts in a site's open tabs. A frozen tab would never say that it has, and a discarded one gets it when it loads. */
export async function injectInto(origin: string): Promise<void> {
  for (const { id } of await chrome.tabs.query({ url: patternFor(origin) })) {
    for (const { js, world } of SCRIPTS) {
      chrome.scripting.executeScript({ target: { tabId: id as number }, files: js, world, injectImmediately: true }).catch(() => {});
    }
  }
}

/** Has each content script connect that has let the worker sleep. Most tabs have none. */
export async function summon(): Promise<void> {
  for (const { id } of await chrome.tabs.query({})) chrome.tabs.sendMessage(id as number, SUMMONS, { frameId: 0 }).catch(() => {});
}
