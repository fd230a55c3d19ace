import { type CallOptions, firstAnswer, type Tools } from '../../api/tools.js';
import { RELAY_MOST_BYTES } from '../../generated/rules.js';
import type { Outcome, RelayMessage, TabMessage } from './protocol.js';

/** A port that outlasts its pages needs no `resume`. */
export type CallPort = Pick<Tools, 'call'> & Partial<Pick<Tools, 'resume'>>;

type Send = (message: TabMessage) => void;
type CallMessage = Exclude<RelayMessage, { type: 'welcome' | 'describe' }>;

/** How many of the latest calls can be recalled. */
const KEPT_OUTCOMES = 32;

/** Runs the calls that a relay sends to a tab. It sends at once, since a dialog or a load may block the page next. */
export class TabCalls {
  readonly #port: CallPort;
  /** By the id of the request, on the current connection. */
  readonly #running = new Map<number, AbortController>();
  /** By the call's key, oldest first. */
  readonly #outcomes = new Map<string, Promise<Outcome>>();

  constructor(port: CallPort) {
    this.#port = port;
  }

  async receive(message: CallMessage, send: Send): Promise<void> {
    if (message.type === 'cancel') {
      this.#running.get(message.id)?.abort();
    } else if (message.type === 'recall') {
      send({ type: 'reply', id: message.id, value: await this.#outcomes.get(message.key) });
    } else {
      this.#outcomes.set(message.call.key, this.#run(message, send));
      for (const key of [...this.#outcomes.keys()].slice(0, -KEPT_OUTCOMES)) this.#outcomes.delete(key);
    }
  }

  /** For when the connection has ended: nobody would hear of a further step. */
  cancelAll(): void {
    const running = [...this.#running.values()];
    this.#running.clear();
    for (const call of running) call.abort();
  }

  /** For when the page goes: its calls continue elsewhere, so what it knows of them will be out of date. */
  forget(): void {
    this.#outcomes.clear();
  }

  #run(message: CallMessage & { type: 'call' | 'resume' }, send: Send): Promise<Outcome> {
    const { id, call } = message;
    const cancel = new AbortController();
    this.#running.set(id, cancel);
    return new Promise((resolve) => {
      let isAnswered = false;
      const answer = (outcome: Outcome) => {
        if (isAnswered) return;
        isAnswered = true;
        if (this.#running.get(id) === cancel) this.#running.delete(id);
        const problem = whyUnsendable(outcome);
        const value = problem ? { thrown: `it ran, but its answer ${problem}. Do not repeat an action because of this.` } : outcome;
        send({ type: 'reply', id, value });
        resolve(value);
      };
      this.#start(message, {
        client: call.client,
        instance: call.instance,
        signal: cancel.signal,
        onProgress: (unfinished) => send({ type: 'progress', id, unfinished: whyUnsendable(unfinished) ? undefined : unfinished }),
        onAnswer: (result) => answer({ result }),
      })
        .catch(firstAnswer)
        .then(
          (result) => answer({ result }),
          (thrown) => answer({ thrown: String(thrown) }),
        );
    });
  }

  async #start(message: CallMessage & { type: 'call' | 'resume' }, options: CallOptions) {
    if (message.type === 'call') return this.#port.call(message.call.name, message.call.args, options);
    return this.#port.resume?.(message.unfinished, options) ?? message.unfinished.first;
  }
}

function whyUnsendable(value: unknown): string | undefined {
  try {
    return new Blob([JSON.stringify(value)]).size > RELAY_MOST_BYTES ? `is over the relay's limit of ${RELAY_MOST_BYTES} bytes` : undefined;
  } catch (error) {
    return `is not JSON (${error})`;
  }
}
