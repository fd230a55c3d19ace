export { GraphValidationError } from './errors.js';
export { buildNavigationGraph, buildNavigationGraph as defineJourneyMap, matchRoute } from './graph.js';
export { InteractionSession } from './interaction-session.js';
export { type InitOptions, init } from './load/init.js';
export type { WasmSource } from './load/source.js';
export { REDACTED, Session } from './session.js';
export type * from './types/index.js';
