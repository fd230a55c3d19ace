import { isDone, totals } from '../apps/score.mjs';

/** The most that each agent may take of what the peer takes. */
const SHARES = { exploring: { calls: 1, tokens: 0.6 }, mapped: { calls: 0.7, tokens: 0.5 } };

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

/** Says which targets footfall misses. Each figure is held to the better of the peer's two ways. */
export function misses(plain, faulty) {
  const found = [];
  const ours = plain.filter((run) => !isPeers(run));
  const falseAnswers = totals([...ours, ...faulty.filter((run) => !isPeers(run))])['false answers'];
  if (falseAnswers > 0) found.push(`footfall gave ${falseAnswers} false answers.`);
  for (const run of plain.filter((run) => !isDone(run))) found.push(`${run.agent} did not get ${nameOf(run)} done.`);

  const theirs = plain.filter(isPeers);
  const ways = [...new Set(theirs.map(({ agent }) => agent))].map((agent) => totals(by(agent, theirs)));
  for (const [agent, limits] of Object.entries(SHARES)) {
    for (const [what, most] of Object.entries(limits)) {
      const share = totals(by(agent, ours))[what] / Math.min(...ways.map((way) => way[what]));
      if (share > most) found.push(`${agent} takes ${Math.round(share * 100)}% of the peer's ${what}, and may take ${most * 100}%.`);
    }
  }
  for (const run of ours) {
    const best = Math.min(...theirs.filter((other) => nameOf(other) === nameOf(run)).map(({ ms }) => ms));
    if (run.ms > best) found.push(`${run.agent} takes ${Math.round(run.ms)} ms for ${nameOf(run)}, and the peer ${Math.round(best)}.`);
  }
  return found;
}
