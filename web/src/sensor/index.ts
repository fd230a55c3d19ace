export type * from '../types/sensor.js';
export { watchPage } from './watch.js';
