// Lets the extension see that a page runs footfall itself. Events reach its isolated world, and leave the DOM as it is.

import { listen } from '../events.js';

const QUESTION = 'footfall:running';
const NEWS = 'footfall:running-changed';

/** Marks a document until the function that it returns is called. */
export function markRunning({ defaultView: view }: Document): () => void {
  if (!view) return () => {};
  const stop = listen(view, [QUESTION], (event) => event.preventDefault());
  const announce = () => view.dispatchEvent(new view.Event(NEWS));
  announce();
  return () => {
    stop();
    announce();
  };
}

export const isRunning = (): boolean => !dispatchEvent(new Event(QUESTION, { cancelable: true }));

export const onRunningChange = (changed: () => void): (() => void) => listen(window, [NEWS], changed);
