// Whether memory levels off: half a million settled fires in one session, and then ten thousand sessions that are disposed.

import * as footfall from '../dist/index.js';
import { core, Scope } from '../dist/internals.js';
import { openShop, report } from './workload.mjs';

const residentMB = () => process.memoryUsage.rss() / 1e6;
const { session, fire } = openShop(footfall);

let early = 0;
for (let fired = 1; fired <= 500_000; fired++) {
  await fire();
  if (fired % 1000 === 0) await new Promise(setImmediate);
  if (fired === 100_000) early = residentMB();
}
const peak = (process.resourceUsage().maxRSS * 1024) / 1e6;
report('peak resident memory over 500,000 fires', peak, 250, 'MB', `${(process.cpuUsage().user / 1e6).toFixed(1)} s of processor time`);
report('that against the level at 100,000', peak / early, 1.25, 'x');
session.dispose();

const probe = Scope.open(core());
const before = probe.call('countHeld').scopes;
const disposed = [];
for (let made = 0; made < 10_000; made++) {
  const shop = openShop(footfall);
  await shop.fire();
  shop.session.dispose();
  disposed.push(shop.session); // Otherwise the collector could cover up for dispose.
}
report(`left in Go by ${disposed.length} disposed sessions`, probe.call('countHeld').scopes - before, 0, 'scopes');
