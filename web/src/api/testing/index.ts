export { testApp } from './app.js';
export * from './conform.js';
export * from './lint.js';
export type * from './types.js';
