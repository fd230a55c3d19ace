// Does tasks on stock apps through the relay, and compares what the agent was told with what the app stored. See docs/apps.md.
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launchChromium } from '../test/support/chromium.mjs';
import { start as startDriver } from './drivers/mapped.mjs';
import { compareNames } from './names.mjs';
import { AppProxy } from './proxy.mjs';
import { listRuns, pick } from './runs.mjs';
import { failures, falsehood, hasUnknown, isDone, tookTooManyCalls, totals } from './score.mjs';
import { runTrial } from './trial.mjs';

const text = { type: 'string' };
const { values: options } = parseArgs({
  options: {
    apps: text,
    tasks: text,
    faults: text,
    checks: text,
    jobs: { ...text, default: '3' },
    verbose: { type: 'boolean' },
    names: { type: 'boolean' },
  },
});
if (!/^[1-9]\d?$/.test(options.jobs)) throw new Error(`--jobs takes a number from 1 to 99, not "${options.jobs}".`);

const folders = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(new URL(`${name}/app.mjs`, import.meta.url)));
const apps = await Promise.all(pick('apps', options.apps, folders).map(async (name) => ({ name, ...(await import(`./${name}/app.mjs`)) })));
const waiting = options.names ? [] : listRuns(apps, options);
const finished = [];

function print(run) {
  const { app, task, fault, checks, claims } = run;
  const wrong = claims.map(falsehood).find(Boolean);
  const undone = !fault && !isDone(run);
  const said = claims.map(({ said, stored }) => `${said} (stored ${stored})`).join(', then ');
  const columns = [
    `${app.name} ${task.name}`.padEnd(30),
    (fault ?? '-').padEnd(11),
    checks ? 'check   ' : 'no check',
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
  if (options.verbose) console.log(run.transcript.join('\n'));
}

/** Takes runs until none is left, with a relay and copies of the apps of its own. */
async function work(browser) {
  const driver = await startDriver();
  const sites = new Map();
  try {
    while (waiting.length > 0) {
      const run = waiting.shift();
      if (!sites.has(run.app)) {
        const server = await run.app.start();
        const proxy = new AppProxy({ port: server.port, isWrite: run.app.isWrite });
        await proxy.start();
        sites.set(run.app, { server, proxy, context: await browser.newContext({ baseURL: proxy.origin }) });
      }
      Object.assign(run, await runTrial(run, { driver, ...sites.get(run.app) }));
      finished.push(run);
      print(run);
    }
  } finally {
    await driver.stop();
    for (const { server, proxy } of sites.values()) {
      proxy.stop();
      server.stop();
    }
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
console.table({
  'no fault': totals(finished.filter(({ fault }) => !fault)),
  faults: totals(finished.filter(({ fault }) => fault)),
  all: totals(finished),
});
for (const failure of failures(finished)) {
  console.error(`Failed. ${failure}`);
  process.exitCode = 1;
}
