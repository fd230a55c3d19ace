import { scopeOf } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import { listen } from '../../dom/events.js';
import { connectRelay, type RelayConnection, type RelayStatus } from '../../transport/relay/index.js';
import { DEFAULT_PORT } from '../../transport/relay/protocol.js';
import { drawControl } from './control.js';
import { PAIRING_KEY, type Pairing, storedPairing, storePairing } from './stored.js';

export interface PairingOptions {
  /** The relay's address that the control proposes. The default is `ws://127.0.0.1:7423`. */
  url?: string | URL | undefined;
  /** Where to put the control. By default it lies over the page, on its left edge. */
  container?: Element | undefined;
}

export interface PairingControl {
  /** Removes the control and disconnects this page. `forget` also ends the pairing, in every tab. */
  stop(options?: { forget?: boolean | undefined }): void;
}

/**
 * Shows a control with which a person pairs this site with their relay. The pairing holds for every tab and visit, until they disconnect.
 *
 * @example
 * const { stop } = showPairing(session);
 */
export function showPairing(session: Session, options?: PairingOptions): PairingControl {
  const core = scopeOf(session, 'showPairing');
  if (typeof document === 'undefined') throw new TypeError('footfall: showPairing needs a page. Elsewhere, use connectRelay.');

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
      connection = connectRelay(session, { ...next, onStatus: show });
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

  const stop = core.own(() => {
    stopFollowing();
    connection?.stop();
    control.remove();
  });
  return {
    stop(how) {
      stop();
      if (how?.forget) storePairing(undefined);
    },
  };
}
