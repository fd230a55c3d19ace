// Starts the demo on loopback, and says how to connect an agent.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { backOfficeServer, shopServer } from './server/routes.mjs';
import { Store } from './server/store.mjs';

/** @import { Server } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */

const HOST = '127.0.0.1';
const DEFAULT_PORT = 4173;

/** @type {(server: Server, port: number) => Promise<unknown>} */
const listen = async (server, port) => once(server.listen(port, HOST), 'listening');

/** @param {Server} server */
const addressOf = (server) => `http://${HOST}:${/** @type {AddressInfo} */ (server.address()).port}/`;

/** @param {string} message */
function fail(message) {
  console.error(`footfall demo: ${message}`);
  process.exit(1);
}

if (!existsSync(new URL('../dist/footfall.wasm', import.meta.url))) fail('web/dist is not built. Run `make build` first.');

// The back office has a port of its own. Its frame is then of another origin, where footfall cannot look for evidence.
const store = new Store();
const backOffice = backOfficeServer(store);
await listen(backOffice, 0);
const shop = shopServer(store, addressOf(backOffice));

const { PORT } = process.env;
if (PORT)
  await listen(shop, Number(PORT)).catch((error) => fail(`cannot listen on PORT=${PORT} (${error.code}). Choose another, or unset it.`));
else await listen(shop, DEFAULT_PORT).catch(() => listen(shop, 0));

// Whole paths, since a client starts its servers in a folder and with a PATH of its own.
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const entry = { mcpServers: { footfall: { command: process.execPath, args: [cli, 'relay'] } } };

/** @param {string} word */
const forShell = (word) => (/^[\w/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

console.log(`footfall demo: ${addressOf(shop)}

Open it and press "Try" in the inspector, which needs no agent.

To let your own agent shop there, add this to your MCP client's configuration:

  ${JSON.stringify(entry)}

Then press "Connect an agent" in the page, and paste what this prints:

  node ${forShell(cli)} token
`);
