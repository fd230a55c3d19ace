// The exploring agent, but it searches its first page as `peer-find` does, and reads the whole only if that is not enough.
import { ExploringAgent } from '../apps/drivers/exploring.mjs';

class FindingAgent extends ExploringAgent {
  #hasSearched = false;

  /** A search gives the lines that have all its words, so it is of use for a step that needs just one. */
  async prepare(steps) {
    const [{ control, fields }] = steps;
    if (!this.#hasSearched && !control.row && !fields) await this.ask('read_page', { find: control.name });
    this.#hasSearched = true;
    return super.prepare(steps);
  }
}

export async function findingAgentFor({ app, task }, { relay, proxy, ...rest }) {
  const { plans } = await import(`../apps/${app.name}/plans.mjs`);
  proxy.head = relay.head('data-explore="ask"');
  return new FindingAgent(relay, { steps: plans[task.name](task.input), ...rest });
}
