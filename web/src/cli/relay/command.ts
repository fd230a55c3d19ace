import { parseArgs } from 'node:util';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { DEFAULT_PORT } from '../../transport/relay/protocol.js';
import type { Command } from '../command.js';
import { pairingToken } from '../token.js';
import { Caller } from './caller.js';
import { readFolder } from './files.js';
import { relayServer } from './mcp-server.js';
import { readOrigin } from './origins.js';
import { SharedPort } from './shared-port.js';
import { checkedLines } from './stdin.js';

export const relayCommand: Command = {
  summary: 'Let an MCP client operate the apps in your browser tabs',
  help: `Usage: footfall relay [--port N] [--allow-origin ORIGIN]... [--files FOLDER]...

An MCP server on stdio. Tabs connect to it over a loopback WebSocket. It exits when stdin closes.
Relays with the same port and token share their tabs.

  --port N               The port that tabs connect to (default ${DEFAULT_PORT}; 0 takes a free one)
  --allow-origin ORIGIN  Also admit pages from ORIGIN, such as https://app.example.com. It can be
                         repeated. Loopback pages and browser extensions are always admitted.
  --files FOLDER         Let the client upload the files in FOLDER by path. It can be repeated.

A tab needs the pairing token: FOOTFALL_TOKEN if that is set, or else what "footfall token" prints.`,

  async run(args) {
    const { values } = parseArgs({
      args,
      options: { port: { type: 'string' }, 'allow-origin': { type: 'string', multiple: true }, files: { type: 'string', multiple: true } },
    });
    const port = readPort(values.port ?? String(DEFAULT_PORT));
    const origins = (values['allow-origin'] ?? []).map(readOrigin);
    const folders = (values.files ?? []).map(readFolder);

    const sharedPort = new SharedPort({ port, origins, token: pairingToken() });
    const caller = new Caller(sharedPort, folders);
    await sharedPort.start();

    const exit = () => process.stdout.write('', () => process.exit());
    process.stdin.once('end', exit).once('close', exit);
    process.stdout.once('error', () => process.exit());
    const lines = checkedLines((error) => process.stdout.write(`${JSON.stringify(error)}\n`));
    serveStdio(() => relayServer(caller), { transport: new StdioServerTransport(process.stdin.pipe(lines)) });
  },
};

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port must be a number from 0 to 65535, not "${text}".`);
}
