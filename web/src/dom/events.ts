/** Ends a subscription. Calling it twice is harmless. */
export type Stop = () => void;

export function stopAll(stops: (Stop | undefined)[]): Stop {
  return () => {
    for (const stop of stops.splice(0)) stop?.();
  };
}

const CAPTURE = { capture: true };

/** Listens in the capture phase, which comes before most listeners of the app. */
export function listen(target: EventTarget, types: string[], listener: (event: Event) => void): Stop {
  for (const type of types) target.addEventListener(type, listener, CAPTURE);
  return () => {
    try {
      for (const type of types) target.removeEventListener(type, listener, CAPTURE);
    } catch {
      // A frame that has gone to another origin took its listeners with it.
    }
  };
}
