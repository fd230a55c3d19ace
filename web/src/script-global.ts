// The types of the classic script.

import type * as script from './script.js';

declare global {
  const Footfall: typeof script;
}
