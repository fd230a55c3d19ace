// How the two ends of a connection prove the token to each other without sending it.
//
// The caller sends a random number. The relay answers with its own, and with a proof that depends on the token, both numbers
// and the relay's address. All else is encrypted under keys made in the same way, so the caller's first message is its proof,
// and a program that passes messages between the two can neither read nor change them. Insecure pages have no `crypto.subtle`.

import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { PROTOCOL, parseMessage } from './protocol.js';

/** The most that is parsed from an end that has proved nothing. */
const MAX_GREETING_LENGTH = 16_384;

/** One end's keys. Messages are counted, so none can be dropped, repeated or moved. */
export class Cipher {
  #sent = 0;
  #received = 0;

  constructor(
    private readonly sendKey: Uint8Array,
    private readonly receiveKey: Uint8Array,
  ) {}

  encrypt(text: string): Uint8Array<ArrayBuffer> {
    return chacha20poly1305(this.sendKey, counted(this.#sent++)).encrypt(utf8ToBytes(text)) as Uint8Array<ArrayBuffer>;
  }

  /** Gives an empty string for anything but the other end's next message. */
  decrypt(data: ArrayBuffer | Uint8Array | string): string {
    if (typeof data === 'string') return '';
    try {
      return new TextDecoder().decode(chacha20poly1305(this.receiveKey, counted(this.#received++)).decrypt(new Uint8Array(data)));
    } catch {
      return '';
    }
  }
}

function counted(count: number): Uint8Array {
  const nonce = new Uint8Array(12);
  new DataView(nonce.buffer).setBigUint64(4, BigInt(count));
  return nonce;
}

const newNonce = () => bytesToHex(randomBytes(16));

function derive(token: string, url: string, callerNonce: unknown, relayNonce: unknown) {
  const address = new URL(url).host.replace(/^(.+\.)?localhost/, '127.0.0.1');
  const key = (use: string) =>
    hmac(sha256, utf8ToBytes(token), utf8ToBytes(JSON.stringify([PROTOCOL, use, address, callerNonce, relayNonce])));
  return { proof: bytesToHex(key('proof')), fromCaller: key('caller'), fromRelay: key('relay') };
}

/** Reads one of the two messages that are not encrypted. */
export const parseGreeting = (data: unknown): Record<string, unknown> | undefined =>
  typeof data === 'string' && data.length <= MAX_GREETING_LENGTH ? parseMessage(data) : undefined;

/** The caller's half: what to send first, and what to do with the answer. `accept` gives no cipher unless the relay has the token. */
export function greet(token: string, url: string): { hello: string; accept(answer: unknown): Cipher | undefined } {
  const nonce = newNonce();
  return {
    hello: JSON.stringify({ type: 'hello', protocol: PROTOCOL, nonce }),
    accept(answer) {
      const given = parseGreeting(answer);
      if (typeof given?.nonce !== 'string' || !Array.isArray(given.proofs)) return undefined;
      const { proof, fromCaller, fromRelay } = derive(token, url, nonce, given.nonce);
      return given.proofs.includes(proof) ? new Cipher(fromCaller, fromRelay) : undefined;
    },
  };
}

/** The relay's half: its answer to a hello, and a cipher for each token that it takes. */
export function answerHello(tokens: readonly string[], url: string, callerNonce: string): { answer: string; ciphers: Cipher[] } {
  const nonce = newNonce();
  const derived = tokens.map((token) => derive(token, url, callerNonce, nonce));
  return {
    answer: JSON.stringify({ type: 'proof', nonce, proofs: derived.map(({ proof }) => proof) }),
    ciphers: derived.map(({ fromCaller, fromRelay }) => new Cipher(fromRelay, fromCaller)),
  };
}
