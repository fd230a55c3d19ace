import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Makes an environment whose home folder is removed after the test. */
export function freshState(t) {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-relay-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return { env: { HOME: folder }, tokenFile: join(folder, '.local/state/footfall/relay-token') };
}

/** Runs the relay under the official MCP client, by default on a free port, until the test ends. */
export async function startRelay(t, { port = 0, args = [], env, state = freshState(t), name = 'test' } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'relay', '--port', String(port), ...args],
    env: { ...state.env, ...env },
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr.on('data', (text) => {
    log += text;
  });
  async function logged(pattern) {
    while (!pattern.test(log)) await once(transport.stderr, 'data');
    return log;
  }
  const client = new Client({ name, version: '1' });
  t.after(() => client.close());
  await client.connect(transport);
  const url = /ws:\/\/[\d.:]+/.exec(await logged(/\n/))?.[0];

  /** Calls a tool and gives its result, which must be an MCP error only if that is expected. */
  async function call(name, input = {}, expected = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert.equal(isError, expected.isError, content[0].text);
    return JSON.parse(content[0].text);
  }
  const token = env?.FOOTFALL_TOKEN ?? readFileSync(state.tokenFile, 'utf8').trim();
  return { client, pid: transport.pid, call, logged, state, url, token, port: url && new URL(url).port };
}

/** Reads until the value is accepted, and gives it. */
export async function eventually(read, accept = Boolean) {
  let value;
  for (let tries = 0; tries < 1200; tries++) {
    value = await read();
    if (accept(value)) return value;
    await delay(25);
  }
  assert.fail(`still ${JSON.stringify(value)}`);
}
