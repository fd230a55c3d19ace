import { scope } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import { type FoldingOptions, foldingPort } from '../folding.js';
import { type RelayPairing, type RelayStatus, relayClient } from './client.js';
import { MAX_SETTLE_MS } from './protocol.js';
import { pageTabId } from './tab-id.js';

export type { RelayStatus };

export interface RelayOptions extends RelayPairing, Pick<FoldingOptions, 'confirmHighEffect' | 'settleWithinMs'> {}

export interface RelayConnection {
  /** Disconnects for good. Calling it again does nothing. */
  stop(): void;
}

/** How long calls are held back for the next page, once a load has begun. Some loads bring none, such as a download. */
const LEAVING_MS = 2000;

/**
 * Lets an MCP client operate this tab's session through `footfall relay`. It reconnects by itself.
 *
 * @example
 * const { stop } = connectRelay(session, { url: 'ws://127.0.0.1:7423', token });
 */
export function connectRelay(session: Session, options: RelayOptions): RelayConnection {
  const { url, token, onStatus, confirmHighEffect, settleWithinMs }: Partial<RelayOptions> = options ?? {};
  const port = foldingPort(
    session,
    { source: 'agent', confirmHighEffect, settleWithinMs: settleWithinMs && Math.min(settleWithinMs, MAX_SETTLE_MS) },
    'relay',
  );
  const tabId = pageTabId(`footfall:relay-tab:${session.graphId}`);
  const listening = new AbortController();
  let leaving: Promise<void> | undefined;

  const client = relayClient({
    url,
    token,
    port,
    tabId,
    async describe() {
      await leaving;
      return { title: globalThis.document?.title, url: globalThis.location?.href, graph: session.graphId };
    },
    onStatus(status) {
      if (status.state === 'refused') session.warn(`footfall: ${status.message}`);
      onStatus?.(status);
    },
  });
  tabId.take();

  const on = (type: string, listener: () => void) => globalThis.addEventListener?.(type, listener, { signal: listening.signal });
  on('beforeunload', () => {
    leaving = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  });
  // An open socket would keep the page out of the back-forward cache.
  on('pagehide', () => {
    client.pause();
    tabId.leave();
  });
  on('pageshow', () => {
    leaving = undefined;
    tabId.take();
    client.resume();
  });

  return {
    stop: session[scope].own(() => {
      listening.abort();
      tabId.leave();
      client.stop();
    }),
  };
}
