// All that has to run in the page's own world. The extension runs it there as a script of its own.

import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import { historyEntry } from '../navigation.js';
import { watchActivation } from './activation.js';
import { watchDialogs } from './dialogs.js';
import { assistDrags } from './drag-hooks.js';
import { parseAddress, placeOf, type Tell, type View } from './facts.js';
import { eachWindow } from './frames.js';
import { watchRequests } from './requests.js';
import { destinationOfForm, destinationOfLink, tabOpened, tellDestination, windowFor } from './targets.js';
import { attempt, wrap } from './wrap.js';

/** Watches the calls that open something with no event that reaches the window. */
function watchOpenings(view: View, home: View, tell: Tell): Stop {
  function clickDetached(proceed: () => unknown, link: HTMLAnchorElement): unknown {
    if (!(link instanceof view.HTMLAnchorElement) || link.isConnected) return proceed();
    let click: MouseEvent | undefined;
    const clicked = (event: Event) => {
      click = event as MouseEvent;
    };
    const mayOpenTab = navigator.userActivation?.isActive !== false;
    link.addEventListener('click', clicked, true);
    try {
      return proceed();
    } finally {
      link.removeEventListener('click', clicked, true);
      const destination = click && !click.defaultPrevented ? destinationOfLink(link, click) : undefined;
      if (destination) tellDestination({ ...destination, mayOpenTab }, home, tell);
    }
  }

  return stopAll([
    wrap<HTMLAnchorElement>(view.HTMLAnchorElement.prototype, 'click', (proceed, _, link) => clickDetached(proceed, link)),
    wrap<HTMLAnchorElement>(view.HTMLAnchorElement.prototype, 'dispatchEvent', (proceed, _, link) => clickDetached(proceed, link)),
    wrap<HTMLFormElement>(view.HTMLFormElement.prototype, 'submit', (proceed, _, form) => {
      const destination = attempt(() => destinationOfForm(form));
      const result = proceed();
      if (destination) tellDestination(destination, home, tell);
      return result;
    }),
    wrap(view, 'open', (proceed, [address = '', target, features = '']) => {
      const wasActive = navigator.userActivation?.isActive !== false;
      const opened = proceed();
      attempt(() => {
        if (windowFor(String(target || '_blank'), view.document) !== 'tab') return;
        // With no opener the call gives null, whether or not it was blocked.
        const declined = /noopener|noreferrer/i.test(String(features)) ? !wasActive : !opened;
        tell(tabOpened(address ? parseAddress(address, view.document.baseURI) : undefined, declined));
      });
      return opened;
    }),
  ]);
}

/** The browser announces a move through history only once it has asked another process, so one to another document is foreseen. */
function watchHistory(view: View, tell: Tell): Stop {
  const move = (name: string, steps?: number) =>
    wrap(view.History.prototype, name, (proceed, [delta]) => {
      const result = proceed();
      attempt(() => {
        const entry = historyEntry(view, steps ?? Number(delta));
        if (entry?.url && !entry.sameDocument) tell({ kind: 'loading', method: 'GET', revisit: true, ...placeOf(new URL(entry.url)) });
      });
      return result;
    });
  return stopAll([move('back', -1), move('forward', 1), move('go')]);
}

/** Hooks a window and its same-origin frames. */
export function hookWindow(home: View, tell: Tell): Stop {
  let stopped = false;
  const tellUnlessStopped: Tell = (fact) => stopped || tell(fact);
  return stopAll([
    () => {
      stopped = true;
    },
    watchHistory(home, tellUnlessStopped),
    eachWindow(home, (view) =>
      stopAll([
        watchRequests(view, tellUnlessStopped),
        watchDialogs(view, home, tellUnlessStopped),
        watchActivation(view, tellUnlessStopped),
        assistDrags(view),
        watchOpenings(view, home, tellUnlessStopped),
      ]),
    ),
  ]);
}
