// Looks into a small JSON answer for its own errors. Nothing of it is kept.

import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import { nextTask } from '../read/task.js';
import type { Details, View } from './facts.js';
import { errorsIn } from './graphql.js';
import type { Exchange } from './traffic.js';
import { attempt, wrap } from './wrap.js';

export const LONGEST_ANSWER = 65_536;

interface Answered {
  exchange: Exchange;
  isGraphQL: boolean;
}

export const errorsInText = (text: string, { isGraphQL }: Answered): Details => ({
  errors: attempt(() => errorsIn(JSON.parse(text), isGraphQL)) ?? '',
});

async function readSmall(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  while (text.length <= LONGEST_ANSWER) {
    const { done, value } = await reader.read();
    if (done) return text;
    text += decoder.decode(value, { stream: true });
  }
  return '';
}

/** A clone is costly, so it is made only of an answer that the app does not read at once by itself. */
export class Bodies {
  readonly stop: Stop;
  readonly #unread = new WeakMap<Response, Answered>();

  constructor(view: View) {
    this.stop = stopAll([
      this.#follow(view, 'json', (json, { isGraphQL }) => ({ errors: errorsIn(json, isGraphQL) })),
      this.#follow(view, 'text', (text, answered) => (String(text).length <= LONGEST_ANSWER ? errorsInText(String(text), answered) : {})),
    ]);
  }

  /** Ends the exchange once the body has come. */
  lookInto(response: Response, answered: Answered): void {
    this.#unread.set(response, answered);
    nextTask(() => this.#unread.delete(response) && readClone(response, answered));
  }

  #follow(view: View, method: string, look: (body: unknown, answered: Answered) => Details): Stop {
    return wrap<Response>(view.Response?.prototype, method, (proceed, _, response) => {
      const answered = this.#unread.get(response);
      if (!answered) return proceed();
      this.#unread.delete(response);
      // The app gets the promise that follows ours, so a failure that it ignores is still an unhandled rejection.
      return (proceed() as Promise<unknown>).then(
        (body) => {
          answered.exchange.end(attempt(() => look(body, answered)));
          return body;
        },
        (error) => {
          answered.exchange.end();
          throw error;
        },
      );
    });
  }
}

function readClone(response: Response, answered: Answered): void {
  const { exchange } = answered;
  const reader = attempt(() => response.clone().body?.getReader());
  if (!reader) {
    exchange.endWithBody();
    return;
  }
  exchange.giveUp = () => void reader.cancel().catch(() => {});
  readSmall(reader).then(
    (text) => exchange.end(errorsInText(text, answered)),
    () => exchange.end(),
  );
}
