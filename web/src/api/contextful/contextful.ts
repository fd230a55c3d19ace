import { wrappedHandlers } from '../../bridge/wrapped.js';
import { currentTurn } from '../../dom/read/turn.js';
import type { AnchorSource, ContextfulOptions, SenseDeclaration } from '../types/contextful.js';
import { declarationOf } from './anchor.js';

/** In `include`, this lets the message of a failure be kept. */
export const ERROR_MESSAGE = 'error.message';

type Direct = (run: () => unknown, payload: unknown, turn: number) => void;

let lastId = 0;

/**
 * Wraps a handler so that, once it is registered, the app's own calls of it are recorded too, with their context.
 * A direct call's first argument is its payload. The latest registration owns a wrapper; unregistered, it only calls `fn`.
 *
 * @example
 * const save = contextful(saveDraft, { include: ['title'] });
 * session.registerActions('editor', { handlers: { save } });
 * button.onclick = () => save({ title });
 */
export function contextful<Handler extends (...args: never[]) => unknown>(fn: Handler, options: ContextfulOptions = {}): Handler {
  if (typeof fn !== 'function')
    throw new TypeError(`footfall: contextful needs a function to wrap, not ${fn === null ? null : typeof fn}.`);
  if (wrappedHandlers.has(fn)) throw new TypeError('footfall: this function is contextful already. Wrap the original, once.');
  let owner: Direct | undefined;

  function wrapper(this: unknown, ...args: never[]): unknown {
    let outcome: { result: unknown } | { thrown: unknown } | undefined;
    const run = () => {
      try {
        const result = fn.apply(this, args);
        outcome = { result };
        return result;
      } catch (thrown) {
        outcome = { thrown };
        throw thrown;
      }
    };
    owner?.(run, args[0], currentTurn());
    if (!outcome) return fn.apply(this, args);
    if ('thrown' in outcome) throw outcome.thrown;
    return outcome.result;
  }

  wrappedHandlers.set(wrapper, {
    ...declarationOf(options ?? {}),
    id: ++lastId,
    own(direct: Direct) {
      owner = direct;
      return () => {
        if (owner === direct) owner = undefined;
      };
    },
  });
  return wrapper as Handler;
}

/** Declares that a person's clicks inside an element are an action. Pass the result to `session.sense`. */
contextful.sense = (anchor: AnchorSource, options?: Omit<ContextfulOptions, 'watch' | 'anchor'>): SenseDeclaration => ({
  anchor,
  options: { ...options, watch: true, anchor },
});
