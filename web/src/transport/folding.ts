import { openPort, type Remote } from '../api/port.js';
import type { Session } from '../api/session/session.js';
import type * as T from '../api/types/index.js';

export interface FoldingOptions extends T.JourneyToolsOptions {
  /** How long a call waits for its fire to settle, so that the model need not ask. The default is 250. */
  settleWithinMs?: number | undefined;
}

/** A port as a transport serves it. */
export interface FoldingPort {
  tools(): T.MCPToolDescription[];
  call(name: string, args: unknown): Promise<T.ServeResult>;
}

/** A longer delay would make a timer fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A handler that reports state and then returns has settled first. What it returned is on record within this many microtasks. */
const TURNS_TO_RETURN = 4;

export function foldingPort(session: Session, options: FoldingOptions | undefined, remote?: Remote): FoldingPort {
  const { port, fold } = openPort(session, options, remote);
  const withinMs = Math.min(options?.settleWithinMs ?? 250, LONGEST_TIMER);
  return {
    tools: port.tools,
    async call(name, args) {
      const result = port.call(name, args);
      if (result.transitionId === undefined) return result;
      await waitFor(port.whenSettled(result.transitionId), withinMs, remote !== undefined);
      for (let turn = 0; turn < TURNS_TO_RETURN; turn++) await null;
      return fold(result);
    },
  };
}

/** Ends early if the page is about to go, which is the last chance to answer from it. */
function waitFor(settled: Promise<unknown>, withinMs: number, untilUnload: boolean): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, withinMs);
    if (untilUnload) globalThis.addEventListener?.('beforeunload', end);
    settled.then(end);
    function end() {
      clearTimeout(timer);
      globalThis.removeEventListener?.('beforeunload', end);
      resolve();
    }
  });
}
