// The classic script. Its exports become the one global, `Footfall`.

import { init } from './bridge/load/init.js';
import { type Ready, runTag } from './host/tag.js';

export * from './script-api.js';

/** Resolves once calls work. With `data-map`, `data-explore` or `data-inspect` on the tag it is what `start` gives. */
export const ready: Ready = runTag(init);
