// The classic script. Its exports become the one global, `Footfall`.

import { init } from './load/init.js';

export * from './index.js';
export * from './relay/index.js';
export * from './sensor/index.js';
export * from './webmcp.js';

/** Resolves once calls work. */
export const ready: Promise<void> = init();

// A page that never awaits it still learns the cause, and one that awaits it late gets no unhandled rejection.
ready.catch(console.error);
