import { buildNavigationGraph, init } from 'footfall';
import { initSchema } from 'footfall/schema';
import { watchPage } from 'footfall/sensor';
import { shop } from './shop.js';

async function main() {
  await Promise.all([init(), initSchema()]);
  // This works only if the bundler gave both entry points the same core.
  watchPage(buildNavigationGraph('site', { pages: { home: {} } }).createSession(), { root: document }).stop();
  return shop();
}

window.outcome = main();
