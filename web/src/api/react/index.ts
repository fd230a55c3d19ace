'use client';

export { type ControlRef, type ControlSpec, useControl } from './control.js';
export { ControlSurfaceProvider, type ControlSurfaceProviderProps, useControlSurface } from './surface.js';
export { type BusyControl, useWorking, type WorkingSession, type WorkingSpec } from './working.js';
