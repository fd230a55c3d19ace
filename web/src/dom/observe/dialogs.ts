import { LONGEST_TEXT, type Stop, stopAll, type Tell, type View } from './facts.js';
import { attempt, wrap } from './wrap.js';

/** Watches the native dialogs. What a person types into one is not kept. */
export function watchDialogs(view: View, tell: Tell): Stop {
  const watch = (dialog: string) =>
    wrap(view, dialog, (proceed, [message = '']) => {
      const text = attempt(() => String(message).slice(0, LONGEST_TEXT)) ?? '';
      tell({ kind: 'dialogOpened', dialog, text });
      let result: unknown;
      try {
        result = proceed();
        return result;
      } finally {
        tell({ kind: 'dialogClosed', dialog, text, declined: result === false || result === null });
      }
    });
  return stopAll(['alert', 'confirm', 'prompt'].map(watch));
}
