// What a browser allows only just after a person's own gesture.

import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import type { Tell, View } from './facts.js';
import { askAboutChooser } from './hook-events.js';
import { wrap } from './wrap.js';

/** The methods that give a promise, by the class that has them. "" is the window. */
const GUARDED_METHODS: Record<string, string[]> = {
  '': ['showOpenFilePicker', 'showSaveFilePicker', 'showDirectoryPicker'],
  Element: ['requestFullscreen', 'requestPointerLock'],
  HTMLVideoElement: ['requestPictureInPicture'],
  Navigator: ['share'],
  Clipboard: ['read', 'readText', 'write', 'writeText'],
  MediaDevices: ['getDisplayMedia'],
  PaymentRequest: ['show'],
  EyeDropper: ['open'],
  Bluetooth: ['requestDevice'],
  HID: ['requestDevice'],
  USB: ['requestDevice'],
  Serial: ['requestPort'],
};

const isFileInput = (target: unknown): target is HTMLInputElement =>
  (target as Element | undefined)?.localName === 'input' && (target as HTMLInputElement).type === 'file';

/** Tells of each call that the browser turns down for want of user activation. A driver gets the first say on a file chooser. */
export function watchActivation(view: View, tell: Tell): Stop {
  const isInactive = () => view.navigator.userActivation?.isActive === false;
  const denied = (text: string) => tell({ kind: 'denied', text });

  const watchPromise = (owner: string, name: string) =>
    wrap(owner ? Reflect.get(view, owner)?.prototype : view, name, (proceed) => {
      const wasInactive = isInactive();
      const result = proceed();
      if (!wasInactive || !(result instanceof view.Promise)) return result;
      return result.catch((error) => {
        denied(name);
        throw error;
      });
    });

  function choosing(event: Event): void {
    const [input] = event.composedPath();
    if (!isFileInput(input) || (event.isTrusted && !isInactive())) return;
    if (askAboutChooser(view, input)) event.preventDefault();
    else if (isInactive()) denied('file chooser');
  }

  /** The click of an input that is not in the page does not reach the window. */
  function clickDetached(proceed: () => unknown, _: unknown[], input: HTMLInputElement): unknown {
    if (!isFileInput(input) || input.isConnected) return proceed();
    input.addEventListener('click', choosing);
    try {
      return proceed();
    } finally {
      input.removeEventListener('click', choosing);
    }
  }

  const inputs = view.HTMLInputElement.prototype;
  view.addEventListener('click', choosing, true);
  return stopAll([
    () => view.removeEventListener('click', choosing, true),
    wrap(inputs, 'click', clickDetached),
    wrap(inputs, 'dispatchEvent', clickDetached),
    wrap<HTMLInputElement>(inputs, 'showPicker', (proceed, _, input) => {
      if (!isFileInput(input)) return proceed();
      if (askAboutChooser(view, input)) return undefined;
      if (isInactive()) denied('file chooser');
      return proceed();
    }),
    wrap(view.Document.prototype, 'execCommand', (proceed, [command]) => {
      const done = proceed();
      if (!done && (command === 'copy' || command === 'cut') && isInactive()) denied(command);
      return done;
    }),
    ...Object.entries(GUARDED_METHODS).flatMap(([owner, names]) => names.map((name) => watchPromise(owner, name))),
  ]);
}
