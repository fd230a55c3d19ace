import type { InteractionSession } from '../api/session/interaction.js';
import { scope } from '../api/session/keys.js';
import type { Teaching } from '../api/teaching.js';

/** Keeps one tab's lessons. `setItem` throws if there is no room. */
export interface LessonStore {
  getItem(key: string): string | null | undefined;
  setItem(key: string, text: string): void;
  removeItem(key: string): void;
}

/** The tag's store. Storage that is blocked throws only when it is used. */
export const lessonsInTab: LessonStore = {
  getItem: (key) => sessionStorage.getItem(key),
  setItem: (key, text) => sessionStorage.setItem(key, text),
  removeItem: (key) => sessionStorage.removeItem(key),
};

export function lessonsInMemory(): LessonStore {
  const texts = new Map<string, string>();
  return {
    getItem: (key) => texts.get(key),
    setItem: (key, text) => void texts.set(key, text),
    removeItem: (key) => void texts.delete(key),
  };
}

export const LESSONS_PREFIX = 'footfall:lessons:';

/** The session must be linked to its page. With no store, the lessons last as long as it does. */
export function teachingOf(session: InteractionSession, store: LessonStore | undefined): Teaching {
  const core = session[scope];
  const listeners = new Set<() => void>();
  core.call(
    'openLessons',
    (key: string) => JSON.parse(store?.getItem(LESSONS_PREFIX + key) ?? 'null'),
    (key: string, data: unknown) =>
      data ? store?.setItem(LESSONS_PREFIX + key, JSON.stringify(data)) : store?.removeItem(LESSONS_PREFIX + key),
    () => queueMicrotask(() => listeners.forEach((listener) => void listener())),
  );
  return {
    state: () => core.call('teachingState'),
    start: () => core.call('teach', true, false),
    stop: () => core.call('teach', false, false),
    point: (pointing = true) => core.call('teach', undefined, pointing),
    discard: (keys) => core.call('discardLessons', keys),
    restore: (keys) => core.call('discardLessons', keys, true),
    drafts: (map) => core.call('drafts', map),
    notices: () => core.call('notices'),
    accept: (map, drafts) => core.call('acceptDrafts', map, drafts),
    lessons: () => core.call('lessons'),
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
