export { showApprovals } from '../approvals/show.js';
export { drivePage } from '../driver/drive.js';
export type * from '../types/sensor.js';
export { watchPage } from './watch.js';
