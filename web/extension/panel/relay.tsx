// Pairing with the relay, through which an MCP client reaches the tabs.

import type { RelayStatus } from '../../src/transport/relay/client.js';
import { DEFAULT_PORT } from '../../src/transport/relay/protocol.js';
import { Badge, Code, Notice, Section, type Tone } from '../../src/ui/inspector/parts.js';
import type { View } from '../requests.js';
import { Button, submitting, useTask } from './parts.js';
import { request } from './worker.js';

const CONFIGURATION = `"footfall": {
  "command": "npx",
  "args": [
    "--no", "footfall", "relay"
  ]
}`;

function describe(status: RelayStatus | undefined): [Tone, label: string, says: string] {
  switch (status?.state) {
    case 'connected':
      return ['good', 'Connected', `Your agent knows this tab as ${status.tab}.`];
    case 'connecting':
      return ['plain', 'Connecting', 'Looking for the relay.'];
    case 'waiting':
      return ['warn', 'Waiting', 'No relay answers. It starts with your MCP client, and this tab will then connect by itself.'];
    case 'refused':
      return ['bad', 'Refused', status.message.replaceAll('`', '')];
    default:
      return ['plain', 'Paired', 'This tab is not offered, since its site is off, or has no map and may not be explored.'];
  }
}

function Paired({ url, status }: NonNullable<View['relay']>) {
  const { run, failure } = useTask();
  const [tone, label, says] = describe(status);
  return (
    <Section title="Your agent">
      <div class="card stack">
        <div class="stack" role="status">
          <div class="line">
            <strong class="grow origin">{url}</strong>
            <Badge tone={tone}>{label}</Badge>
          </div>
          <p class="faint">{says}</p>
        </div>
        {failure}
        <div class="line">
          <Button onClick={() => run(() => request('unpair', {}))}>Disconnect</Button>
        </div>
      </div>
      <Notice>It can use every open tab of a site that is on. It can never approve its own actions.</Notice>
    </Section>
  );
}

function Pairing() {
  const { run, failure } = useTask();
  const pair = (fields: FormData) => run(() => request('pair', { url: String(fields.get('url')), token: String(fields.get('token')) }));
  return (
    <Section title="Connect your agent">
      <p class="faint">Any MCP client on this computer can use your tabs, through the footfall relay.</p>
      <ol class="list steps">
        <li class="entry stack">
          <p>Add the relay to the client's MCP servers, in a project that has footfall installed.</p>
          <pre>{CONFIGURATION}</pre>
        </li>
        <li class="entry">
          <form class="stack" onSubmit={submitting(pair)}>
            <p>
              Run <Code>npx --no footfall token</Code> there, and paste what it prints.
            </p>
            <div class="pair">
              <label class="field">
                Pairing token
                <input name="token" type="password" required autocomplete="off" />
              </label>
              <label class="field">
                Address of the relay
                <input name="url" required spellcheck={false} defaultValue={`ws://127.0.0.1:${DEFAULT_PORT}`} />
              </label>
            </div>
            {failure}
            <div class="line">
              <button type="submit" class="button primary">
                Connect
              </button>
            </div>
          </form>
        </li>
      </ol>
    </Section>
  );
}

export const RelayView = ({ view: { relay } }: { view: View }) => (
  <div class="view measure">{relay ? <Paired {...relay} /> : <Pairing />}</div>
);
