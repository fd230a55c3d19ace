// Works through the jobs that runs.mjs lists.
import { existsSync, readdirSync } from 'node:fs';
import { runLesson } from './lesson.mjs';
import { AGENTS, pick } from './runs.mjs';
import { falsehood, hasUnknown, isDone, tookTooManyCalls } from './score.mjs';
import { openSite } from './site.mjs';
import { runTrial } from './trial.mjs';

/** Installs the apps in a comma-separated list, or all, and gives them. */
export async function installApps(list) {
  const folders = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(new URL(`${name}/app.mjs`, import.meta.url)));
  const apps = await Promise.all(pick('apps', list, folders).map(async (name) => ({ name, ...(await import(`./${name}/app.mjs`)) })));
  for (const app of apps) await app.install();
  return apps;
}

function print(run, verbose) {
  const { app, task, agent, fault, checks, claims, pages } = run;
  const wrong = claims.map(falsehood).find(Boolean);
  const undone = !fault && !isDone(run);
  const said = claims.map(({ said, stored }) => `${said} (stored ${stored})`).join(', then ');
  const columns = [
    `${app.name} ${task.name}`.padEnd(30),
    (fault ?? '-').padEnd(11),
    (agent === 'mapped' && !checks ? 'no check' : agent).padEnd(9),
    said,
    `in ${run.calls} calls, ${run.tokens} tokens and ${(run.ms / 1000).toFixed(1)} s`,
  ];
  console.log(
    ...columns,
    wrong ? `FALSE: ${wrong}` : (claims[0].reason ?? ''),
    undone ? 'NOT DONE' : '',
    AGENTS.includes(agent) && tookTooManyCalls(run) ? 'TOO MANY CALLS' : '',
  );
  if (wrong || undone || (!fault && hasUnknown(run))) console.log(`    ${JSON.stringify(claims)}`);
  for (const { address, lacks } of pages) if (lacks.length > 0) console.log(`    The outline of ${address} lacks ${lacks.join(', ')}`);
  for (const fault of run.faults) console.log(`    Its routine's map: ${fault}`);
  if (verbose) console.log([...run.transcript, ...pages.map(({ outline }) => outline)].join('\n'));
}

/**
 * Does the jobs in order, `workers` at a time, and gives the finished runs. Each worker has copies of the apps of its own, and what
 * `equip` gives it: a `browser`, a `relay`, `stop`, and anything else that a trial takes.
 */
export async function performAll(jobs, { workers, equip, maps, keep, verbose }) {
  const waiting = [...jobs];
  const finished = [];
  /** For each job that has been taken, the promise of its end. */
  const ends = new Map();

  function report(run) {
    finished.push(run);
    print(run, verbose);
  }

  async function perform(job, means) {
    await ends.get(job.source);
    if (!job.teacher) return report(Object.assign(job, await runTrial(job, means)));
    Object.assign(job, await runLesson(job, { ...means, report, maps, keep }));
    console.log(`${job.app.name}: the ${job.pupil} map has ${job.faults.length} faults`);
    for (const fault of job.faults) console.log(`    ${fault}`);
  }

  async function work() {
    const { browser, stop, ...means } = await equip();
    const sites = new Map();
    async function take(job) {
      if (!sites.has(job.app)) sites.set(job.app, await openSite(job.app, browser));
      await perform(job, { ...means, site: sites.get(job.app) });
    }
    try {
      while (waiting.length > 0) {
        const job = waiting.shift();
        ends.set(job, take(job));
        await ends.get(job);
      }
    } finally {
      await stop();
      for (const site of sites.values()) site.stop();
    }
  }

  await Promise.all(Array.from({ length: Math.min(workers, waiting.length) }, work));
  return finished;
}
