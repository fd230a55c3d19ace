import { WebSocket } from 'ws';
import { RELAY_GRACE_MS, RELAY_PAIRING_MS } from '../../generated/rules.js';
import { greet } from '../../transport/relay/handshake.js';
import { Close } from '../../transport/relay/protocol.js';
import { Link, MAX_PAYLOAD } from './link.js';
import { RELAY_ORIGIN } from './origins.js';

export interface DialFailure {
  /** What has the port, to follow "it is in use by". */
  holder: string;
  /** The holder may just have exited. */
  isWorthRetrying: boolean;
}

const OTHER_VERSION = 'a relay from a different version of footfall';

/** Pairs with the relay at an address, as another relay. */
export function dial(url: string, token: string): Promise<Link | DialFailure> {
  return new Promise((resolve) => {
    const socket = new WebSocket(url, { origin: RELAY_ORIGIN, maxPayload: MAX_PAYLOAD });
    const { hello, accept } = greet(token, url);
    const fail = (holder: string, isWorthRetrying = false) => {
      clearTimeout(deadline);
      resolve({ holder, isWorthRetrying });
      socket.terminate();
    };
    const deadline = setTimeout(fail, RELAY_PAIRING_MS, 'a program that does not answer');
    socket.once('open', () => socket.send(hello));
    // A relay of the first protocol takes no other relay's origin.
    socket.once('unexpected-response', (_, { statusCode }) =>
      fail(statusCode === 403 ? `${OTHER_VERSION}, or another program` : 'another program'),
    );
    socket.on('error', () => fail('another program', true));
    socket.once('close', (code) => (code === Close.wrongProtocol ? fail(OTHER_VERSION) : fail('another program', true)));
    socket.once('message', (data) => {
      const cipher = accept(String(data));
      if (!cipher) return fail('a relay with another token, or another program');
      clearTimeout(deadline);
      hangUpWhenSilent(socket);
      resolve(new Link(socket, cipher, { sendsParts: true }));
    });
  });
}

/** A relay that is suspended keeps its sockets open, and would leave calls waiting for ever. */
function hangUpWhenSilent(socket: WebSocket) {
  let hasAnswered = true;
  socket.on('pong', () => {
    hasAnswered = true;
  });
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, RELAY_GRACE_MS);
  socket.once('close', () => clearInterval(timer));
}
