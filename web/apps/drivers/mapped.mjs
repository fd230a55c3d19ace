// An agent that has a map. It knows which actions a task takes, and sees only what the relay's tools return.
import { setTimeout as delay } from 'node:timers/promises';
import { Agent } from './agent.mjs';

const LOOKS = 12;

function withoutChecks(map) {
  return JSON.parse(JSON.stringify(map, (key, value) => (key === 'verifyPage' || key === 'rejectedWhen' ? undefined : value)));
}

export class MappedAgent extends Agent {
  #pageText;

  hear({ pageText }) {
    this.#pageText = pageText ?? this.#pageText;
  }

  /** One look and one call do it all, once the first step is on offer. */
  async prepare(steps) {
    const [step] = steps;
    const isOffered = ({ action, instances }) => action === step.action && (!step.instance || instances?.includes(step.instance));
    return (await this.lookFor(({ actions }) => actions?.some(isOffered))) ? steps : [];
  }

  confirmed([held, ...later]) {
    return [{ ...held, confirm: true }, ...later];
  }

  /** Says whether the agent can read this on the page. It looks only if no answer has brought it, and reads on in what was cut. */
  async read(text) {
    const isKnown = () => JSON.stringify(this.#pageText ?? '').includes(text);
    if (isKnown()) return true;
    let from;
    const accept = ({ more }) => {
      from = more?.pageText?.from;
      return isKnown();
    };
    return this.lookFor(accept, () => ({ from }));
  }

  async lookFor(accept, query = () => ({})) {
    for (let looks = 0; looks < LOOKS; looks++) {
      if (accept(await this.ask('whats_here', query()))) return true;
      await delay(400);
    }
    return false;
  }
}

/** Readies the proxy for one run, and gives its agent. */
export async function agentFor({ app, task, checks }, { relay, proxy, person, record }) {
  const { map, steps } = await import(`../${app.name}/mapped.mjs`);
  proxy.head = relay.head('data-map="/footfall/map.json"');
  proxy.map = checks ? map : withoutChecks(map);
  return new MappedAgent(relay, { steps: steps[task.name](task.input), person, record });
}
