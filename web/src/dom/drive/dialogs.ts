import type { Stop } from '../events.js';
import { listen, stopAll } from '../events.js';
import { DIALOG, DIALOG_ANSWER, type DialogAnswer } from '../observe/hook-events.js';
import type { Touch } from '../read/protocol.js';
import { OWN_UI, onPath } from '../read/tree.js';

/** Answers the page's native dialogs as a binding says, until it is stopped or a person uses the page. */
export function answerDialogs(view: Window, { dialog, reply }: Touch): Stop {
  const stop = stopAll([
    listen(view, [DIALOG], (event) => {
      const isPrompt = (event as CustomEvent).detail === 'prompt';
      const answer: DialogAnswer = { accept: dialog === 'accept', ...(isPrompt && reply !== undefined && { reply }) };
      view.dispatchEvent(new CustomEvent(DIALOG_ANSWER, { detail: JSON.stringify(answer) }));
    }),
    listen(view, ['pointerdown', 'keydown'], (event) => {
      if (event.isTrusted && !onPath(event, (at) => at.hasAttribute(OWN_UI))) stop();
    }),
  ]);
  return stop;
}
