// Reads the files that a client gives by path, from the folders of --files and nowhere else.

import { constants, realpathSync, statSync } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { UPLOAD_MOST_BYTES } from '../../generated/rules.js';

type Args = Record<string, unknown>;

/** Its message is for the client. */
export class PathRefused extends Error {}

/** Checks a value of --files, and resolves its links. */
export function readFolder(given: string): string {
  if (given === '' || !statSync(given, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`--files must be a folder, and "${given}" is not.`);
  return realpathSync.native(given);
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** One answer serves for what is missing and what is outside, so that it tells nothing of the rest of the disk. */
async function locate(path: string, folders: string[]): Promise<string> {
  for (const folder of folders) {
    const real = await realpath(resolve(folder, path)).catch(() => undefined);
    if (real && folders.some((one) => isInside(real, one))) return real;
  }
  throw new PathRefused(`${JSON.stringify(path.slice(0, 200))} is no file inside ${folders.join(' or ')}.`);
}

async function read(path: string, room: number): Promise<Buffer> {
  // These flags keep a pipe from blocking, and a link that has just taken the file's place from being followed.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => undefined);
  if (!file) throw new PathRefused(`${path} cannot be read.`);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new PathRefused(`${path} is not a plain file.`);
    if (stats.size > room) throw new PathRefused(`The files are over the limit of ${UPLOAD_MOST_BYTES / 2 ** 20} MB in all.`);
    return await file.readFile();
  } finally {
    await file.close();
  }
}

/** A client may give an input, or the steps, as JSON text. */
function parsed(given: unknown): unknown {
  try {
    return typeof given === 'string' ? JSON.parse(given) : given;
  } catch {
    return undefined;
  }
}

/** Follows keys into the arguments, and gives what is there. What it passes through is left parsed. */
function follow(args: Args, keys: unknown): Args {
  let at = args;
  for (const key of Array.isArray(keys) ? keys : []) {
    const next = Object.hasOwn(at, key) ? parsed(at[key]) : undefined;
    if (typeof next !== 'object' || next === null) return {};
    at[key] = next;
    at = next as Args;
  }
  return at;
}

/**
 * Returns a call's arguments with the content of each file in the place of its path. The tab says which `places` hold files,
 * but only the client's own arguments name what is read.
 */
export async function withFiles(given: Args, places: unknown, folders: string[]): Promise<Args> {
  if (folders.length === 0)
    throw new PathRefused('This relay was started without --files, so it reads no path. Give {name, text | base64}.');
  const args = structuredClone(given);
  let room = UPLOAD_MOST_BYTES;
  for (const keys of Array.isArray(places) ? places : []) {
    const file = follow(args, keys);
    if (typeof file.path !== 'string') continue;
    const bytes = await read(await locate(file.path, folders), room);
    room -= bytes.length;
    file.name ??= basename(file.path);
    file.base64 = bytes.toString('base64');
    delete file.path;
  }
  return args;
}
