// Tells the approval cards, which make the page inert, when a driver is at work on it.

/** `'approved'` is for a fire that a person has said yes to. */
export type Claim = 'driving' | 'approved';

const claims = new Map<object, Claim>();
const listeners = new Set<() => void>();

export function setClaim(driver: object, claim: Claim | undefined): void {
  if (claim) claims.set(driver, claim);
  else claims.delete(driver);
  for (const listener of [...listeners]) listener();
}

export function strongestClaim(): Claim | undefined {
  const all = [...claims.values()];
  return all.includes('approved') ? 'approved' : all[0];
}

export function onClaims(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
