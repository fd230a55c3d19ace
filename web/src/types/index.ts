export type * from './approval.js';
export type * from './definition.js';
export type * from './firing.js';
export type * from './graph.js';
export type * from './journeys.js';
export type * from './ledgers.js';
export type * from './policies.js';
export type * from './presence.js';
