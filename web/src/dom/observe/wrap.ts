import type { Stop } from '../events.js';

/**
 * Puts `around` in the way of a method, which keeps its name and properties. `proceed` makes the call as the app made it.
 * If the app has wrapped the method in turn by the time of the stop, ours stays in place and only passes calls on.
 */
export function wrap<Self>(
  owner: object | undefined,
  name: string,
  around: (proceed: () => unknown, args: unknown[], self: Self) => unknown,
): Stop {
  const original = owner && Reflect.get(owner, name);
  if (!owner || typeof original !== 'function') return () => {};
  let stopped = false;
  const wrapper = new Proxy(original, {
    apply(target, self, args) {
      const proceed = () => Reflect.apply(target, self, args);
      return stopped ? proceed() : around(proceed, args, self);
    },
  });
  Reflect.set(owner, name, wrapper);
  return () => {
    stopped = true;
    attempt(() => Reflect.get(owner, name) === wrapper && Reflect.set(owner, name, original));
  };
}

/** Looks at something that may throw, such as the app's arguments or a frame of another origin. The app must never get that error. */
export function attempt<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
