import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
/** Playwright's own switches, which turn off what every user's browser has on. */
const UNLIKE_A_USERS = ['--disable-back-forward-cache', '--disable-popup-blocking'];

/** @param {string} file */
function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Returns the path of the system's Chromium: `$CHROMIUM`, or else the first on `$PATH`.
 * @param {NodeJS.ProcessEnv} [env]
 */
export function findChromium({ CHROMIUM, PATH = '' } = process.env) {
  const onPath = (/** @type {string} */ name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (CHROMIUM ? [CHROMIUM, ...onPath(CHROMIUM)] : NAMES.flatMap(onPath)).find(isProgram);
  if (found) return found;
  throw new Error(
    `The browser tests need Chromium, and ${CHROMIUM ? `CHROMIUM=${CHROMIUM} is not a program` : 'there is none on PATH'}. ` +
      'Install it (on Debian, `apt-get install chromium`), or set CHROMIUM to the path of its executable.',
  );
}

/**
 * Starts a headless Chromium that makes no requests of its own.
 * @param {string[]} [args] Further command-line switches.
 * @param {import('playwright-core').LaunchOptions} [options]
 */
export function launchChromium(args = [], options = {}) {
  return chromium.launch({ ...launchOptions(args), ...options });
}

/**
 * Starts one that keeps its profile, and so its caches, in a folder.
 * @param {string} folder
 */
export const launchWithProfile = (folder) => chromium.launchPersistentContext(folder, launchOptions([]));

/**
 * Starts one with an unpacked extension, in a profile that is thrown away when it closes.
 * @param {string} folder
 * @param {string[]} args
 */
export function launchWithExtension(folder, args = []) {
  return chromium.launchPersistentContext(
    '',
    launchOptions([`--disable-extensions-except=${folder}`, `--load-extension=${folder}`, ...args]),
  );
}

/** @param {string[]} args */
function launchOptions(args) {
  // Chromium refuses to sandbox itself as root.
  return {
    executablePath: findChromium(),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [...OFFLINE, ...args],
    ignoreDefaultArgs: UNLIKE_A_USERS,
  };
}
