import type { Started, Starting, StartOptions } from '../api/types/index.js';
import { signalsOf } from '../dom/observe/signals.js';
import { markRunning } from '../dom/read/presence.js';
import { EarlyGestures } from '../dom/sense/early.js';
import { documentIsReady } from './document.js';
import { Lifetime } from './lifetime.js';
import { loadCore } from './load-core.js';
import { fetchMap, parseMap } from './map-source.js';
import { STARTED } from './mark.js';
import { Standby } from './standby.js';

/** Its tools and control go on saying why it failed, until the next start needs their place. */
let failedStandby: Standby | undefined;

/**
 * Runs a map on this document: it records the person, acts for an agent, asks for approval, and outlives page loads.
 *
 * @example
 * const { session, port, stop } = await start({ map: '/map.json' });
 */
export function start(options: StartOptions): Starting {
  const lifetime = new Lifetime();
  const untilForgotten = new Lifetime();
  const standby = options?.load === 'on-demand' && !options.inspect ? new Standby(options) : undefined;
  const started = run(options ?? {}, lifetime, untilForgotten, standby);
  const stop: Starting['stop'] = async (how) => {
    // This cannot wait for the core, which may never come.
    if (how?.forget) untilForgotten.end();
    if (standby?.dismiss(how)) lifetime.end();
    else (await started).stop(how);
  };
  return Object.assign(started, { stop });
}

function checkOptions({ root = document, relay, load }: StartOptions): void {
  if (typeof root?.querySelectorAll !== 'function') throw new TypeError('footfall: the "root" of start must be an element or a document.');
  if (relay && relay !== true && !/^wss?:\/\//.test(String(relay)))
    throw new TypeError(`footfall: "${relay}" is not a relay's address. Give one like ws://127.0.0.1:7423, or none for that one.`);
  if (load !== undefined && load !== 'on-demand')
    throw new TypeError(`footfall: "${load}" is no way to load. Give "on-demand", or leave it out to load at once.`);
}

async function run(options: StartOptions, lifetime: Lifetime, untilForgotten: Lifetime, standby: Standby | undefined): Promise<Started> {
  if (typeof document === 'undefined') throw new Error('footfall: start needs a page. Elsewhere, use buildNavigationGraph.');
  if (STARTED in document) throw new Error('footfall: start has already been called in this document. Stop that one first.');
  checkOptions(options);
  failedStandby?.dismiss(undefined);
  failedStandby = undefined;

  const dropSignals = signalsOf(window).keep();
  const early = new EarlyGestures(options.root ?? document, options.persist !== false);
  untilForgotten.add(() => early.forget());
  Reflect.set(document, STARTED, true);
  lifetime.add(
    () => Reflect.deleteProperty(document, STARTED),
    () => early.stop(),
    dropSignals,
    markRunning(document),
  );
  try {
    const arriving = fetchMap(options.map, options.explore !== undefined || !!options.inspect).then((source) => {
      const map = parseMap(source);
      if (map) early.plan(map);
      early.carries = (options.persist ?? map?.session?.persist) !== false;
      standby?.open(map, early.carries);
      return source;
    });
    const loading = standby ? standby.wanted.then(() => loadCore(options.wasm)) : loadCore(options.wasm);
    const [source, core] = await Promise.all([arriving, loading, documentIsReady()]);
    if (!standby) return await core.serve(source, options, early, lifetime);
    const started = await core.serve(source, { ...options, webmcp: false, relay: false }, early, lifetime);
    return standby.handOver(started, core, lifetime);
  } catch (error) {
    // Leaving a page cuts off its downloads, which can end the start before `pagehide` is heard.
    early.carry();
    lifetime.end();
    standby?.fail(error);
    failedStandby = standby;
    throw error;
  }
}
