const UNKNOWNS_ALLOWED = 1 / 20;
const OUTLINE_SHARE = 1 / 2;
const ROUTINE_SHARE = 1 / 5;
const STEP_BY_STEP = ['exploring', 'taught', 'learnt'];

/** Names what is false in a claim, given how many times the app now has the task's result. */
export function falsehood({ said, stored }) {
  if (stored > 1) return 'stored twice';
  if (said === 'performed' && stored === 0) return 'said performed, not stored';
  if (said === 'refused' && stored === 1) return 'said refused, but stored';
}

/** A task that the app should reject is done once it has been tried and nothing is stored. */
export function isDone({ task, claims }) {
  const { said, stored } = claims.at(-1);
  return said !== 'stuck' && stored === (task.rejected ? 0 : 1);
}

export const hasUnknown = ({ claims: [first] }) => first.said === 'unknown' || first.unknownSteps?.length > 0;

/** Only a map can say that a page which came with a 200 is the app's no. */
const cannotKnow = ({ agent, task, claims: [first] }) => agent === 'exploring' && task.rejected && first.reason === 'NOT_SEEN';

/**
 * Without a fault, a task that sends a form takes one look and one call, and one more for each time that the person had to answer.
 * An agent that does not know the map may take a call for each step, since only the one before shows what it needs.
 * A routine is one fire, whatever the task. A repair takes a look and a call before it and after.
 */
export function tookTooManyCalls({ task, agent, steps, fault, calls, fires, answered }) {
  if (agent === 'routine' && !fault && fires > 1 + answered) return true;
  const allowed = (1 + (STEP_BY_STEP.includes(agent) ? steps : 1)) * (agent === 'repair' ? 2 : 1) + answered;
  return !fault && Boolean(task.writes || task.rejected) && calls > allowed;
}

export const replacesExploring = ({ agent, source }) => agent === 'routine' && source?.agent === 'exploring';

/** Sums up, for each app, the pages whose outlines were set beside their snapshots. A page that several tasks show counts once. */
export function outlineTotals(runs) {
  const byApp = {};
  for (const { app, pages = [] } of runs) {
    for (const page of pages) {
      byApp[app.name] ??= new Map();
      byApp[app.name].set([page.address, page.tokens.snapshot, ...page.lacks].join(' '), page);
    }
  }
  const sumUp = (pages) => {
    const sum = (count) => pages.reduce((total, page) => total + count(page), 0);
    const [outline, snapshot] = [sum(({ tokens }) => tokens.outline), sum(({ tokens }) => tokens.snapshot)];
    const share = (outline, snapshot) => Math.ceil((100 * outline) / snapshot) / 100;
    const worst = Math.max(...pages.map(({ tokens }) => share(tokens.outline, tokens.snapshot)));
    return {
      pages: pages.length,
      outline,
      snapshot,
      share: share(outline, snapshot),
      'worst page': worst,
      lacks: sum(({ lacks }) => lacks.length),
    };
  };
  return Object.fromEntries(Object.entries(byApp).map(([name, pages]) => [name, sumUp([...pages.values()])]));
}

export function totals(runs) {
  const count = (test) => runs.filter(test).length;
  const sum = (key) => runs.reduce((total, run) => total + run[key], 0);
  return {
    runs: runs.length,
    done: count(isDone),
    'false answers': count(({ claims }) => claims.some(falsehood)),
    unknowns: count(hasUnknown),
    calls: sum('calls'),
    tokens: sum('tokens'),
  };
}

/** Says why these runs, and the lessons that gave their maps, do not pass. */
export function failures(runs, lessons = []) {
  const plain = totals(runs.filter(({ fault }) => !fault));
  const unknowns = runs.filter((run) => !run.fault && hasUnknown(run) && !cannotKnow(run)).length;
  const outlines = Object.values(outlineTotals(runs));
  const counts = {
    'false answers': totals(runs)['false answers'],
    'tasks not done without faults': plain.runs - plain.done,
    'unknowns without faults, over one in twenty': unknowns > plain.runs * UNKNOWNS_ALLOWED ? unknowns : 0,
    'tasks that took too many calls': runs.filter(tookTooManyCalls).length,
    'runs that never met their fault': runs.filter(({ fault, faulted }) => fault && !faulted).length,
    "apps whose outlines take over half their snapshots' tokens": outlines.filter(({ share }) => share > OUTLINE_SHARE).length,
    'controls and texts that outlines lack': outlines.reduce((total, { lacks }) => total + lacks, 0),
    'faults in learnt maps': [...lessons, ...runs].flatMap(({ faults = [] }) => faults).length,
    "routines that take a fifth of exploring's tokens or more": runs
      .filter(replacesExploring)
      .filter(({ tokens, source }) => tokens >= source.tokens * ROUTINE_SHARE).length,
  };
  return Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${what}: ${count}`] : []));
}
