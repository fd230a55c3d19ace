// An agent whose map was learnt. It follows a task's plan, and knows of the map only what its tools' answers have said.
import { chooseAction } from '../choose.mjs';
import { MappedAgent } from './mapped.mjs';

export class TaughtAgent extends MappedAgent {
  #offer = {};
  #does = '';

  hear(answer) {
    super.hear(answer);
    const { actions = this.#offer.actions, pageText = this.#offer.pageText } = answer;
    this.#offer = { actions, pageText };
  }

  callFor(step, offer) {
    return chooseAction(step, offer);
  }

  /** It sends one step at a time, and looks only when the answers so far offer no action for it. */
  async prepare([step]) {
    const call = () => this.callFor(step, this.#offer);
    if (!call() && !(await this.lookFor(call))) return [];
    this.#does = this.#offer.actions.find(({ action }) => action === call().action).does;
    return [call()];
  }

  /** An action with an opener says that it makes both gestures. */
  alsoDid(step, next) {
    return this.#does.includes(`"${next.control?.name}" after "${step.control?.name}"`);
  }
}

/** Readies the proxy for one run, and gives its agent. */
export async function agentFor({ app, task, source }, { relay, proxy, person, record }) {
  const { plans } = await import(`../${app.name}/plans.mjs`);
  proxy.head = relay.head('data-map="/footfall/map.json" data-explore="off"');
  proxy.map = source.map;
  return new TaughtAgent(relay, { steps: plans[task.name](task.input), person, record });
}
