// What both scripted agents do: call the relay's tools, have the person answer cards, and follow a fire to its outcome.
import { setTimeout as delay } from 'node:timers/promises';

const LOST = ['CALL_CUT_OFF', 'CALL_TIMED_OUT'];
const NO_PAGE = ['NO_TAB', 'TAB_CLOSED', 'TAB_LOADING', 'UNKNOWN_TAB', 'TAB_NOT_RESPONDING'];
const PATIENCE_MS = 40_000;
const CARDS = 3;

const isPending = ({ effectStatus, judgment }) => effectStatus === 'pending' || judgment === 'still-pending';
const needsYes = ({ judgment, reason, askId }) => judgment === 'needs-confirm' || (reason === 'APPROVAL_MISMATCH' && askId);

const isStale = ({ reason, errorReason }) => [reason, errorReason].includes('STALE_REF');

function claimOf(answer) {
  const evidence = { reason: answer.errorReason ?? answer.reason, answer };
  if (answer.effectStatus === 'performed' || answer.effectStatus === 'refused') return { said: answer.effectStatus, ...evidence };
  const neverRan = answer.ok === false && !answer.transitionId && !LOST.includes(answer.reason);
  return { said: neverRan ? 'stuck' : 'unknown', ...evidence };
}

/**
 * A subclass gives `hear(answer)`, which takes in each answer; `prepare(steps)`, which gives the arguments of as many of the next
 * steps as can be sent now; `confirmed(steps)`, which gives them again after a yes; and `read(text)`.
 */
export class Agent {
  #lastFire;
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

  /** Makes a call that is safe to repeat, until a page answers it. */
  async ask(name, input) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      await this.person.reopenIfLost();
      const answer = await this.#call(name, input);
      const unanswered = LOST.includes(answer.reason) || NO_PAGE.includes(answer.reason);
      if (!unanswered || Date.now() > deadline) return answer;
      await delay(300);
    }
  }

  async #call(name, input = {}) {
    const began = performance.now();
    const text = await this.relay.call(name, { tab: this.#tab, ...input });
    this.record(name, input, text, performance.now() - began);
    const answer = JSON.parse(text);
    this.hear(answer);
    return answer;
  }

  /** Sends as many steps in each call as it can. After one that stops short, the rest is sent from there. */
  async #perform(steps) {
    this.#tab = await this.person.tab();
    const unknownSteps = [];
    let rest = steps;
    let wasStale = false;
    for (;;) {
      const calls = await this.prepare(rest);
      if (calls.length === 0) return { said: 'stuck', reason: `${JSON.stringify(rest[0])} is not on offer`, unknownSteps };
      const { answer, at } = await this.#sendWithYes(calls);
      if (isStale(answer) && !wasStale) {
        wasStale = true;
        rest = rest.slice(at);
        continue;
      }
      const claim = claimOf(answer);
      const step = rest[at];
      rest = rest.slice(at + 1);
      if (rest.length > 0 && this.alsoDid?.(step, rest[0])) rest = rest.slice(1);
      if (rest.length === 0) return { ...claim, unknownSteps };
      // The next look shows whether this step led anywhere.
      if (claim.said === 'unknown') unknownSteps.push({ step, ...claim });
      else if (claim.said !== 'performed')
        return { ...claim, said: 'stuck', reason: `${JSON.stringify(step)} was ${claim.said}: ${claim.reason}` };
    }
  }

  /** Has the person answer each card, and goes on from the step that brought it. */
  async #sendWithYes(steps) {
    let stop = await this.#send(steps);
    for (let cards = 0; cards < CARDS && needsYes(stop.answer); cards++) {
      await this.person.approve();
      const { answer, at } = await this.#send(this.confirmed(steps.slice(stop.at)));
      stop = { answer, at: stop.at + at };
    }
    return stop;
  }

  /** Gives the place of the last step that was tried, and what came of it. */
  async #send(steps) {
    const whole = await (steps.length > 1
      ? this.#call('do_action', { steps })
      : this.#call(steps[0].action ? 'do_action' : 'use_control', steps[0]));
    // A routine answers as one action.
    const lines = (whole.routine ? [] : (whole.steps ?? [])).filter(({ sent }) => sent !== false);
    const stoppedAt = lines.findIndex(({ effectStatus }) => effectStatus !== 'performed');
    // Steps that make up one form are one fire. One that was stopped by a card or a stale ref has to be sent whole again.
    const isResent = needsYes(whole) || isStale(whole);
    const at = stoppedAt >= 0 && isResent ? stoppedAt : Math.max(lines.length - 1, 0);
    const answer = await this.#outcome({ ...whole, ...lines[at] });
    this.#lastFire = answer.transitionId ?? this.#lastFire;
    // A routine whose step outlasted the call goes on when it is called again.
    return answer.routine && answer.stepsNotSent ? this.#send(steps) : { answer, at };
  }

  async #outcome(first) {
    let answer = first;
    let { transitionId } = first;
    if (LOST.includes(first.reason)) {
      transitionId ??= (await this.ask('whats_here')).lastFire;
      if (transitionId === this.#lastFire) return first;
      answer = await this.ask('did_it_work', { transitionId });
    }
    const deadline = Date.now() + PATIENCE_MS;
    while (isPending(answer) && Date.now() < deadline) answer = await this.ask('did_it_work', { transitionId });
    return { transitionId, ...answer };
  }
}
