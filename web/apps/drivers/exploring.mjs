// An agent that has no map. It follows a task's plan, and knows of the page only what the outline's text has shown it.
import { setTimeout as delay } from 'node:timers/promises';
import { controlsLike, linesOf } from '../outline-text.mjs';
import { Agent } from './agent.mjs';

const READS = 4;
const FIELD_ROLES = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'checkbox'];

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

export class ExploringAgent extends Agent {
  /** The lines that it has been shown of this page, those of the latest answer first. */
  #lines = [];
  #next;

  constructor(relay, { beforeUse, ...rest }) {
    super(relay, rest);
    this.beforeUse = beforeUse;
  }

  hear({ outline, changed, next, reason }) {
    if (reason === 'STALE_REF') this.#lines = [];
    if (outline === undefined && changed === undefined) return;
    const fresh = linesOf(outline ?? changed);
    const isOtherPage = fresh[0].role === 'page';
    const isReplaced = ({ ref }) => ref && fresh.some((line) => line.ref === ref);
    this.#lines = [...fresh, ...(isOtherPage ? [] : this.#lines.filter((line) => !isReplaced(line)))];
    this.#next = next;
  }

  /** Steps that only set a field leave the page as it is, so the step after them can go in the same call. */
  async prepare(steps) {
    if (!(await this.#readUntil(() => this.#argumentsOf(steps[0])))) return [];
    await this.beforeUse();
    const calls = [];
    for (const step of steps) {
      const call = this.#argumentsOf(step);
      if (call) calls.push(call);
      if (!call || step.value === undefined) break;
    }
    return calls;
  }

  confirmed(steps) {
    return steps.map((step) => ({ ...step, confirm: true }));
  }

  retry() {
    this.#lines = [];
    return super.retry();
  }

  read(text) {
    return this.#readUntil(() => this.#lines.some(({ words }) => words.join(' ').includes(text)));
  }

  /** Reads on, or again, only while it lacks something. */
  async #readUntil(isEnough) {
    for (let reads = 0; reads < READS && !isEnough(); reads++) {
      if (reads > 0 && !this.#next) await delay(400);
      await this.ask('read_page', this.#next && { from: this.#next });
    }
    return Boolean(isEnough());
  }

  /** Gives nothing unless the step's control and all its fields have been shown. Of like fields it takes the one nearest the control. */
  #argumentsOf({ control, fields = {}, value }) {
    const [own] = controlsLike(this.#lines, control);
    if (!own) return;
    const distance = (line) => Math.abs(this.#lines.indexOf(line) - this.#lines.indexOf(own));
    const refOf = (name) => controlsLike(this.#lines, { role: FIELD_ROLES, name }).sort((a, b) => distance(a) - distance(b))[0]?.ref;
    const values = Object.entries(fields).map(([label, value]) => [refOf(label), value]);
    if (values.some(([ref]) => !ref)) return;
    return {
      ref: own.ref,
      ...(values.length > 0 && { fields: asText(Object.fromEntries(values)) }),
      ...(value !== undefined && { input: asText(value) }),
    };
  }
}

/** Readies the proxy for one run, and gives its agent. It calls `beforeUse` on each page that it is about to use. */
export async function agentFor({ app, task }, { relay, proxy, ...rest }) {
  const { plans } = await import(`../${app.name}/plans.mjs`);
  proxy.head = relay.head('data-explore="ask"');
  return new ExploringAgent(relay, { steps: plans[task.name](task.input), ...rest });
}
