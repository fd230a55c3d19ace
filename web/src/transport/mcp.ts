import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Session } from '../api/session/session.js';
import { type FoldingOptions, foldingPort } from './folding.js';
import { mcpResult } from './mcp-result.js';

export interface McpServerOptions extends FoldingOptions {
  /** The default is the graph's id. */
  name?: string | undefined;
  /** The default is `'0.1.0'`. */
  version?: string | undefined;
}

/**
 * Serves a session's tools over MCP. Connect the server to a transport of the SDK.
 *
 * @example
 * await mcpServer(session).connect(new StdioServerTransport());
 */
export function mcpServer(session: Session, options?: McpServerOptions): Server {
  const port = foldingPort(session, options);
  const server = new Server(
    { name: options?.name ?? session.graphId, version: options?.version ?? '0.1.0' },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: port.tools() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => mcpResult(params.name, () => port.call(params.name, params.arguments)));
  return server;
}
