import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import type { View } from './facts.js';
import { attempt } from './wrap.js';

/** Calls `visit` for a window, and for each same-origin frame under it whenever that has loaded. */
export function eachWindow(view: View, visit: (view: View) => Stop): Stop {
  const { document } = view;
  const frames = new Map<HTMLIFrameElement, Stop>();
  function meet(frame: HTMLIFrameElement): void {
    for (const [known, stop] of frames) {
      if (known !== frame && known.isConnected) continue;
      attempt(stop);
      frames.delete(known);
    }
    const inner = frame.contentDocument?.defaultView;
    if (inner) frames.set(frame, eachWindow(inner, visit));
  }
  const loaded = ({ target }: Event) => (target as Element).matches?.('iframe,frame') && meet(target as HTMLIFrameElement);
  const stop = visit(view);
  document.addEventListener('load', loaded, true);
  for (const frame of document.querySelectorAll<HTMLIFrameElement>('iframe,frame')) meet(frame);
  return stopAll([
    stop,
    () => document.removeEventListener('load', loaded, true),
    () => {
      for (const stopFrame of frames.values()) attempt(stopFrame);
    },
  ]);
}
