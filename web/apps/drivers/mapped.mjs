// An agent that has a map. It knows which actions a task takes, and sees only what the relay's tools return.
import { setTimeout as delay } from 'node:timers/promises';
import { startRelay } from './relay.mjs';

const LOST = ['CALL_CUT_OFF', 'CALL_TIMED_OUT'];
const NO_PAGE = ['NO_TAB', 'UNKNOWN_TAB', 'TAB_NOT_RESPONDING'];
const PATIENCE_MS = 40_000;
const LOOKS = 12;

function withoutChecks(map) {
  return JSON.parse(JSON.stringify(map, (key, value) => (key === 'verifyPage' || key === 'rejectedWhen' ? undefined : value)));
}

const isPending = ({ effectStatus, judgment }) => effectStatus === 'pending' || judgment === 'still-pending';

function claimOf(answer) {
  const evidence = { reason: answer.errorReason ?? answer.reason, answer };
  if (answer.effectStatus === 'performed' || answer.effectStatus === 'refused') return { said: answer.effectStatus, ...evidence };
  const neverRan = answer.ok === false && !answer.transitionId && !LOST.includes(answer.reason);
  return { said: neverRan ? 'stuck' : 'unknown', ...evidence };
}

class Agent {
  #lastFire;
  #tab;

  constructor(relay, { steps, person, record }) {
    Object.assign(this, { relay, steps, person, record });
  }

  /** Does the whole task, and gives what it was told of the last step. */
  async attempt() {
    this.#tab = await this.person.tab();
    const unknownSteps = [];
    for (const step of this.steps.slice(0, -1)) {
      const claim = await this.#do(step);
      // The look before the next step shows whether this one led anywhere.
      if (claim.said === 'unknown') unknownSteps.push({ action: step.action, ...claim });
      else if (claim.said !== 'performed') return { ...claim, said: 'stuck', reason: `${step.action} was ${claim.said}: ${claim.reason}` };
    }
    return { ...(await this.retry()), unknownSteps };
  }

  retry() {
    return this.#do(this.steps.at(-1));
  }

  /** Gives what the agent can read on the page, as soon as that has the text. */
  async read(text) {
    const look = await this.#lookFor(({ pageText }) => JSON.stringify(pageText ?? '').includes(text));
    return JSON.stringify(look?.pageText ?? '');
  }

  async #call(name, input = {}) {
    const text = await this.relay.call(name, { tab: this.#tab, ...input });
    this.record(name, input, text);
    return JSON.parse(text);
  }

  /** Makes a call that is safe to repeat, until a page answers it. */
  async #ask(name, input) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      await this.person.reopenIfLost();
      const answer = await this.#call(name, input);
      const unanswered = LOST.includes(answer.reason) || NO_PAGE.includes(answer.reason);
      if (!unanswered || Date.now() > deadline) return answer;
      await delay(300);
    }
  }

  async #lookFor(accept) {
    for (let looks = 0; looks < LOOKS; looks++) {
      const look = await this.#ask('whats_here');
      if (accept(look)) return look;
      await delay(400);
    }
  }

  async #do(step) {
    const isOffered = ({ action, instances }) => action === step.action && (!step.instance || instances?.includes(step.instance));
    const look = await this.#lookFor(({ actions }) => actions?.some(isOffered));
    if (!look) return { said: 'stuck', reason: `${step.action} is not on offer` };
    this.#lastFire = look.lastFire;

    let answer = await this.#call('do_action', step);
    if (answer.judgment === 'needs-confirm') {
      await this.person.approve();
      answer = await this.#call('do_action', { ...step, confirm: true });
    }
    return claimOf(await this.#outcome(answer));
  }

  async #outcome(first) {
    let answer = first;
    let { transitionId } = first;
    if (LOST.includes(first.reason)) {
      transitionId = (await this.#ask('whats_here')).lastFire;
      if (transitionId === this.#lastFire) return first;
      answer = await this.#ask('did_it_work', { transitionId });
    }
    const deadline = Date.now() + PATIENCE_MS;
    while (isPending(answer) && Date.now() < deadline) {
      await delay(500);
      answer = await this.#ask('did_it_work', { transitionId });
    }
    return { transitionId, ...answer };
  }
}

export async function start() {
  const relay = await startRelay();
  return {
    /** Readies the proxy for one run, and gives its agent. */
    async agentFor({ app, task, checks, proxy, person, record }) {
      const { map, steps } = await import(`../${app.name}/mapped.mjs`);
      proxy.head = relay.head;
      proxy.map = checks ? map : withoutChecks(map);
      return new Agent(relay, { steps: steps[task.name](task.input), person, record });
    },
    stop: relay.stop,
  };
}
