import { FAULTS } from './faults.mjs';

export const AGENTS = ['mapped', 'exploring', 'taught', 'learnt', 'routine', 'repair'];
const TEACHERS = { taught: 'person', learnt: 'agent' };
const FAULTS_PER_TASK = 2;

/** Gives the names in a comma-separated list, or all that are known if there is no list. */
export function pick(option, list, known) {
  const names = list?.split(',') ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`--${option} has no "${unknown}". Use any of: ${known.join(', ')}.`);
  return names;
}

const withInput = (task, input) => (input === 'first' ? task : { ...task, ...task.second });
export const applies = (task, fault) => task.writes && !(task.signedOut && fault === 'signed-out');

/** A task's default faults follow from its place in its app. The agents take different ones, so that between them it meets more. */
function faultsFor(agent, place, asked) {
  const all = Object.keys(FAULTS);
  if (asked === 'all') return ['none', ...all];
  if (asked) return pick('faults', asked, ['none', ...all]);
  const turn = place + AGENTS.indexOf(agent);
  const count = agent === 'mapped' || agent === 'exploring' ? FAULTS_PER_TASK : turn % 2;
  return ['none', ...Array.from({ length: count }, (_, more) => all[(turn * FAULTS_PER_TASK + more) % all.length])];
}

/** Lists an app's lessons and runs. A lesson has a `teacher` and `runs` of its own. A run with a `source` uses the map which that leaves. */
function jobsOf(app, { agents, taskNames, inputs, faults, checks, maps }) {
  const isPicked = (task) => task && taskNames.includes(task.name);
  const tasks = app.tasks.filter(isPicked);
  const placeOf = ({ name }) => app.tasks.findIndex((task) => task.name === name);
  const runsOf = (agent, task, more) =>
    faultsFor(agent, placeOf(task), faults).flatMap((fault) => {
      if (fault === 'none') return [{ app, task, agent, ...more }];
      return applies(task, fault) ? [{ app, task, agent, fault, ...more }] : [];
    });
  const plainRun = (agent, task, more) => ({ app, task, agent, ...more });
  const jobs = [];

  // A routine is saved from the taught agent's run, so that has to be made.
  const needs = (agent) => agents.includes(agent) || (agent === 'taught' && agents.includes('routine'));
  for (const agent of tasks.length > 0 ? Object.keys(TEACHERS).filter(needs) : []) {
    const teacher = TEACHERS[agent];
    const source = {
      app,
      teacher,
      pupil: agent,
      runs: maps ? [] : tasks.map((task) => plainRun(teacher === 'agent' ? 'exploring' : teacher, task)),
    };
    jobs.push(source);
    for (const task of tasks) {
      const second = withInput(task, 'second');
      const savesRoutine = agent === 'taught' && agents.includes('routine') && !task.rejected;
      const own = agents.includes(agent) ? runsOf(agent, second, { source }) : [];
      if (!savesRoutine) {
        jobs.push(...own);
        continue;
      }
      const saving = plainRun(agent, second, { source, savesRoutine });
      jobs.push(saving, ...own.filter(({ fault }) => fault), ...runsOf('routine', task.routineIsFixed ? second : task, { source: saving }));
    }
  }
  const isInLesson = (run) =>
    !run.fault && jobs.some(({ runs }) => runs?.some(({ agent, task }) => agent === run.agent && task === run.task));

  for (const task of tasks) {
    for (const given of inputs.map((input) => withInput(task, input))) {
      const checked = pick('checks', checks ?? (placeOf(task) % 2 ? 'off' : 'on'), ['on', 'off']);
      if (agents.includes('mapped')) jobs.push(...checked.flatMap((checks) => runsOf('mapped', given, { checks: checks === 'on' })));
      if (agents.includes('exploring')) jobs.push(...runsOf('exploring', given).filter((run) => !isInLesson(run)));
    }
    if (agents.includes('repair') && task.renamed) jobs.push(plainRun('repair', task, { checks: true }));
  }

  if (agents.includes('routine') && isPicked(app.longTask)) {
    const source = plainRun('exploring', app.longTask, { savesRoutine: true });
    jobs.push(source, plainRun('routine', withInput(app.longTask, 'second'), { source }));
  }
  return jobs;
}

/** Lessons come first, since they are long, and each run comes well after its source. */
const rank = (job) => (job.source ? rank(job.source) + 2 : Number(!job.teacher));

/** Lists what is to be done, in order. */
export function listJobs(apps, options) {
  const known = apps.flatMap(({ tasks, longTask }) => tasks.concat(longTask ?? []).map(({ name }) => name));
  const picked = {
    ...options,
    taskNames: pick('tasks', options.tasks, [...new Set(known)]),
    agents: pick('agents', options.agents, AGENTS),
    inputs: pick('inputs', options.inputs ?? 'first', ['first', 'second']),
  };
  const jobs = apps.flatMap((app) => jobsOf(app, picked));
  if (jobs.length === 0) throw new Error('Nothing to run: faults apply only to tasks that write. Add "none" to --faults.');
  return jobs.sort((a, b) => rank(a) - rank(b));
}
