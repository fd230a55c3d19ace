// The agent that has a map, on an app whose last button has been renamed since. The person repairs the map once it is refused.
import { MappedAgent } from './mapped.mjs';

class RepairAgent extends MappedAgent {
  constructor(relay, { inspector, renamed, isUntouched, ...rest }) {
    super(relay, rest);
    Object.assign(this, { inspector, renamed, isUntouched });
  }

  async attempt() {
    // With no tab named, the relay's first answer may be that the last run's has closed.
    await this.relay.call('whats_here', {});
    const { said, reason, answer } = await super.attempt();
    if (said !== 'refused' || reason !== 'ELEMENT_NOT_FOUND') throw new Error(`the renamed button gave ${said}: ${reason}`);
    if (!answer.candidates?.[0]?.includes(`"${this.renamed.to}"`))
      throw new Error(`the candidates were ${JSON.stringify(answer.candidates)}`);
    if (!(await this.isUntouched())) throw new Error('the app has the result of an action that was refused');
    await this.inspector.repair();
    return this.retry();
  }
}

/** Readies the proxy for one run, and gives its agent. */
export async function agentFor({ app, task }, { relay, proxy, ...rest }) {
  const { map, steps } = await import(`../${app.name}/mapped.mjs`);
  proxy.head = relay.headWithPairing('data-map="/footfall/map.json" data-inspect');
  proxy.map = map;
  proxy.rename = task.renamed;
  return new RepairAgent(relay, { steps: steps[task.name](task.input), renamed: task.renamed, ...rest });
}
