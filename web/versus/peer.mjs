import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { scratchFolder } from '../apps/cache.mjs';

const CLI = fileURLToPath(new URL('node_modules/@playwright/mcp/cli.js', import.meta.url));

/** Runs Playwright MCP under the official MCP client, for the Chromium that has this debugging port. */
export async function startPeer(port) {
  const folder = scratchFolder();
  // Its answers would otherwise repeat each call as code, which no task needs.
  const args = [CLI, '--cdp-endpoint', `http://127.0.0.1:${port}`, '--codegen', 'none'];
  const client = new Client({ name: 'footfall-versus', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder }));
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  return {
    client,
    call,
    /** It is attached only for its own runs, so that it does not slow footfall's. */
    attach: () => call('browser_tabs', { action: 'list' }),
    detach: () => call('browser_close', {}),
    readFile: (path) => readFileSync(join(folder, path), 'utf8'),
    /** Puts a file where the peer may upload it from, and gives its path. */
    offerFile({ name, base64 }) {
      writeFileSync(join(folder, name), base64, 'base64');
      return join(folder, name);
    },
    stop: () => client.close(),
  };
}
