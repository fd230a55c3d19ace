// The pairing that all tabs of an origin share. Where storage is blocked, a pairing lasts as long as its page.

export interface Pairing {
  url: string;
  token: string;
}

export const PAIRING_KEY = 'footfall:pairing';

export function storedPairing(): Pairing | undefined {
  try {
    const { url, token } = JSON.parse(localStorage.getItem(PAIRING_KEY) ?? '{}');
    return typeof url === 'string' && typeof token === 'string' ? { url, token } : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a pairing, or erases it. Says whether that could be done. */
export function storePairing(pairing: Pairing | undefined): boolean {
  try {
    if (pairing) localStorage.setItem(PAIRING_KEY, JSON.stringify(pairing));
    else localStorage.removeItem(PAIRING_KEY);
    return true;
  } catch {
    return false;
  }
}
