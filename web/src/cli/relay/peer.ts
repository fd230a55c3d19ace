import type { Unfinished } from '../../api/tools.js';
import { CALL_AWAITS_PAGE_MS, DESCRIBE_AWAITS_LOAD_MS, RELAY_CALL_WAIT_MS, RELAY_GRACE_MS } from '../../generated/rules.js';
import { boundDescription, type Outcome, type RelayRequest, type TabDescription } from '../../transport/relay/protocol.js';
import type { Link, Message, Silence } from './link.js';

/** A healthy tab can wait for its page, and then for a load that begins there. */
const PROBE_MS = CALL_AWAITS_PAGE_MS + DESCRIBE_AWAITS_LOAD_MS + 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const isObject = (value: unknown): value is Message => typeof value === 'object' && value !== null;

function readOutcome(value: unknown): Outcome | undefined {
  const { result, thrown } = Object(value);
  if (isObject(result)) return { result } as Outcome;
  return typeof thrown === 'string' ? { thrown } : undefined;
}

/** The relay's end of a connection to a tab, which lasts for at most one page. It checks what the page sends. */
export class Peer {
  /** The latest that the page gave. */
  description: TabDescription;
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  readonly #link: Link;
  readonly #callMs: number;

  constructor(link: Link, { description, waitMs }: Message) {
    this.#link = link;
    this.closed = link.closed;
    this.description = boundDescription(description);
    this.#callMs = Math.min((typeof waitMs === 'number' ? Math.max(waitMs, 0) : RELAY_CALL_WAIT_MS) + RELAY_GRACE_MS, LONGEST_TIMER_MS);
  }

  welcome(tab: string): void {
    this.#link.send({ type: 'welcome', tab });
  }

  /** Finds out whether the page is running, and updates its description. A ping would not do: a browser answers those for a frozen page. */
  async probe(): Promise<'running' | Silence> {
    const reply = await this.#link.request({ type: 'describe' }, { withinMs: PROBE_MS });
    if (typeof reply === 'string') return reply;
    this.description = boundDescription(reply.value);
    return 'running';
  }

  /** Sends a call or its resumption. `onProgress` gets `undefined` when the call has moved on and cannot be resumed. */
  async run(
    request: RelayRequest,
    signal: AbortSignal,
    onProgress: (unfinished: Unfinished | undefined) => void,
  ): Promise<Outcome | Silence> {
    const reply = await this.#link.request(request, {
      withinMs: this.#callMs,
      signal,
      onProgress: ({ unfinished }) => onProgress(isObject(Object(unfinished).first) ? (unfinished as Unfinished) : undefined),
    });
    if (typeof reply === 'string') return reply;
    return readOutcome(reply.value) ?? { thrown: 'the tab sent a malformed answer. Do not repeat an action because of this.' };
  }

  /** Gives the outcome of a call that came over another connection, if this page has it. */
  async recall(key: string): Promise<Outcome | undefined> {
    const reply = await this.#link.request({ type: 'recall', key }, { withinMs: PROBE_MS });
    return typeof reply === 'string' ? undefined : readOutcome(reply.value);
  }
}
