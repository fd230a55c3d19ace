// What the browser does with a link or a form that the app lets through.

import { type Fact, isWeb, LONGEST_TEXT, nextId, parseAddress, placeOf, type Tell } from './facts.js';
import { attempt } from './wrap.js';

export interface Destination {
  url: URL;
  method: string;
  submit: boolean;
  /** The window in which it loads, a new tab, or the name of a download. */
  into: Window | 'tab' | { file: string };
  /** The browser lets a new tab open only just after a person's own gesture. */
  mayOpenTab: boolean;
}

export const isDocument = (url: URL): boolean => isWeb(url) || url.protocol === 'file:';

/** Finds the window that a target names. */
export function windowFor(target: string | null | undefined, document: Document): Window | 'tab' {
  const view = document.defaultView as Window;
  const name = target ?? document.querySelector('base[target]')?.getAttribute('target') ?? '';
  if (/^(_self)?$/i.test(name) || name === view.name) return view;
  if (/^_parent$/i.test(name)) return view.parent;
  if (/^_top$/i.test(name)) return view.top ?? view;
  for (const around of [document, attempt(() => view.top?.document)]) {
    const frame = [...(around?.querySelectorAll<HTMLIFrameElement>('iframe,frame') ?? [])].find((one) => one.name === name);
    if (frame?.contentWindow) return frame.contentWindow;
  }
  return 'tab';
}

const isActive = () => navigator.userActivation?.isActive !== false;

export function destinationOfLink(link: Element, click?: MouseEvent): Destination | undefined {
  const document = link.ownerDocument;
  const href = link.getAttribute('href');
  const url = href === null ? undefined : parseAddress(href, document.baseURI);
  if (!url || !document.defaultView || (link as HTMLElement).isContentEditable) return undefined;
  const common = { url, method: 'GET', submit: false, mayOpenTab: isActive() };
  const file = link.getAttribute('download');
  // The attribute has no effect on a link to another origin.
  const isDownload = file !== null && (url.protocol === 'data:' || url.origin === document.defaultView.origin);
  if (isDownload || click?.altKey) return { ...common, into: { file: file ?? '' } };
  const into = click?.ctrlKey || click?.metaKey || click?.shiftKey ? 'tab' : windowFor(link.getAttribute('target'), document);
  const isFragment = into === document.defaultView && url.href.startsWith(`${document.URL.split('#')[0]}#`);
  return isFragment || !(isDocument(url) || url.protocol === 'blob:') ? undefined : { ...common, into };
}

export function destinationOfForm(form: Element, submitter?: Element | null): Destination | undefined {
  const document = form.ownerDocument;
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = setting('method')?.toUpperCase();
  const url = parseAddress(setting('action') || document.URL, document.baseURI);
  if (!url || !isDocument(url) || method === 'DIALOG' || !form.isConnected || !document.defaultView) return undefined;
  return {
    url,
    method: method === 'POST' ? method : 'GET',
    submit: true,
    into: windowFor(setting('target'), document),
    mayOpenTab: isActive(),
  };
}

export const tabOpened = (url: URL | undefined, declined: boolean): Fact => ({
  kind: 'tabOpened',
  method: 'GET',
  ...(url && isWeb(url) && placeOf(url)),
  declined,
});

/** To the page around it, a frame's load is a request like any other. The answer in a frame of another origin cannot be read. */
function tellFrameLoad(frame: Window, { url, method }: Destination, tell: Tell): void {
  const id = nextId();
  const element = attempt(() => frame.frameElement);
  tell({ kind: 'sent', id, method, via: element && url.origin === origin ? 'script' : 'blind', ...placeOf(url) });
  const loaded = () => {
    const entry = attempt(() => frame.performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming);
    tell({ kind: 'answered', id, status: entry?.responseStatus ?? 0, ...(entry?.redirectCount && placeOf(new URL(entry.name))) });
  };
  element?.addEventListener('load', loaded, { once: true, capture: true });
}

/** Tells what has begun at a destination. `home` is the window whose document is watched. */
export function tellDestination(destination: Destination, home: Window, tell: Tell): void {
  const { url, method, submit, into, mayOpenTab } = destination;
  if (into === home) {
    if (isDocument(url)) tell({ kind: 'loading', method, submit, ...placeOf(url) });
  } else if (into === 'tab') tell({ ...tabOpened(url, !mayOpenTab), method, submit });
  else if (isWindow(into)) tellFrameLoad(into, destination, tell);
  else tell({ kind: 'downloading', ...(isWeb(url) ? placeOf(url) : { path: into.file.slice(0, LONGEST_TEXT) }) });
}

/** Even a window of another origin lets this be read. */
const isWindow = (into: object): into is Window => (into as Window).window === into;
