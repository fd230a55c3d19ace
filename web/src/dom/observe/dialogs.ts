import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import { LONGEST_TEXT, type Tell, type View } from './facts.js';
import { askAboutDialog, type DialogAnswer } from './hook-events.js';
import { attempt, wrap } from './wrap.js';

function resultOf(dialog: string, { accept, reply }: DialogAnswer, suggested: unknown): unknown {
  if (dialog === 'alert') return undefined;
  if (dialog === 'confirm') return accept === true;
  return accept ? String(reply ?? suggested) : null;
}

/** Watches the native dialogs. One that a driver answers is never shown. What is typed into one is not kept. */
export function watchDialogs(view: View, home: View, tell: Tell): Stop {
  const watch = (dialog: string) =>
    wrap(view, dialog, (proceed, [message = '', suggested = '']) => {
      const text = attempt(() => String(message).slice(0, LONGEST_TEXT)) ?? '';
      const answer = askAboutDialog(home, dialog);
      tell({ kind: 'dialogOpened', dialog, text, ...(answer && { unshown: true }) });
      let result: unknown;
      try {
        result = answer ? resultOf(dialog, answer, suggested) : proceed();
        return result;
      } finally {
        tell({ kind: 'dialogClosed', dialog, text, declined: result === false || result === null });
      }
    });
  return stopAll(['alert', 'confirm', 'prompt'].map(watch));
}
