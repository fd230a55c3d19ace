// The side panel: the inspector of the active tab's session, with the extension's own tabs.

import { type InspectorTab, type MountedInspector, mountInspector } from '../../src/ui/inspector/mount.js';
import { TEACH_TAB } from '../../src/ui/inspector/views/tabs.js';
import type { View } from '../requests.js';
import { OWN_ICONS } from './parts.js';
import { RelayView } from './relay.js';
import { SiteView } from './site.js';
import { PANEL_STYLES } from './styles.js';
import { BeforeTeaching } from './teach.js';
import { connect, NO_SOURCE, request, sourceFor, subscribe } from './worker.js';

/** `panel.html?tab=ID` stays with one tab, for a panel that is opened as a page of its own. */
const pinned = Number(new URLSearchParams(location.search).get('tab'));

let inspector: MountedInspector | undefined;
let showing: string | undefined;
let chosen: string | undefined;
let lastLook = 0;

function turnTo(tab: string): void {
  chosen = tab;
  inspector?.update({ tab });
}

function tabsFor(tab: number, view: View): InspectorTab[] {
  const teach = { ...TEACH_TAB, view: () => <BeforeTeaching tab={tab} view={view} turnTo={turnTo} /> };
  return [
    { id: 'site', label: 'Site', icon: OWN_ICONS.site, view: () => <SiteView view={view} turnTo={turnTo} /> },
    ...(view.graph === undefined ? [teach] : []),
    { id: 'relay', label: 'Agent', icon: OWN_ICONS.relay, view: () => <RelayView view={view} /> },
  ];
}

/** Each session gets an inspector of its own, so that nothing of one is shown, or answered, as another's. */
function draw(tab: number, view: View): void {
  const { site, graph } = view;
  const subject = JSON.stringify([tab, site?.origin, graph]);
  const tabs = tabsFor(tab, view);
  if (subject === showing) {
    inspector?.update({ tabs });
    return;
  }
  showing = subject;
  const hadFocus = document.activeElement !== document.body;
  inspector?.stop();
  const source = site && graph !== undefined ? sourceFor({ tab, origin: site.origin }, graph) : NO_SOURCE;
  chosen ??= source === NO_SOURCE || !site?.map ? 'site' : undefined;
  const onTab = (id: string) => {
    chosen = id;
  };
  inspector = mountInspector(document.querySelector('main') as Element, source, { tabs, tab: chosen, onTab, styles: PANEL_STYLES });
  if (hadFocus) inspector.focus();
}

async function look(): Promise<void> {
  const turn = ++lastLook;
  const tab = pinned || (await chrome.tabs.query({ active: true, currentWindow: true }))[0]?.id;
  // A worker that is stopped in mid-answer closes the port too, and that brings another look.
  const view = tab === undefined ? undefined : await request('view', { tab }).catch(console.warn);
  if (tab !== undefined && view && turn === lastLook) draw(tab, view);
}

subscribe(look);
chrome.tabs.onActivated.addListener(look);
chrome.tabs.onUpdated.addListener((_, { status, url }) => void ((status || url) && look()));
connect();
