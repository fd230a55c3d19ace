import { scope } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import { type ServeOptions, serveTools } from '../../api/tools.js';
import { type RelayPairing, type RelayStatus, readPairing, relayClient } from './client.js';
import { pageTabId } from './tab-id.js';

export type { RelayStatus };

export interface RelayOptions extends RelayPairing, Pick<ServeOptions, 'confirmHighEffect' | 'settleWithinMs'> {}

export interface RelayConnection {
  /** Disconnects for good. Calling it again does nothing. */
  stop(): void;
}

/**
 * Lets an MCP client operate this tab's session through `footfall relay`. It reconnects by itself.
 *
 * @example
 * const { stop } = connectRelay(session, { url: 'ws://127.0.0.1:7423', token });
 */
export function connectRelay(session: Session, options: RelayOptions): RelayConnection {
  const { url, token, onStatus, confirmHighEffect, settleWithinMs }: Partial<RelayOptions> = options ?? {};
  const tools = serveTools(session, { confirmHighEffect, settleWithinMs }, 'relay');
  const tabId = pageTabId(`footfall:relay-tab:${session.graphId}:${readPairing({ url, token }).url}`);
  const listening = new AbortController();

  const client = relayClient({
    url,
    token,
    port: tools,
    waitMs: settleWithinMs,
    tabId,
    async describe() {
      const tab = await tools.describe({ title: globalThis.document?.title, url: globalThis.location?.href });
      return { ...tab, graph: session.graphId };
    },
    onStatus(status) {
      if (status.state === 'refused') session.warn(`footfall: ${status.message}`);
      onStatus?.(status);
    },
  });
  tabId.take();

  const on = (type: string, listener: () => void) => globalThis.addEventListener?.(type, listener, { signal: listening.signal });
  // This event comes before a load and not before a close. A browser that lacks it cannot tell the two apart.
  const seesLoads = 'onpageswap' in globalThis;
  let isLoading = false;
  on('pageswap', () => {
    isLoading = true;
  });
  // An open socket would keep the page out of the back-forward cache.
  on('pagehide', () => {
    client.pause(isLoading || !seesLoads);
    tabId.leave();
  });
  on('pageshow', () => {
    isLoading = false;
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
