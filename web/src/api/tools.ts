// A session's tools as a transport calls them. Each call is one asynchronous operation of Go's.

import type { Scope } from '../bridge/scope.js';
import { scopeOf } from './session/keys.js';
import type { Session } from './session/session.js';
import type * as T from './types/index.js';

/** Go fixes most of a port's options by its transport. With none, the agent is the app's own. */
export type Transport = 'webmcp' | 'on-demand' | 'relay' | 'inspector';

export interface ServeOptions extends T.JourneyToolsOptions {
  /** How long a call waits for its fire to settle, so that the model need not ask. */
  settleWithinMs?: number | undefined;
}

export type HintedTool = T.MCPToolDescription & { annotations: Record<string, boolean> };

/** A call that has run, and has yet to be answered. It is JSON, and a transport reads only `first`. */
export interface Unfinished {
  /** The best answer so far. */
  first: T.ServeResult;
  /** What Go needs in order to go on. */
  rest?: unknown;
  /** When it first ran, by `Date.now`. */
  at: number;
}

/** Rejects what was waiting for a session when that was disposed. */
export class SessionEnded extends Error {
  /** Without `unfinished`, nothing had run. */
  constructor(readonly unfinished?: Unfinished) {
    super(
      unfinished ? 'The session ended before the outcome was known.' : 'The page went away before it could be read, so nothing was done.',
    );
  }
}

export interface CallOptions {
  /** Who calls: the name for history, and whose last answer "what is new" is measured from. */
  client?: string | undefined;
  /** Tells apart clients of one name, so that each is told what is new to it. */
  instance?: string | undefined;
  /** Once it aborts, no further step is sent and the call is answered as it stands. */
  signal?: AbortSignal | undefined;
  /** Called synchronously whenever something has run. */
  onProgress?(unfinished: Unfinished): void;
  /** Called synchronously, before the promise resolves: a native dialog may be about to block the page. */
  onAnswer?(result: T.ServeResult): void;
}

export interface Tools {
  list(): HintedTool[];
  call(name: string, args: unknown, options?: CallOptions): Promise<T.ServeResult>;
  /** Finishes a call that ran in the session that this one continues. */
  resume(call: Unfinished, options?: CallOptions): Promise<T.ServeResult>;
  /** Gives the live page's title and address, if there is one. It holds its answer back while a load is under way. */
  describe(otherwise?: { title: string; url: string }): Promise<{ title: string; url: string }>;
  /** For a transport that ends with this document: open calls are answered before it goes. Returns the function that stops that. */
  answerBeforeUnload(): () => void;
}

/** Waits for Go to call back, unless the session ends first. */
export function untilEnded<Result>(core: Scope, start: (answer: (result: Result) => void) => void, ran?: () => Unfinished | undefined) {
  return new Promise<Result>((resolve, reject) => {
    if (core.disposed) throw new SessionEnded(ran?.());
    const release = core.own(() => reject(new SessionEnded(ran?.())));
    try {
      start((result) => {
        resolve(result);
        release();
      });
    } catch (thrown) {
      reject(thrown);
      release();
    }
  });
}

export function serveTools(session: Session, options: ServeOptions | undefined, transport?: Transport): Tools {
  const core = scopeOf(session, 'a port');
  const server = core.call<number>('createServer', options, transport);

  const follow = (operation: 'callTool' | 'resumeTool', given: unknown[], options: CallOptions = {}, unfinished?: Unfinished) => {
    const { client = '', instance = '', signal } = options;
    let id: string | undefined;
    const cancel = () => core.disposed || core.call('cancelTool', server, id);
    const progress = (latest: Omit<Unfinished, 'at'>) => {
      unfinished = { ...latest, at: unfinished?.at ?? Date.now() };
      options.onProgress?.(unfinished);
    };
    const start = (resolve: (result: T.ServeResult) => void) => {
      signal?.throwIfAborted();
      const answered = (result: T.ServeResult) => {
        resolve(result);
        options.onAnswer?.(result);
      };
      id = core.call(operation, server, client, ...given, progress, answered, instance);
      if (signal?.aborted) cancel();
      else signal?.addEventListener('abort', cancel);
    };
    const answer = untilEnded(core, start, () => unfinished);
    const stopListening = () => signal?.removeEventListener('abort', cancel);
    answer.then(stopListening, stopListening);
    return answer;
  };

  return {
    list: () => core.call('serverTools', server),
    call: (name, args, options) => follow('callTool', [name, args], options),
    resume: (call, options) => follow('resumeTool', [call, Date.now() - call.at], options, call),
    describe: (otherwise) => untilEnded(core, (answer) => core.call('describeTab', server, answer, otherwise)),
    answerBeforeUnload() {
      const listening = new AbortController();
      const { signal } = listening;
      globalThis.addEventListener?.('beforeunload', () => core.call('pageLeaving', server, true), { signal });
      globalThis.addEventListener?.('pageshow', () => core.call('pageLeaving', server, false), { signal });
      return core.own(() => listening.abort());
    },
  };
}

/** Catches the end of a session for a call that had run: its first answer has the id to ask about. */
export function firstAnswer(thrown: unknown): T.ServeResult {
  if (thrown instanceof SessionEnded && thrown.unfinished) return thrown.unfinished.first;
  throw thrown;
}
