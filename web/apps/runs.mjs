import { FAULTS } from './faults.mjs';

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

  function faultsAt(place) {
    if (options.faults === 'all') return ['none', ...all];
    if (options.faults) return pick('faults', options.faults, ['none', ...all]);
    return ['none', ...Array.from({ length: FAULTS_PER_TASK }, (_, turn) => all[(place * FAULTS_PER_TASK + turn) % all.length])];
  }
  const checksAt = (place) => pick('checks', options.checks ?? (place % 2 ? 'off' : 'on'), ['on', 'off']);
  const applies = (task, fault) => fault === 'none' || (task.writes && !(task.signedOut && fault === 'signed-out'));

  const runs = [];
  for (const app of apps) {
    for (const [place, task] of app.tasks.entries()) {
      if (!taskNames.includes(task.name)) continue;
      for (const fault of faultsAt(place).filter((fault) => applies(task, fault))) {
        for (const checks of checksAt(place))
          runs.push({ app, task, fault: fault === 'none' ? undefined : fault, checks: checks === 'on' });
      }
    }
  }
  if (runs.length === 0) throw new Error('Nothing to run: faults apply only to tasks that write. Add "none" to --faults.');
  return runs;
}
