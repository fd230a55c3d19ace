import { randomBytes } from 'node:crypto';
import { on } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

async function addressIn(log) {
  for await (const [text] of on(log, 'data', { signal: AbortSignal.timeout(30_000) })) {
    const address = /ws:\/\/[\d.:]+/.exec(text);
    if (address) return address[0];
  }
}

/** Runs `footfall relay` under the official MCP client. `head` gives the HTML that starts footfall in a page and pairs it. */
export async function startRelay() {
  const token = randomBytes(24).toString('hex');
  const args = [CLI, 'relay', '--port', '0'];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: { FOOTFALL_TOKEN: token }, stderr: 'pipe' });
  const client = new Client({ name: 'footfall-apps', version: '1' });
  const [url] = await Promise.all([addressIn(transport.stderr), client.connect(transport)]);
  return {
    client,
    head: (attributes) => `<script src="/footfall/footfall.js" ${attributes}></script>
      <script>
        Footfall.ready.then(({ session }) => {
          Footfall.connectRelay(session, { url: '${url}', token: '${token}', onStatus: ({ tab }) => (window.pairedTab = tab) });
        });
      </script>`,
    /** As `head`, with the tag's own pairing, which outlasts a change of map. It does not tell the page its id. */
    headWithPairing: (attributes) => `<script>localStorage['footfall:pairing'] = '${JSON.stringify({ url, token })}';</script>
      <script src="/footfall/footfall.js" data-relay ${attributes}></script>
      <script>Footfall.ready.then(() => (window.pairedTab = true));</script>`,
    async call(name, input) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(`${name}: ${content[0].text}`);
      return content[0].text;
    },
    stop: () => client.close(),
  };
}
