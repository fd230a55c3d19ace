import { scope } from '../api/session/keys.js';
import type { Session } from '../api/session/session.js';
import { firstAnswer, type HintedTool, type ServeOptions, serveTools } from '../api/tools.js';
import type * as T from '../api/types/index.js';

export type WebMCPOptions = Pick<ServeOptions, 'source' | 'confirmHighEffect' | 'settleWithinMs'>;

type Execute = (input: unknown, call?: { signal?: AbortSignal }) => Promise<unknown>;

interface ModelContext {
  registerTool(tool: HintedTool & { execute: Execute }, options: { signal: AbortSignal }): Promise<void>;
}

/** The browser would hide a throw, or a result that is not JSON, behind an UnknownError. */
async function sendable(answer: Promise<T.ServeResult>): Promise<unknown> {
  try {
    const result = await answer.catch(firstAnswer);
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

  const tools = serveTools(session, options, 'webmcp');
  signal.addEventListener('abort', tools.answerBeforeUnload());
  const register = async (tool: HintedTool) => {
    const execute: Execute = (input, call) => sendable(tools.call(tool.name, input, { client: 'WebMCP', signal: call?.signal }));
    await context.registerTool?.({ ...tool, execute }, { signal });
  };
  const registered = Promise.all(tools.list().map(register)).catch((error) => {
    if (signal.aborted) return;
    session.warn(
      `footfall: WebMCP refused the tools of "${session.graphId}": ${error} If that graph is published already, withdraw it first.`,
    );
  });
  return { registered, withdraw: session[scope].own(withdraw) };
}
