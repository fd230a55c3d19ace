import { createContext, createElement, type ReactElement, type ReactNode, useContext } from 'react';
import type { PageWatch } from '../types/sensor.js';

export interface ControlSurfaceProviderProps {
  /** `null` while there is none yet, as on a server. */
  watch: PageWatch | null;
  children?: ReactNode;
}

const Surface = createContext<PageWatch | null>(null);

/** Gives a watcher to the controls below. Starting and stopping it is left to the app. */
export function ControlSurfaceProvider({ watch, children }: ControlSurfaceProviderProps): ReactElement {
  return createElement(Surface.Provider, { value: watch ?? null }, children);
}

/** Returns the watcher of the nearest provider, or `null`. */
export function useControlSurface(): PageWatch | null {
  return useContext(Surface);
}
