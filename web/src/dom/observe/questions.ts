// What the hooks, in the page's own world, ask of a driver. They are DOM events, since in the extension the two share nothing else.
// A page can hear and forge them. All that it gains is what it could do anyway: to answer its own dialog, or to name its own input.

import { type Stop, stopAll, type View } from './facts.js';
import { attempt, wrap } from './wrap.js';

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

const FIRST_EFFECTS: Record<string, string> = { none: 'none', copy: 'copy', copyLink: 'copy', link: 'link' };

/** A DataTransfer that a script has made ignores what is written to its effects, which apps read back. */
function keepEffects(event: Event): void {
  const { dataTransfer, detail } = event as DragEvent;
  if (!dataTransfer) return;
  if (!Object.hasOwn(dataTransfer, 'dropEffect')) {
    const effectAllowed = dataTransfer.files.length > 0 ? 'all' : 'uninitialized';
    Object.defineProperties(dataTransfer, {
      dropEffect: { value: 'none', writable: true },
      effectAllowed: { value: effectAllowed, writable: true },
    });
  }
  const first = dataTransfer.files.length > 0 ? 'copy' : (FIRST_EFFECTS[dataTransfer.effectAllowed] ?? 'move');
  if (detail !== Effect.check) Reflect.set(dataTransfer, 'dropEffect', detail === Effect.reset ? first : 'none');
  else if (dataTransfer.dropEffect === 'none') event.preventDefault();
}

/** Makes up for what the browser does only in a person's drag. */
export function assistDrags(view: View): Stop {
  view.addEventListener(TRANSFER, keepEffects);
  return stopAll([
    () => attempt(() => view.removeEventListener(TRANSFER, keepEffects)),
    wrap<Element>(view.Element.prototype, 'setPointerCapture', (proceed, _, element) => {
      const isDriven = element?.isConnected && !element.dispatchEvent(new view.Event(CAPTURE, { cancelable: true, composed: true }));
      return isDriven ? undefined : proceed();
    }),
  ]);
}
