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
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path} ${CAUSES[code] ?? `cannot be read: ${message}`}.`, { cause });
  }
}

/** Keeps what is in a file from driving the terminal. */
export const printable = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, ' ');
