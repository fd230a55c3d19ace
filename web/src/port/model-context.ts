import type { Session } from '../session/session.js';
import type * as T from '../types/index.js';
import { type FoldingOptions, foldingPort } from './folding.js';

export type WebMCPOptions = Pick<FoldingOptions, 'source' | 'confirmHighEffect' | 'settleWithinMs'>;

interface ModelContext {
  registerTool(
    tool: T.MCPToolDescription & { annotations: Record<string, boolean>; execute(input: unknown): Promise<unknown> },
    options: { signal: AbortSignal },
  ): Promise<void>;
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
    // The browser would hide what was thrown behind an UnknownError.
    const execute = (input: unknown) =>
      port.call(tool.name, input).catch((error) => ({ ok: false, judgment: 'error', error: String(error) }));
    await context.registerTool?.({ ...tool, annotations, execute }, { signal });
  };
  const registered = Promise.all(port.tools().map(register)).catch((error) => {
    if (signal.aborted) return;
    session.warn(
      `footfall: WebMCP refused the tools of "${session.graphId}": ${error} If that graph is published already, withdraw it first.`,
    );
  });
  return { registered, withdraw };
}
