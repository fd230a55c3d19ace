// The bridge without the facade. It is not among the package's exports.

export { core, init } from './load/init.js';
export { Scope } from './scope.js';
