import { scope } from '../api/session/keys.js';
import type { Session } from '../api/session/session.js';
import type * as T from '../api/types/index.js';
import { type FoldingOptions, foldingPort } from './folding.js';

export type WebMCPOptions = Pick<FoldingOptions, 'source' | 'confirmHighEffect' | 'settleWithinMs'>;

interface ModelContext {
  registerTool(
    tool: T.MCPToolDescription & { annotations: Record<string, boolean>; execute(input: unknown): Promise<unknown> },
    options: { signal: AbortSignal },
  ): Promise<void>;
}

/** The browser would hide a throw, or a result that is not JSON, behind an UnknownError. */
async function sendable(answer: Promise<T.ServeResult>): Promise<unknown> {
  try {
    const result = await answer;
    JSON.stringify(result);
    return result;
  } catch (error) {
    return { ok: false, judgment: 'error', error: String(error) };
  }
}

/** `registered` never rejects: a tool that the browser refuses becomes a warning. */
export function registerTools(session: Session, options?: WebMCPOptions): { registered: Promise<unknown>; withdraw(): void } {
  const context = (globalThis.document as { modelContext?: Partial<ModelContext> } | undefined)?.modelContext;
  const registration = new AbortController();
  const { signal } = registration;
  const withdraw = () => registration.abort();
  if (typeof context?.registerTool !== 'function') return { registered: Promise.resolve(), withdraw };

  const port = foldingPort(session, options, 'webmcp');
  const register = async (tool: T.MCPToolDescription) => {
    const acts = 'confirm' in (tool.inputSchema.properties ?? {});
    const annotations = { readOnlyHint: !acts && !tool.name.endsWith('report_gap'), consequentialHint: acts, untrustedContentHint: true };
    const execute = (input: unknown) => sendable(port.call(tool.name, input));
    await context.registerTool?.({ ...tool, annotations, execute }, { signal });
  };
  const registered = Promise.all(port.tools().map(register)).catch((error) => {
    if (signal.aborted) return;
    session.warn(
      `footfall: WebMCP refused the tools of "${session.graphId}": ${error} If that graph is published already, withdraw it first.`,
    );
  });
  return { registered, withdraw: session[scope].own(withdraw) };
}
