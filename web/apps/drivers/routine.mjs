// An agent whose map has the task as a routine. It knows the task's goal and values, and the routine only from `whats_here`.
import { chooseRoutine } from '../choose.mjs';
import { TaughtAgent } from './taught.mjs';

class RoutineAgent extends TaughtAgent {
  callFor(task, offer) {
    return chooseRoutine(task, offer);
  }
}

/** Readies the proxy for one run, and gives its agent. */
export async function agentFor({ app, task, source }, { relay, proxy, person, record }) {
  const { plans } = await import(`../${app.name}/plans.mjs`);
  proxy.head = relay.head('data-map="/footfall/map.json" data-explore="off"');
  proxy.map = source.map;
  return new RoutineAgent(relay, { steps: [{ goal: task.goal, plan: plans[task.name](task.input) }], person, record });
}
