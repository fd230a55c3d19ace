import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import type { View } from './facts.js';
import { CAPTURE, Effect, TRANSFER } from './hook-events.js';
import { attempt, wrap } from './wrap.js';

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
