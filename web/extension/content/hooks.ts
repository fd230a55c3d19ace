// Runs in the page's own world, where alone its requests and dialogs can be seen. It knows nothing, and does nothing until asked.

import type { Stop } from '../../src/dom/events.js';
import { hookWindow } from '../../src/dom/observe/hooks.js';
import { FACT, IDLE, REST, WATCH } from '../hooks-protocol.js';

const { CustomEvent } = window;
const { stringify } = JSON;
const dispatch = dispatchEvent.bind(window);
let stop: Stop | undefined;

// The script can be both registered for a tab and injected into it. The first copy keeps the orders from the others.
addEventListener(WATCH, (event) => {
  event.stopImmediatePropagation();
  stop ??= hookWindow(window, (fact) => dispatch(new CustomEvent(FACT, { detail: stringify(fact) })));
});
addEventListener(REST, (event) => {
  event.stopImmediatePropagation();
  stop?.();
  stop = undefined;
  // After an update of the extension, the script that has stopped may have a successor.
  dispatch(new CustomEvent(IDLE));
});
dispatch(new CustomEvent(IDLE));
