// Stands before the SDK's transport, which closes at an oversized message and does not answer a malformed one.

import { Transform } from 'node:stream';
import { deserializeMessage, INVALID_REQUEST, type JSONRPCMessage, PARSE_ERROR } from '@modelcontextprotocol/server';
import { RELAY_MOST_BYTES, RELAY_MOST_DEPTH, RELAY_MOST_ITEMS } from '../../generated/rules.js';
import { JsonShape } from './json-shape.js';

const NEWLINE = 0x0a;
const TOO_LARGE = `it is over the limit of ${RELAY_MOST_BYTES} bytes`;

function overLimit({ bytes, depth, items }: JsonShape): string | undefined {
  if (bytes > RELAY_MOST_BYTES) return TOO_LARGE;
  if (depth > RELAY_MOST_DEPTH) return `it is nested more than ${RELAY_MOST_DEPTH} deep`;
  if (items > RELAY_MOST_ITEMS) return `it holds more than ${RELAY_MOST_ITEMS} values`;
  return undefined;
}

/** Passes on the lines that are JSON-RPC messages within the limits, and gives `reply` an error for each other one. */
export function checkedLines(reply: (error: JSONRPCMessage) => void): Transform {
  let shape = new JsonShape();
  let parts: Buffer[] = [];

  function refuse(code: number, cause: string): undefined {
    const { id } = shape;
    const message = `The relay refused this message, and did nothing: ${cause}.`;
    reply({ jsonrpc: '2.0', ...(id !== undefined && { id }), error: { code, message } });
  }

  function check(): string | undefined {
    const excess = overLimit(shape);
    if (excess) return refuse(INVALID_REQUEST, `${excess}. Send less`);
    const line = Buffer.concat(parts).toString();
    if (line.trim() === '') return undefined;
    try {
      // It can grow when it is written out again for a tab.
      const text = JSON.stringify(deserializeMessage(line));
      return Buffer.byteLength(text) > RELAY_MOST_BYTES ? refuse(INVALID_REQUEST, `${TOO_LARGE}. Send less`) : text;
    } catch (error) {
      return error instanceof SyntaxError ? refuse(PARSE_ERROR, 'it is not JSON') : refuse(INVALID_REQUEST, 'it is not JSON-RPC 2.0');
    }
  }

  function add(part: Buffer) {
    if (overLimit(shape.add(part))) parts = [];
    else parts.push(part);
  }

  return new Transform({
    transform(chunk: Buffer, _, done) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        add(chunk.subarray(start, end));
        const line = check();
        if (line) this.push(`${line}\n`);
        shape = new JsonShape();
        parts = [];
        start = end + 1;
      }
      add(chunk.subarray(start));
      done();
    },
  });
}
