// Does tasks on stock apps through the relay, and compares what the agent was told with what the app stored. See docs/apps.md.
import { parseArgs } from 'node:util';
import { launchChromium } from '../test/support/chromium.mjs';
import { startRelay } from './drivers/relay.mjs';
import { compareNames } from './names.mjs';
import { installApps, performAll } from './perform.mjs';
import { listJobs } from './runs.mjs';
import { failures, outlineTotals, replacesExploring, totals } from './score.mjs';

const text = { type: 'string' };
const { values: options } = parseArgs({
  options: {
    apps: text,
    agents: text,
    tasks: text,
    inputs: text,
    faults: text,
    checks: text,
    maps: text,
    keep: text,
    jobs: { ...text, default: '3' },
    verbose: { type: 'boolean' },
    names: { type: 'boolean' },
  },
});
if (!/^[1-9]\d?$/.test(options.jobs)) throw new Error(`--jobs takes a number from 1 to 99, not "${options.jobs}".`);

const apps = await installApps(options.apps);
const jobs = options.names ? [] : listJobs(apps, options);
const lessons = jobs.filter(({ teacher }) => teacher);

async function equip() {
  const relay = await startRelay();
  return { browser, relay, compares: true, stop: relay.stop };
}

let finished;
const browser = await launchChromium();
try {
  for (const app of options.tasks ? [] : apps) {
    const { count, missed } = await compareNames(app, browser);
    console.log(`${app.name}: ${count - missed.length} of ${count} controls are found by Chromium's role and name`);
    for (const control of missed) console.error(`Failed. ${JSON.stringify(control)}`);
    if (missed.length > 0) process.exitCode = 1;
  }
  finished = await performAll(jobs, { ...options, workers: Number(options.jobs), equip });
} finally {
  await browser.close();
}

if (options.names) process.exit();
const groupOf = ({ agent, fault }) => `${agent}, ${fault ? 'faults' : 'no fault'}`;
const groups = [...new Set(finished.map(groupOf))].sort();
console.table(Object.fromEntries(groups.map((group) => [group, totals(finished.filter((run) => groupOf(run) === group))])));
if (finished.some(({ pages }) => pages.length > 0)) console.table(outlineTotals(finished));
for (const run of finished.filter(replacesExploring)) {
  console.log(`${run.app.name} ${run.task.name}: ${run.tokens} tokens as a routine, and ${run.source.tokens} to explore`);
}
for (const failure of failures(finished, lessons)) {
  console.error(`Failed. ${failure}`);
  process.exitCode = 1;
}
