// The types that a session takes and gives. Those that name the session itself are added in index.ts.

export type * from './approval.js';
export type * from './contextful.js';
export type * from './definition.js';
export type * from './filters.js';
export type * from './firing.js';
export type * from './graph.js';
export type * from './journeys.js';
export type * from './ledgers.js';
export type * from './names.js';
export type * from './options.js';
export type * from './page.js';
export type * from './policies.js';
export type * from './port.js';
export type * from './presence.js';
export type * from './principal-port.js';
export type * from './sources.js';
export type * from './storage.js';
export type * from './terms.js';
