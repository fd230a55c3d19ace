import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Command } from './command.js';

export interface PairingToken {
  value: string;
  /** The tokens with which a tab may pair: `value`, and any that an earlier version stored elsewhere. */
  accepted: string[];
  /** Tells a person where to find it, without giving it away. */
  whereToFind: string;
}

const OWNER_ONLY = 0o600;
const TOKEN_FILE = 'footfall/relay-token';

/** Returns `FOOTFALL_TOKEN`, or else the user's stored token, which is made at first use. */
export function pairingToken(): PairingToken {
  const given = process.env.FOOTFALL_TOKEN?.trim();
  if (given) return { value: given, accepted: [given], whereToFind: "the token in the relay's FOOTFALL_TOKEN" };

  // A client passes on little of the environment, so the place depends on the home folder alone.
  const file = join(homedir(), process.platform === 'win32' ? 'AppData/Local' : '.local/state', TOKEN_FILE);
  const earlier = earlierToken();
  let value: string;
  try {
    if (!existsSync(file)) create(file, earlier || randomBytes(24).toString('hex'));
    chmodSync(file, OWNER_ONLY);
    value = readFileSync(file, 'utf8').trim();
  } catch (cause) {
    throw new Error(`cannot keep the pairing token in ${file} (${(cause as Error).message}). Make it writable, or set FOOTFALL_TOKEN.`);
  }
  if (value === '') throw new Error(`the pairing token in ${file} is empty. Delete the file to get a new one.`);
  return {
    value,
    accepted: [...new Set([value, earlier || value])],
    whereToFind: `the token in ${file}, which \`npx --no footfall token\` prints`,
  };
}

/** Reads the token that an earlier version kept in a folder that the environment names. */
function earlierToken(): string | undefined {
  const folder = process.env.XDG_STATE_HOME || process.env.LOCALAPPDATA;
  const file = folder && join(folder, TOKEN_FILE);
  return file && existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** Links a finished file into place, so that two relays that start together agree. */
function create(file: string, token: string) {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${token}\n`, { mode: OWNER_ONLY });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

export const tokenCommand: Command = {
  summary: 'Print the token that pairs a tab with the relay',
  help: `Usage: footfall token

Prints the relay's pairing token: FOOTFALL_TOKEN if that is set, or else the stored one.`,
  run(args) {
    parseArgs({ args });
    console.log(pairingToken().value);
  },
};
