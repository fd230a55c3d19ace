/** Resolves an address, and throws unless it is on the site. */
export function addressOn(origin: string, href: string, base = origin): URL {
  const to = new URL(href, base);
  if (to.origin !== origin || !/^https?:$/.test(to.protocol)) {
    throw new Error(`footfall: ${href} is not an address of this site, so it was not opened. Pass your own "navigate" to allow it.`);
  }
  return to;
}
