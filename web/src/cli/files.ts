import { readFileSync } from 'node:fs';

const CAUSES: Record<string, string> = { ENOENT: 'was not found', EISDIR: 'is a folder', EACCES: 'may not be read' };

/** Reads a text file, without any byte-order mark. */
export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path} ${CAUSES[code] ?? `cannot be read: ${message}`}.`, { cause });
  }
}

/** Keeps what is in a file from driving the terminal. */
export const printable = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, ' ');
