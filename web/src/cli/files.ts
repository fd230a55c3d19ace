import { readFileSync } from 'node:fs';

const CAUSES: Record<string, string> = {
  ENOENT: 'was not found',
  EISDIR: 'is a folder',
  EACCES: 'may not be read',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not valid UTF-8. Save it with that encoding',
};

/** Reads a text file, without any byte-order mark. */
export function readText(path: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    // Without its byte-order mark, UTF-16 can pass for UTF-8.
    if (text.includes('\0')) throw new Error('it has zero bytes, as UTF-16 does. Save it as UTF-8');
    return text;
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path} ${CAUSES[code] ?? `cannot be read: ${message}`}.`, { cause });
  }
}

/** Keeps what is in a file from driving the terminal. */
export const printable = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, ' ');
