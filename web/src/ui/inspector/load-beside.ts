// Takes the place of load.ts in the classic script.

import { build } from 'footfall:build';
import { elementOf } from '../../dom/read/refs.js';

export async function loadInspector(): Promise<typeof import('./index.js')> {
  // The query keeps a cached copy of another build from being used.
  const address = new URL(`footfall-inspector.js?${build}`, import.meta.url).href;
  const { inspectWith }: typeof import('./inspect.js') = await import(address).catch((cause) => {
    throw new Error(`footfall: ${address} could not be loaded. Serve footfall-inspector.js beside footfall.js.`, { cause });
  });
  return { inspect: (session, options) => inspectWith(elementOf, session, options) };
}
