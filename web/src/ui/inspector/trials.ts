// Follows each tried action through its approval. That goes on whether or not any view is on show.

import type { Tried } from './shapes.js';
import { ask, type InspectorSource, type Question } from './source.js';

export type TryQuestion = Question & { ask: 'try' };

/** One press of Try. */
export interface Trial {
  does: string;
  question: TryQuestion;
  tried: Tried;
  /** How its ask ended, if not with a yes. */
  ended?: 'declined' | 'lapsed';
}

export const askOf = ({ tried }: Trial) => (tried.judgment === 'needs-confirm' ? tried.askId : undefined);

class Trials {
  /** The view that is on show, if any. */
  view: { show(trial: Trial): void; failed(error: unknown): void } | undefined;
  readonly #waiting = new Map<string, Trial>();
  #unsubscribe: (() => void) | undefined;

  constructor(readonly source: InspectorSource) {}

  async attempt(does: string, question: TryQuestion): Promise<void> {
    try {
      const trial = { does, question, tried: await ask(this.source, question) };
      this.view?.show(trial);
      const askId = askOf(trial);
      if (!askId) return;
      this.#waiting.set(askId, trial);
      this.#unsubscribe ??= this.source.subscribe(() => this.#checkAll());
      this.#checkAll();
    } catch (error) {
      this.view?.failed(error);
    }
  }

  #checkAll(): void {
    for (const askId of this.#waiting.keys()) this.#check(askId).catch((error) => this.view?.failed(error));
  }

  async #check(askId: string): Promise<void> {
    const status = await ask(this.source, { ask: 'standing', askId });
    const trial = this.#waiting.get(askId);
    if (!trial || (status && !status.answer)) return;
    this.#waiting.delete(askId);
    if (this.#waiting.size === 0) {
      this.#unsubscribe?.();
      this.#unsubscribe = undefined;
    }
    if (status?.answer === 'approved') await this.attempt(trial.does, { ...trial.question, askAgain: false, look: false });
    else this.view?.show({ ...trial, ended: status ? 'declined' : 'lapsed' });
  }
}

const all = new WeakMap<InspectorSource, Trials>();

export function trialsOf(source: InspectorSource): Trials {
  const trials = all.get(source) ?? new Trials(source);
  all.set(source, trials);
  return trials;
}
