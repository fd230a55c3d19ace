const UNKNOWNS_ALLOWED = 1 / 20;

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

/** Without a fault, a task that sends a form takes one look and one call, and one more for each time that the person had to answer. */
export const tookTooManyCalls = ({ task, fault, calls, answered }) =>
  !fault && Boolean(task.writes || task.rejected) && calls > 2 + answered;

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

/** Says why these runs do not pass. */
export function failures(runs) {
  const plain = totals(runs.filter(({ fault }) => !fault));
  const counts = {
    'false answers': totals(runs)['false answers'],
    'tasks not done without faults': plain.runs - plain.done,
    'unknowns without faults, over one in twenty': plain.unknowns > plain.runs * UNKNOWNS_ALLOWED ? plain.unknowns : 0,
    'tasks that took too many calls': runs.filter(tookTooManyCalls).length,
    'runs that never met their fault': runs.filter(({ fault, faulted }) => fault && !faulted).length,
  };
  return Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${what}: ${count}`] : []));
}
