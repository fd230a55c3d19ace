export { GraphValidationError } from './errors.js';
export { buildNavigationGraph, buildNavigationGraph as defineJourneyMap, matchRoute } from './graph.js';
export { type InitOptions, init } from './load/init.js';
export type { WasmSource } from './load/source.js';
export { InteractionSession } from './session/interaction.js';
export { REDACTED } from './session/ledgers.js';
export { Session } from './session/session.js';
export { ActionRegistry, PresenceIndex } from './standalone.js';
export type * from './types/index.js';
