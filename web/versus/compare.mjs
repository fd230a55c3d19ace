import { isDone, totals } from '../apps/score.mjs';

/** The way of using the peer that each agent is held to, and the most that it may take of what that takes. */
const TARGETS = {
  exploring: { peer: 'peer', calls: 1, tokens: 0.6 },
  'exploring-find': { peer: 'peer-find', calls: 1, tokens: 0.6 },
  mapped: { peer: 'peer-find', calls: 0.7, tokens: 0.5 },
  routine: { peer: 'peer-find' },
};

const isPeers = ({ agent }) => agent.startsWith('peer');
const by = (agent, runs) => runs.filter((run) => run.agent === agent);
const nameOf = ({ app, task }) => `${app.name} ${task.name}`;
const inSeconds = (ms) => Math.round(ms / 100) / 10;

/** Gives a row for each agent, from the runs without a fault and those with one. */
export function summary(agents, plain, faulty) {
  const rowOf = (agent) => {
    const { runs, done, calls, tokens } = totals(by(agent, plain));
    const seconds = inSeconds(by(agent, plain).reduce((sum, { ms }) => sum + ms, 0));
    const all = totals(by(agent, [...plain, ...faulty]));
    const faults = by(agent, faulty).length;
    return { tasks: runs, done, calls, tokens, seconds, faults, 'false answers': all['false answers'], unknowns: all.unknowns };
  };
  return Object.fromEntries(agents.map((agent) => [agent, rowOf(agent)]));
}

/** Says which targets footfall misses. */
export function misses(plain, faulty) {
  const found = [];
  const falseAnswers = totals([...plain, ...faulty].filter((run) => !isPeers(run)))['false answers'];
  if (falseAnswers > 0) found.push(`footfall gave ${falseAnswers} false answers.`);
  for (const run of plain.filter((run) => !isDone(run))) found.push(`${run.agent} did not get ${nameOf(run)} done.`);

  for (const [agent, { peer, ...limits }] of Object.entries(TARGETS)) {
    const [own, theirs] = [by(agent, plain), by(peer, plain)];
    if (theirs.length === 0) continue;
    for (const [what, most] of Object.entries(limits)) {
      const share = totals(own)[what] / totals(theirs)[what];
      if (share > most) found.push(`${agent} takes ${Math.round(share * 100)}% of the ${what} of ${peer}, and may take ${most * 100}%.`);
    }
    for (const run of own) {
      const { ms } = theirs.find((other) => nameOf(other) === nameOf(run));
      if (run.ms > ms) found.push(`${agent} takes ${Math.round(run.ms)} ms for ${nameOf(run)}, and ${peer} ${Math.round(ms)}.`);
    }
  }
  return found;
}
