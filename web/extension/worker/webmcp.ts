import type { Session } from '../../src/api/session/session.js';
import { firstAnswer, type HintedTool, serveTools, type Tools } from '../../src/api/tools.js';
import type { CallNews, FromPage } from '../messages.js';
import { messageOf } from '../requests.js';

/** Any script of the page can make these calls, so history does not credit them to a client of the person's. */
const CLIENT = 'WebMCP';

/** Answers the WebMCP calls of one document. They reach its own session's tools, as the agent, and nothing else. */
export class WebMCPCalls {
  readonly listed: HintedTool[];
  readonly #tools: Tools;
  readonly #open = new Map<number, AbortController>();

  constructor(
    session: Session,
    readonly post: (news: CallNews) => void,
  ) {
    this.#tools = serveTools(session, undefined, 'webmcp');
    this.listed = this.#tools.list();
  }

  async call({ id, name, args }: FromPage & { type: 'call' }): Promise<void> {
    const cancelling = new AbortController();
    this.#open.set(id, cancelling);
    try {
      const answer = this.#tools.call(String(name), args, {
        client: CLIENT,
        signal: cancelling.signal,
        onProgress: ({ first }) => this.post({ type: 'call', id, first }),
      });
      this.post({ type: 'call', id, result: await answer.catch(firstAnswer) });
    } catch (thrown) {
      this.post({ type: 'call', id, error: messageOf(thrown) });
    } finally {
      this.#open.delete(id);
    }
  }

  cancel(id: number): void {
    this.#open.get(id)?.abort();
  }
}
