// What the global `Footfall` has, besides `ready`.

export * from './index.js';
export * from './relay.js';
export * from './sensor.js';
export * from './transport/webmcp.js';
export { loadInspector } from './ui/inspector/load.js';
