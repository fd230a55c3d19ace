// Projects outside the checkout that install the package, as its users do.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { examplesIn } from './examples.mjs';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'footfall-installed-')));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** The code blocks of one page of the manual. */
export const examplesOf = (page) => examplesIn(readFileSync(join(root, page), 'utf8'));

export const firstProgram = examplesOf('docs/start-package.md').find(({ language }) => language === 'js');

/** Returns what a program printed. If it fails, the error holds all of its output. */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    assert.fail(`${error.message}\n${error.stdout}`);
  }
}

/** Makes a folder that holds these files, and is removed when the tests end. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, 'project-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Packs web/dist as it stands, since other tests are reading it, and returns the tarball's path. */
export function pack() {
  const folder = folderWith();
  return join(folder, run(root, 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder).trim());
}

/** Makes a project of these files and runs `npm install` there with these arguments. */
export function project(files, ...install) {
  const folder = folderWith({ 'package.json': '{ "private": true, "type": "module" }', ...files });
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', ...install);
  return folder;
}

/** Starts the relay in a project with the manual's configuration, and returns its answer to `list_tabs`. */
export async function tabsOfRelay(t, cwd) {
  const [entry] = /^ *\{ "mcpServers".*/m.exec(readFileSync(join(root, 'docs/relay.md'), 'utf8'));
  const { command, args } = JSON.parse(entry).mcpServers.footfall;
  const env = { FOOTFALL_TOKEN: 'unused', npm_config_offline: 'true' };
  const client = new Client({ name: 'test', version: '1' });
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ command, args: [...args, '--port', '0'], cwd, env, stderr: 'ignore' }));
  const { content } = await client.callTool({ name: 'list_tabs', arguments: {} });
  return JSON.parse(content[0].text).tabs;
}
