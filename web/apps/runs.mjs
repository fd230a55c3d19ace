import { FAULTS } from './faults.mjs';

const AGENTS = ['mapped', 'exploring'];
const FAULTS_PER_TASK = 2;

/** Gives the names in a comma-separated list, or all that are known if there is no list. */
export function pick(option, list, known) {
  const names = list?.split(',') ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`--${option} has no "${unknown}". Use any of: ${known.join(', ')}.`);
  return names;
}

/** Lists the runs to make. A task's default faults and checks follow from its place in its app, whatever else is picked. */
export function listRuns(apps, options) {
  const all = Object.keys(FAULTS);
  const taskNames = pick('tasks', options.tasks, [...new Set(apps.flatMap(({ tasks }) => tasks.map(({ name }) => name)))]);

  const agents = pick('agents', options.agents, AGENTS);
  const inputs = pick('inputs', options.inputs ?? 'first', ['first', 'second']);

  // The agents take different faults, so that between them a task meets twice as many.
  function faultsAt(place, agent) {
    if (options.faults === 'all') return ['none', ...all];
    if (options.faults) return pick('faults', options.faults, ['none', ...all]);
    const first = (place + AGENTS.indexOf(agent)) * FAULTS_PER_TASK;
    return ['none', ...Array.from({ length: FAULTS_PER_TASK }, (_, turn) => all[(first + turn) % all.length])];
  }
  const checksAt = (place, agent) =>
    agent === 'mapped' ? pick('checks', options.checks ?? (place % 2 ? 'off' : 'on'), ['on', 'off']) : ['off'];
  const applies = (task, fault) => fault === 'none' || (task.writes && !(task.signedOut && fault === 'signed-out'));

  function runsOf(app, task, place, agent) {
    const faults = faultsAt(place, agent).filter((fault) => applies(task, fault));
    return faults.flatMap((fault) =>
      checksAt(place, agent).map((checks) => ({ app, task, agent, fault: fault === 'none' ? undefined : fault, checks: checks === 'on' })),
    );
  }

  const runs = [];
  for (const app of apps) {
    for (const [place, task] of app.tasks.entries()) {
      if (!taskNames.includes(task.name)) continue;
      for (const input of inputs) {
        const given = input === 'first' ? task : { ...task, ...task.second };
        runs.push(...agents.flatMap((agent) => runsOf(app, given, place, agent)));
      }
    }
  }
  if (runs.length === 0) throw new Error('Nothing to run: faults apply only to tasks that write. Add "none" to --faults.');
  return runs;
}
