import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Session } from '../api/session/session.js';
import { type ServeOptions, serveTools } from '../api/tools.js';
import { MCP_ERROR_REASON } from '../generated/rules.js';
import { mcpResult } from './mcp-result.js';

export interface McpServerOptions extends ServeOptions {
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
  const tools = serveTools(session, options);
  const server = new Server(
    { name: options?.name ?? session.graphId, version: options?.version ?? '0.1.0' },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.list() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    mcpResult(params.name, () => tools.call(params.name, params.arguments), [MCP_ERROR_REASON]),
  );
  return server;
}
