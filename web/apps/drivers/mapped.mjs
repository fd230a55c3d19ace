// An agent that has a map. It knows which actions a task takes, and sees only what the relay's tools return.
import { setTimeout as delay } from 'node:timers/promises';
import { startRelay } from './relay.mjs';

const LOST = ['CALL_CUT_OFF', 'CALL_TIMED_OUT'];
const NO_PAGE = ['NO_TAB', 'TAB_CLOSED', 'TAB_LOADING', 'UNKNOWN_TAB', 'TAB_NOT_RESPONDING'];
const PATIENCE_MS = 40_000;
const LOOKS = 12;
const CARDS = 3;

function withoutChecks(map) {
  return JSON.parse(JSON.stringify(map, (key, value) => (key === 'verifyPage' || key === 'rejectedWhen' ? undefined : value)));
}

const isPending = ({ effectStatus, judgment }) => effectStatus === 'pending' || judgment === 'still-pending';
const needsYes = ({ judgment, reason, askId }) => judgment === 'needs-confirm' || (reason === 'APPROVAL_MISMATCH' && askId);

function claimOf(answer) {
  const evidence = { reason: answer.errorReason ?? answer.reason, answer };
  if (answer.effectStatus === 'performed' || answer.effectStatus === 'refused') return { said: answer.effectStatus, ...evidence };
  const neverRan = answer.ok === false && !answer.transitionId && !LOST.includes(answer.reason);
  return { said: neverRan ? 'stuck' : 'unknown', ...evidence };
}

class Agent {
  #lastFire;
  #pageText;
  #tab;

  constructor(relay, { steps, person, record }) {
    Object.assign(this, { relay, steps, person, record });
  }

  /** Does the whole task, and gives what it was told of the last step. */
  attempt() {
    return this.#perform(this.steps);
  }

  retry() {
    return this.#perform(this.steps.slice(-1));
  }

  /** Gives what the agent can read on the page. It looks only if no answer has brought the text. */
  async read(text) {
    const known = () => JSON.stringify(this.#pageText ?? '');
    if (!known().includes(text)) await this.#lookFor(() => known().includes(text));
    return known();
  }

  async #call(name, input = {}) {
    const text = await this.relay.call(name, { tab: this.#tab, ...input });
    this.record(name, input, text);
    const answer = JSON.parse(text);
    this.#pageText = answer.pageText ?? this.#pageText;
    return answer;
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

  /** One look and one call do it all, unless a step stops short. Then the rest is sent from there. */
  async #perform(steps) {
    this.#tab = await this.person.tab();
    const unknownSteps = [];
    let rest = steps;
    for (;;) {
      if (!(await this.#waitForOffer(rest[0]))) return { said: 'stuck', reason: `${rest[0].action} is not on offer`, unknownSteps };
      const { answer, at } = await this.#sendWithYes(rest);
      const claim = claimOf(answer);
      const { action } = rest[at];
      rest = rest.slice(at + 1);
      if (rest.length === 0) return { ...claim, unknownSteps };
      // The next look shows whether this step led anywhere.
      if (claim.said === 'unknown') unknownSteps.push({ action, ...claim });
      else if (claim.said !== 'performed') return { ...claim, said: 'stuck', reason: `${action} was ${claim.said}: ${claim.reason}` };
    }
  }

  async #waitForOffer(step) {
    const isOffered = ({ action, instances }) => action === step.action && (!step.instance || instances?.includes(step.instance));
    const look = await this.#lookFor(({ actions }) => actions?.some(isOffered));
    this.#lastFire = look?.lastFire;
    return Boolean(look);
  }

  /** Has the person answer each card, and goes on from the step that brought it. */
  async #sendWithYes(steps) {
    let stop = await this.#send(steps);
    for (let cards = 0; cards < CARDS && needsYes(stop.answer); cards++) {
      await this.person.approve();
      const [held, ...later] = steps.slice(stop.at);
      const { answer, at } = await this.#send([{ ...held, confirm: true }, ...later]);
      stop = { answer, at: stop.at + at };
    }
    return stop;
  }

  /** Gives the place of the last step that was tried, and what came of it. */
  async #send(steps) {
    const whole = await this.#call('do_action', steps.length === 1 ? steps[0] : { steps });
    const lines = (whole.steps ?? []).filter(({ sent }) => sent !== false);
    const stoppedAt = lines.findIndex(({ effectStatus }) => effectStatus !== 'performed');
    const at = stoppedAt < 0 ? Math.max(lines.length - 1, 0) : stoppedAt;
    const answer = await this.#outcome({ ...whole, ...lines[at] });
    return { answer, at };
  }

  async #outcome(first) {
    let answer = first;
    let { transitionId } = first;
    if (LOST.includes(first.reason)) {
      transitionId ??= (await this.#ask('whats_here')).lastFire;
      if (transitionId === this.#lastFire) return first;
      answer = await this.#ask('did_it_work', { transitionId });
    }
    const deadline = Date.now() + PATIENCE_MS;
    while (isPending(answer) && Date.now() < deadline) answer = await this.#ask('did_it_work', { transitionId });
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
