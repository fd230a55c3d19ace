import { firstAnswer } from '../api/tools.js';
import type * as T from '../api/types/index.js';
import { MALFORMED_REASONS } from '../generated/rules.js';

/** A tool's answer as MCP carries it. */
export type McpResult = { content: [{ type: 'text'; text: string }]; isError?: true };

const asText = (text: string): McpResult => ({ content: [{ type: 'text', text }] });

/** A refusal is an ordinary answer. Only a malformed call, or a tool that throws, is an error. */
export async function mcpResult(
  tool: string,
  call: () => Promise<T.ServeResult>,
  errors: readonly unknown[] = MALFORMED_REASONS,
): Promise<McpResult> {
  try {
    const result = await call().catch(firstAnswer);
    const answer = asText(JSON.stringify(result));
    return errors.includes(result.reason) ? { ...answer, isError: true } : answer;
  } catch (error) {
    return { ...asText(`The tool ${tool} could not answer: ${String(error)}`), isError: true };
  }
}
