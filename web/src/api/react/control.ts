import { useCallback, useInsertionEffect, useRef } from 'react';
import type { Cadence, ControlAttachment, SensorElement } from '../types/sensor.js';
import { useControlSurface } from './surface.js';

export interface ControlSpec {
  /** The full action id. */
  edge: string;
  instance?: string | undefined;
  /** Gives the payload. */
  value?: (() => unknown) | undefined;
  cadence?: Cadence | undefined;
  /** Returns `false` for a gesture that should not count as the action. */
  commits?: (() => boolean) | undefined;
}

export type ControlRef = (element: SensorElement | null) => void;

/**
 * Returns a ref that tells the watcher which action an element is. The element keeps its own handlers.
 * `value` and `commits` may be inline: they are read from the last committed render, and a new one does not attach it again.
 *
 * @example
 * <button ref={useControl({ edge: 'compose.send', value: () => draft })} onClick={send}>Send</button>
 */
export function useControl({ edge, instance, value, cadence, commits }: ControlSpec): ControlRef {
  const watch = useControlSurface();
  const attachment = useRef<ControlAttachment | undefined>(undefined);
  const committed = useRef({ value, commits });
  // Unlike a layout effect, this runs before any ref is set, and a server does not warn of it.
  useInsertionEffect(() => {
    committed.current = { value, commits };
  });
  const pace = typeof cadence === 'object' ? cadence?.debounceMs : cadence;

  // An inline getter or cadence is a new object in each render, so the callback depends only on what it says.
  return useCallback(
    (element) => {
      attachment.current?.detach();
      attachment.current = undefined;
      if (!element || !watch) return;
      attachment.current = watch.attach({
        edge,
        element,
        ...(instance !== undefined && { instance }),
        ...(cadence !== undefined && { cadence }),
        ...(value && { value: () => (committed.current.value ?? value)() }),
        ...(commits && { commits: () => (committed.current.commits ?? commits)() }),
      });
    },
    [watch, edge, instance, pace, Boolean(value), Boolean(commits)],
  );
}
