import { deferred } from '../deferred.js';

/** Lets a start that loads on demand know that the app has called `init`, without bringing the bridge along. */
export const coreIsWanted = deferred<void>();
