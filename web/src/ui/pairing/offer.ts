// Keeps the pairing control, the stored pairing and a connection in step. It needs no session, so it can come before the core.

import { listen } from '../../dom/events.js';
import type { RelayConnection, RelayStatus } from '../../transport/relay/index.js';
import { DEFAULT_PORT } from '../../transport/relay/protocol.js';
import { drawControl } from './control.js';
import { PAIRING_KEY, type Pairing, storedPairing, storePairing } from './stored.js';

export interface PairingOptions {
  /** The relay's address that the control proposes. The default is `ws://127.0.0.1:7423`. */
  url?: string | URL | undefined;
  /** Where to put the control. By default it lies over the page, on its left edge. */
  container?: Element | undefined;
}

/** It may throw if the pairing is of no use. */
export type Connect = (options: Pairing & { onStatus(status: RelayStatus): void }) => RelayConnection;

/** Returns the function that removes the control and disconnects. */
export function offerPairing(connect: Connect, options: PairingOptions | undefined): () => void {
  let pairing: Pairing | undefined;
  let connection: RelayConnection | undefined;
  let isShared = true;
  const control = drawControl({
    url: String(options?.url ?? `ws://127.0.0.1:${DEFAULT_PORT}`),
    container: options?.container,
    connect: choose,
    disconnect: () => choose(undefined),
  });
  const show = (status: RelayStatus) => control.show(status, pairing);

  function use(next: Pairing | undefined): void {
    connection?.stop();
    connection = undefined;
    pairing = next;
    if (!next) {
      show({ state: 'stopped' });
      return;
    }
    try {
      connection = connect({ ...next, onStatus: show });
    } catch (error) {
      pairing = undefined;
      show({ state: 'refused', message: (error as Error).message });
    }
  }

  function choose(next: Pairing | undefined): void {
    use(next);
    isShared = storePairing(pairing) || !pairing;
  }

  /** Takes up what the person did in another tab, or while this page was in the back-forward cache. */
  function follow(event: Event): void {
    // An app that clears its storage gives no key.
    const { key } = event as StorageEvent;
    if (!isShared || (key && key !== PAIRING_KEY)) return;
    const stored = storedPairing();
    if (stored?.token !== pairing?.token || stored?.url !== pairing?.url) use(stored);
  }

  // This comes before the connection's own listener, so a page from the cache does not resume a pairing that has ended.
  const stopFollowing = listen(window, ['storage', 'pageshow'], follow);
  use(storedPairing());

  return () => {
    stopFollowing();
    connection?.stop();
    control.remove();
  };
}
