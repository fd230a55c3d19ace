// Offers the tab's tools to the browser's agent. The worker's session answers, so a caller here has no more say than any agent.

import type { HintedTool } from '../../src/api/tools.js';
import type { ServeResult } from '../../src/api/types/index.js';
import { offerTools } from '../../src/transport/model-context.js';
import type { CallNews, FromPage } from '../messages.js';

/** A port throws at a much longer message, and the call would go unanswered. */
const LONGEST_ARGUMENTS = 8 << 20;

interface OpenCall {
  resolve(result: ServeResult): void;
  reject(error: Error): void;
  /** The best answer so far, once something has run. */
  first?: ServeResult;
}

export class PageTools {
  #offered: { listed: string; registration: AbortController } | undefined;
  readonly #calls = new Map<number, OpenCall>();
  #lastId = 0;

  constructor(readonly send: (message: FromPage) => void) {}

  /** A worker that has been started again sends the same list, which stays registered. */
  offer(tools: HintedTool[]): void {
    const listed = JSON.stringify(tools);
    if (listed === this.#offered?.listed) return;
    this.withdraw();
    if (tools.length === 0) return;
    const registration = new AbortController();
    const { signal } = registration;
    this.#offered = { listed, registration };
    addEventListener('beforeunload', ({ isTrusted }) => isTrusted && this.#answerThoseThatRan(), { signal });
    offerTools(tools, (name, args, cancelled) => this.#call(name, args, cancelled), signal).catch((error) => {
      if (!signal.aborted) console.warn(`footfall: WebMCP refused the extension's tools: ${error}`);
    });
  }

  withdraw(): void {
    this.cutOff();
    this.#offered?.registration.abort();
    this.#offered = undefined;
  }

  receive({ id, first, result, error }: CallNews): void {
    const call = this.#calls.get(id);
    if (!call) return;
    if (first) {
      call.first = first;
      return;
    }
    this.#calls.delete(id);
    if (result) call.resolve(result);
    else call.reject(new Error(error));
  }

  /** No answer will come. A call is never sent again, since it may have run. */
  cutOff(): void {
    this.#answerThoseThatRan();
    for (const { reject } of this.#calls.values()) {
      reject(new Error('The extension was cut off, and the call may have run. Check whats_here before repeating it.'));
    }
    this.#calls.clear();
  }

  #answerThoseThatRan(): void {
    for (const [id, { first }] of this.#calls) if (first) this.receive({ type: 'call', id, result: first });
  }

  async #call(name: string, args: unknown, cancelled: AbortSignal | undefined): Promise<ServeResult> {
    if (JSON.stringify(args ?? {}).length > LONGEST_ARGUMENTS) throw new Error('The arguments are too large, so nothing was done.');
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject });
      cancelled?.addEventListener('abort', () => this.send({ type: 'cancel', id }));
      this.send({ type: 'call', id, name, args });
    });
  }
}
