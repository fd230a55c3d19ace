// Does tasks on stock apps through the relay, and compares what the agent was told with what the app stored. See docs/apps.md.
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launchChromium } from '../test/support/chromium.mjs';
import { startRelay } from './drivers/relay.mjs';
import { runLesson } from './lesson.mjs';
import { compareNames } from './names.mjs';
import { listJobs, pick } from './runs.mjs';
import { failures, falsehood, hasUnknown, isDone, outlineTotals, replacesExploring, tookTooManyCalls, totals } from './score.mjs';
import { openSite } from './site.mjs';
import { runTrial } from './trial.mjs';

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

const folders = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(new URL(`${name}/app.mjs`, import.meta.url)));
const apps = await Promise.all(pick('apps', options.apps, folders).map(async (name) => ({ name, ...(await import(`./${name}/app.mjs`)) })));
const waiting = options.names ? [] : listJobs(apps, options);
const finished = [];
const lessons = waiting.filter(({ teacher }) => teacher);
/** For each job that has been taken, the promise of its end. */
const ends = new Map();

function report(run) {
  finished.push(run);
  const { app, task, agent, fault, checks, claims, pages } = run;
  const wrong = claims.map(falsehood).find(Boolean);
  const undone = !fault && !isDone(run);
  const said = claims.map(({ said, stored }) => `${said} (stored ${stored})`).join(', then ');
  const columns = [
    `${app.name} ${task.name}`.padEnd(30),
    (fault ?? '-').padEnd(11),
    (agent === 'mapped' && !checks ? 'no check' : agent).padEnd(9),
    said,
    `in ${run.calls} calls`,
  ];
  console.log(
    ...columns,
    wrong ? `FALSE: ${wrong}` : (claims[0].reason ?? ''),
    undone ? 'NOT DONE' : '',
    tookTooManyCalls(run) ? 'TOO MANY CALLS' : '',
  );
  if (wrong || undone || (!fault && hasUnknown(run))) console.log(`    ${JSON.stringify(claims)}`);
  for (const { address, lacks } of pages) if (lacks.length > 0) console.log(`    The outline of ${address} lacks ${lacks.join(', ')}`);
  for (const fault of run.faults) console.log(`    Its routine's map: ${fault}`);
  if (options.verbose) console.log([...run.transcript, ...pages.map(({ outline }) => outline)].join('\n'));
}

/** Takes jobs until none is left, with a relay and copies of the apps of its own. */
async function work(browser) {
  const relay = await startRelay();
  const sites = new Map();
  async function perform(job) {
    if (!sites.has(job.app)) sites.set(job.app, await openSite(job.app, browser));
    await ends.get(job.source);
    const means = { relay, site: sites.get(job.app) };
    if (!job.teacher) return report(Object.assign(job, await runTrial(job, means)));
    Object.assign(job, await runLesson(job, { ...means, report, maps: options.maps, keep: options.keep }));
    console.log(`${job.app.name}: the ${job.pupil} map has ${job.faults.length} faults`);
    for (const fault of job.faults) console.log(`    ${fault}`);
  }
  try {
    while (waiting.length > 0) {
      const job = waiting.shift();
      ends.set(job, perform(job));
      await ends.get(job);
    }
  } finally {
    await relay.stop();
    for (const site of sites.values()) site.stop();
  }
}

for (const app of apps) await app.install();
const browser = await launchChromium();
try {
  for (const app of options.tasks ? [] : apps) {
    const { count, missed } = await compareNames(app, browser);
    console.log(`${app.name}: ${count - missed.length} of ${count} controls are found by Chromium's role and name`);
    for (const control of missed) console.error(`Failed. ${JSON.stringify(control)}`);
    if (missed.length > 0) process.exitCode = 1;
  }
  await Promise.all(Array.from({ length: Math.min(Number(options.jobs), waiting.length) }, () => work(browser)));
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
