// What the hooks, in the page's own world, ask of a driver. They are DOM events, since in the extension the two share nothing else.
// A page can hear and forge them. All that it gains is what it could do anyway: to answer its own dialog, or to name its own input.

import type { View } from './facts.js';
import { attempt } from './wrap.js';

/** From the hooks, with the kind of dialog as its detail. A driver that has an answer sends it at once, as JSON text. */
export const DIALOG = 'footfall:dialog';
export const DIALOG_ANSWER = 'footfall:dialog-answer';
/** From the hooks: a file input is about to open its chooser. A driver that has files for it cancels the event. */
export const CHOOSER = 'footfall:chooser';
/** From the hooks: an element wants the pointer's events. */
export const CAPTURE = 'footfall:capture';
/** From a driver, with its DataTransfer and one of `Effect` as the detail. */
export const TRANSFER = 'footfall:transfer';

/** `check` is cancelled if the app has set the drop's effect to none. */
export const Effect = { reset: 0, check: 1, clear: 2 } as const;

export interface DialogAnswer {
  accept: boolean;
  reply?: string;
}

export function askAboutDialog(home: View, dialog: string): DialogAnswer | undefined {
  let answer: DialogAnswer | undefined;
  const hear = (event: Event) => {
    answer = attempt(() => JSON.parse((event as CustomEvent).detail));
  };
  home.addEventListener(DIALOG_ANSWER, hear);
  home.dispatchEvent(new home.CustomEvent(DIALOG, { detail: dialog }));
  home.removeEventListener(DIALOG_ANSWER, hear);
  return answer;
}

/** Returns whether a driver has taken the chooser over. An input that is not in the page travels as the event's related target. */
export function askAboutChooser(view: View, input: HTMLInputElement): boolean {
  const event = new view.MouseEvent(CHOOSER, { cancelable: true, composed: true, relatedTarget: input.isConnected ? null : input });
  return !(input.isConnected ? input : view).dispatchEvent(event);
}
