// The service worker. It decides whom to believe by what the browser says of a sender, and never by what a message says.

import { type FromPage, PAGE_PORT, type ToPage } from '../messages.js';
import { messageOf, PANEL_PORT, type Place, type Reply, type Requests } from '../requests.js';
import { Extension } from './extension.js';
import { requestsTo } from './serve.js';
import type { Tab } from './tab.js';

type Sender = chrome.runtime.MessageSender | undefined;

/** A busy session redraws the panel no more often than this. */
const QUIET_MS = 50;

const panels = new Set<chrome.runtime.Port>();
let due = false;

function tellPanels(): void {
  if (due || panels.size === 0) return;
  due = true;
  setTimeout(() => {
    due = false;
    for (const panel of panels) panel.postMessage('changed');
  }, QUIET_MS);
}

const extension = new Extension(tellPanels);
const requests = requestsTo(extension);
/** Listeners have to be added at once, so each waits for this. They go on in the order in which they came. */
const loaded = extension.load();

const isOwnPage = (sender: Sender) => sender?.id === chrome.runtime.id && sender.origin === location.origin;

function placeOf(sender: Sender): Place | undefined {
  const { id, tab, frameId, origin } = sender ?? {};
  return id === chrome.runtime.id && tab?.id !== undefined && frameId === 0 && origin ? { tab: tab.id, origin } : undefined;
}

function servePage(port: chrome.runtime.Port): void {
  const place = placeOf(port.sender);
  let tab: Tab | undefined;
  loaded.then(() => {
    tab = place && extension.tab(place);
    if (tab) tab.connect(port);
    else port.postMessage({ type: 'off' } satisfies ToPage);
  });
  port.onMessage.addListener((message: FromPage) => loaded.then(() => tab?.receive(port, message)));
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // It says that the page went into the back-forward cache.
    loaded.then(() => tab?.disconnect(port));
  });
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === PAGE_PORT) servePage(port);
  else if (port.name === PANEL_PORT && isOwnPage(port.sender)) {
    panels.add(port);
    port.onDisconnect.addListener(() => {
      panels.delete(port);
      loaded.then(() => extension.clearOutlines());
    });
  } else port.disconnect();
});

chrome.runtime.onMessage.addListener((message: { name: keyof Requests; request: never }, sender, reply: (reply: Reply) => void) => {
  if (!isOwnPage(sender) || !Object.hasOwn(requests, message?.name)) return false;
  loaded
    .then((): Promise<unknown> => requests[message.name](message.request))
    .then(
      (value) => reply({ value }),
      (thrown) => reply({ error: messageOf(thrown) }),
    )
    .finally(() => ['view', 'ask', 'outline'].includes(message.name) || tellPanels());
  return true;
});

// The click also tells the extension this one tab's address, which the panel then offers to switch on.
chrome.action.onClicked.addListener(({ windowId }) => chrome.sidePanel.open({ windowId }).then(tellPanels));
chrome.tabs.onRemoved.addListener((id) => loaded.then(() => extension.tabClosed(id)));
chrome.permissions.onRemoved.addListener(() => loaded.then(() => extension.followPermissions()).then(tellPanels));
chrome.runtime.onInstalled.addListener(() => loaded.then(() => extension.reinject()));
