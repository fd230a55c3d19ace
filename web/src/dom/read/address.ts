import { listen, type Territory } from './territory.js';
import { isElement, onPath } from './tree.js';

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A stray percent sign stands for itself.
  }
}

function takeApart(path: string, search = ''): object {
  return { segments: path.split('/').filter(Boolean).map(decode), query: [...new URLSearchParams(search)] };
}

export function readAddress({ origin, pathname, search, hash }: Location | URL): object {
  const [, path, query] = /^#?(\/[^?]*)?(\?.*)?$/.exec(hash) ?? [];
  const isRoute = path !== undefined || hash.length <= 1;
  return {
    origin,
    href: pathname + search + hash,
    pathname,
    path: takeApart(pathname, search),
    fragment: isRoute && takeApart(path ?? '', query),
  };
}

const inThisTab = (target: string | null | undefined, document: Document) =>
  /^(|_self|_top|_parent)$/i.test(target ?? document.querySelector('base[target]')?.getAttribute('target') ?? '');

/** Whether an event's default action is to load another document in the tab. */
function loadsDocument(event: Event, document: Document): boolean {
  const [target] = event.composedPath();
  if (!isElement(target) || target.ownerDocument !== document) return false;
  if (event.type === 'submit') {
    const { submitter } = event as SubmitEvent;
    const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? target.getAttribute(name);
    return (
      setting('method')?.toLowerCase() !== 'dialog' && inThisTab(setting('target'), document) && isElsewhere(setting('action'), document)
    );
  }
  const link = onPath(event, (at) => (at.localName === 'a' || at.localName === 'area') && at.hasAttribute('href'));
  const { ctrlKey, metaKey, shiftKey, altKey } = event as MouseEvent;
  if (!link || link.hasAttribute('download') || ctrlKey || metaKey || shiftKey || altKey) return false;
  return inThisTab(link.getAttribute('target'), document) && isElsewhere(link.getAttribute('href'), document, true);
}

function isElsewhere(address: string | null, { baseURI, URL: here }: Document, mayBeFragment = false): boolean {
  const to = URL.canParse(address ?? '', baseURI) ? new URL(address ?? '', baseURI).href : '';
  return /^(https?|file):/.test(to) && !(mayBeFragment && to.startsWith(`${here.split('#')[0]}#`));
}

/** Knows that a document is about to be replaced before the browser says so, which is only after the click has returned. */
export class Departures {
  #count = 0;
  #current: { number: number; cause?: Event } | undefined;

  /** A number for the departure that has begun, or 0. */
  get current(): number {
    const { number = 0, cause } = this.#current ?? {};
    // An event that is still on its way may yet be cancelled.
    return cause && (cause.defaultPrevented || cause.eventPhase !== 0) ? 0 : number;
  }

  watch(territory: Territory, document: Document): void {
    const begin = (cause?: Event) => {
      this.#current = { number: ++this.#count, ...(cause && { cause }) };
    };
    territory.listen(['click', 'submit'], (event) => loadsDocument(event, document) && begin(event));
    territory.visit((tree) => {
      const view = tree === document ? document.defaultView : null;
      const navigation = (view as { navigation?: EventTarget } | null)?.navigation;
      const stay = () => {
        this.#current = undefined;
      };
      const stops = [
        view && listen(view, ['pageshow'], stay),
        navigation &&
          listen(navigation, ['currententrychange'], (event) => (event as Event & { navigationType: unknown }).navigationType && stay()),
        navigation &&
          listen(navigation, ['navigate'], (event) => {
            const { destination, downloadRequest } = event as Event & {
              destination: { sameDocument: boolean; url: string };
              downloadRequest: unknown;
            };
            if (!destination.sameDocument && downloadRequest === null && /^(https?|file):/.test(destination.url)) begin(event);
          }),
      ];
      return () => {
        for (const stop of stops) stop?.();
      };
    });
  }
}
