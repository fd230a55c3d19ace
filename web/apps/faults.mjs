import { setTimeout as delay } from 'node:timers/promises';

const failure = (status, message) => ({
  status,
  headers: { 'content-type': 'text/html' },
  body: `<!doctype html><html><head><title>${status}</title></head><body><h1>${message}</h1></body></html>`,
});

/**
 * What the proxy can do to a write. Each is given `forward`, which passes the write to the app, and `signOut`.
 * It returns the browser's answer, or nothing to cut the connection.
 */
export const FAULTS = {
  async slow({ forward }) {
    await delay(1500);
    return forward();
  },
  'drop-before'() {},
  async 'drop-after'({ forward }) {
    await forward();
  },
  429: () => failure(429, 'Too many requests'),
  500: () => failure(500, 'Internal server error'),
  async 504({ forward }) {
    await forward();
    return failure(504, 'Gateway timeout');
  },
  'signed-out'({ forward, signOut }) {
    signOut();
    return forward();
  },
};
