import { scopeOf } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import { connectRelay } from '../../transport/relay/index.js';
import { offerPairing, type PairingOptions } from './offer.js';
import { storePairing } from './stored.js';

export type { PairingOptions };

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

  const stop = core.own(offerPairing((pairing) => connectRelay(session, pairing), options));
  return {
    stop(how) {
      stop();
      if (how?.forget) storePairing(undefined);
    },
  };
}
