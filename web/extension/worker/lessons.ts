import { proposeActions } from '../../src/api/teach.js';
import type { Lesson } from '../../src/dom/teach/observe.js';
import { TEACH_MOST_LESSONS } from '../../src/generated/rules.js';
import type { TeachingView } from '../requests.js';
import type { TabStore } from './mirror.js';

interface Progress {
  recording: boolean;
  full: boolean;
  count: number;
}

const PROGRESS = 'teaching';
const keyOf = (at: number) => `lesson:${at}`;

/** What a person has shown in one tab, until it is saved or discarded. */
export class Lessons {
  /** What the person has typed meanwhile. It is never stored. */
  readonly typed = new Set<string>();
  #proposals: TeachingView['proposals'] | undefined;

  constructor(readonly store: TabStore) {}

  get #progress(): Progress | undefined {
    const text = this.store.getItem(PROGRESS);
    return text === undefined ? undefined : JSON.parse(text);
  }

  #note(change: Partial<Progress>): void {
    this.store.note(PROGRESS, JSON.stringify({ recording: false, full: false, count: 0, ...this.#progress, ...change }));
  }

  get recording(): boolean {
    return this.#progress?.recording === true;
  }

  set recording(recording: boolean) {
    this.#note({ recording });
  }

  /** It is taken after a pause too, since the last gesture's outcome comes only then. */
  add(lesson: Lesson): void {
    const progress = this.#progress;
    if (!progress || progress.full) return;
    this.#proposals = undefined;
    try {
      if (progress.count >= TEACH_MOST_LESSONS) throw new RangeError('too many lessons');
      this.store.setItem(keyOf(progress.count), JSON.stringify(lesson));
      this.#note({ count: progress.count + 1 });
    } catch {
      this.#note({ recording: false, full: true });
    }
  }

  all(): Lesson[] {
    return Array.from({ length: this.#progress?.count ?? 0 }, (_, at) => JSON.parse(this.store.getItem(keyOf(at)) as string));
  }

  view(): TeachingView | undefined {
    const progress = this.#progress;
    if (!progress) return undefined;
    this.#proposals ??= proposeActions(this.all());
    return { recording: progress.recording, full: progress.full, proposals: this.#proposals };
  }

  discard(): void {
    for (let at = this.#progress?.count ?? 0; at >= 0; at--) this.store.removeItem(keyOf(at));
    this.store.removeItem(PROGRESS);
    this.typed.clear();
    this.#proposals = undefined;
  }
}
