/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<Result>() {
  let resolve!: (result: Result) => void;
  let reject!: (reason: unknown) => void;
  const promise = new Promise<Result>((...settlers) => {
    [resolve, reject] = settlers;
  });
  return { promise, resolve, reject };
}
