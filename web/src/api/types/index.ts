export type * from './data.js';
export type * from './map-file.js';
export type * from './navigation.js';
export type * from './start.js';
