import { isLoopback } from '../../transport/relay/protocol.js';

const EXTENSION = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

/** What a relay gives as its origin. No browser sends it, so a page that has the token still cannot call other tabs. */
export const RELAY_ORIGIN = 'footfall-relay';

const webAddress = (text: string) => (/^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined);

/** Gives an `--allow-origin` value as a browser would send it. */
export function readOrigin(text: string): string {
  if (EXTENSION.test(text)) return text;
  const address = webAddress(text);
  if (address && address.href === `${address.origin}/` && !text.includes('*')) return address.origin;
  throw new Error(`--allow-origin takes one origin, with no path or wildcard, such as https://app.example.com. "${text}" is not one.`);
}

/** Takes the `Origin` header, which every browser sends. */
export function isAllowed(origin: string, given: readonly string[]): boolean {
  return given.includes(origin) || EXTENSION.test(origin) || isLoopback(webAddress(origin)?.hostname ?? '');
}
