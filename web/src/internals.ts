// What the project's own tests and benchmarks need beside the facade. It is not among the package's exports.

export { serveTools } from './api/tools.js';
export { core, init } from './bridge/load/init.js';
export { Scope } from './bridge/scope.js';
export { signalsOf } from './dom/observe/signals.js';
export { Page } from './dom/page.js';
export { linkOf } from './host/link.js';
