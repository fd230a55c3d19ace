export type * from './api/types/sensor.js';
export { drivePage } from './host/drive.js';
export { watchPage } from './host/watch.js';
export { showApprovals } from './ui/approvals/show.js';
