import { scope } from '../api/session/keys.js';
import type { Session } from '../api/session/session.js';
import { firstAnswer, type HintedTool, type ServeOptions, serveTools } from '../api/tools.js';
import type * as T from '../api/types/index.js';
import { markRunning } from '../dom/read/presence.js';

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

const modelContext = () => (globalThis.document as { modelContext?: Partial<ModelContext> } | undefined)?.modelContext;

/** Registers tools until the signal aborts. It does nothing where WebMCP is absent. */
export function offerTools(
  tools: HintedTool[],
  call: (name: string, args: unknown, cancelled: AbortSignal | undefined) => Promise<T.ServeResult>,
  signal: AbortSignal,
): Promise<unknown> {
  const register = async (tool: HintedTool) =>
    modelContext()?.registerTool?.({ ...tool, execute: (input, options) => sendable(call(tool.name, input, options?.signal)) }, { signal });
  return Promise.all(tools.map(register));
}

/** `registered` never rejects: a tool that the browser refuses becomes a warning. */
export function registerTools(session: Session, options?: WebMCPOptions): { registered: Promise<unknown>; withdraw(): void } {
  const registration = new AbortController();
  const { signal } = registration;
  const withdraw = () => registration.abort();
  if (typeof modelContext()?.registerTool !== 'function') return { registered: Promise.resolve(), withdraw };

  const tools = serveTools(session, options, 'webmcp');
  signal.addEventListener('abort', tools.answerBeforeUnload());
  // The extension stands aside, and gives up the tools' names.
  signal.addEventListener('abort', markRunning(document));
  const call = (name: string, args: unknown, cancelled: AbortSignal | undefined) =>
    tools.call(name, args, { client: 'WebMCP', signal: cancelled });
  const registered = offerTools(tools.list(), call, signal).catch((error) => {
    if (signal.aborted) return;
    session.warn(
      `footfall: WebMCP refused the tools of "${session.graphId}": ${error} If that graph is published already, withdraw it first.`,
    );
  });
  return { registered, withdraw: session[scope].own(withdraw) };
}
