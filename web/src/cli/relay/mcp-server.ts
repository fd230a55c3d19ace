// The relay as an MCP server, in either protocol.

import { readFileSync } from 'node:fs';
import { CLIENT_INFO_META_KEY, Server, type ServerContext, type Tool } from '@modelcontextprotocol/server';
import { pure } from '../../bridge/pure.js';
import { RELAY_PROGRESS_MS } from '../../generated/rules.js';
import { mcpResult } from '../../transport/mcp-result.js';
import { failure } from './answers.js';
import type { Caller } from './caller.js';

const MAX_NAME_LENGTH = 100;

/** Tells a client that asked for progress that its call is alive. Returns the function that stops that. */
function reportProgress({ mcpReq }: ServerContext): () => void {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress, message: 'Waiting for the page' };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => clearInterval(timer));
  }, RELAY_PROGRESS_MS);
  return () => clearInterval(timer);
}

export function relayServer(caller: Caller): Server {
  const tools = pure().call<Tool[]>('relayTools');
  const names = tools.map(({ name }) => name);
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const server = new Server({ name: 'footfall', version }, { capabilities: { tools: {} } });

  /** The newer protocol names the client in each request, and the older one when it starts. */
  function clientName({ mcpReq }: ServerContext): string | undefined {
    const { name } = Object(Object(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion());
    return typeof name === 'string' ? name.slice(0, MAX_NAME_LENGTH) : undefined;
  }

  server.setRequestHandler('tools/list', () => ({ tools }));
  server.setRequestHandler('tools/call', ({ params: { name, arguments: args = {} } }, context) =>
    mcpResult(name, async () => {
      if (!names.includes(name)) return failure('UNKNOWN_TOOL', { tools: names }).result;
      const outcome = await caller.call(name, args, clientName(context), context.mcpReq.signal).finally(reportProgress(context));
      if ('thrown' in outcome) throw outcome.thrown;
      return outcome.result;
    }),
  );
  return server;
}
