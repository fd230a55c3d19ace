import { Page } from '../dom/page.js';
import { markRunning } from '../dom/read/presence.js';
import { documentOf } from '../dom/read/tree.js';
import type { EarlyGestures } from '../dom/sense/early.js';
import type { ChannelOpener } from './link.js';

/** The channel to a page in the session's own realm. While it has members, the extension can see that footfall runs there. */
export function directChannel(early?: EarlyGestures): ChannelOpener {
  return (emit) => {
    const page = new Page({ emit, late: false, early });
    const marks = new Map<number, () => void>();
    return {
      late: false,
      send(command) {
        page.handle(command);
        if (command.type === 'join') marks.set(command.member, markRunning(documentOf(command.nearby?.root ?? document)));
        if (command.type !== 'leave') return;
        marks.get(command.member)?.();
        marks.delete(command.member);
      },
    };
  };
}
