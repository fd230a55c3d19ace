// Keeps a view's answers up to date with its source.

import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Edit } from './editing.js';
import { type Answers, ask, type InspectorSource, type Question } from './source.js';

export interface Live {
  source: InspectorSource;
  /** Moves whenever the session may have changed. */
  revision: number;
  /** Shows that the source could not answer. */
  failed(error: unknown): void;
  /** Tries an action as an agent, and shows what comes of it under every view. */
  attempt(does: string, question: Question & { ask: 'try' }): void;
  /** Edits the map, and shows `says` or the fault under every view. It gives whether the edit was made. */
  edit(edit: Edit, says: string): Promise<boolean>;
  /** Counts the edits that have been answered. */
  edits: number;
  /** Turns to an action's Try button. */
  tryOut(id: string): void;
  /** The action that is being turned to. It is set until that has the focus. */
  wanted: { current: string | undefined };
  /** The record that is being turned to. It is set until the timeline shows that. */
  wantedRecord: { current: string | undefined };
}

export const LiveContext = createContext<Live | undefined>(undefined);
export const useLive = () => useContext(LiveContext) as Live;

/** A busy session is looked at no more often than this. */
const PAUSE_MS = 60;

/** Counts a source's changes. The first of a burst counts at once, and the rest together. */
export function useRevision(source: InspectorSource): number {
  const [revision, setRevision] = useState(0);
  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    let missed = false;
    function changed(): void {
      missed = pause !== undefined;
      if (missed) return;
      setRevision((last) => last + 1);
      pause = setTimeout(() => {
        pause = undefined;
        if (missed) changed();
      }, PAUSE_MS);
    }
    const unsubscribe = source.subscribe(changed);
    return () => {
      clearTimeout(pause);
      unsubscribe();
    };
  }, [source]);
  return revision;
}

/**
 * Gives the latest answer, and keeps the one before until a new one has come.
 * It asks again at each change to the session, or with `until` only when that changes.
 */
export function useAnswer<Asked extends Question>(question: Asked, until?: string): Answers[Asked['ask']] | undefined {
  const { source, revision, failed } = useLive();
  const [answer, setAnswer] = useState<Answers[Asked['ask']]>();
  const turns = useRef({ asked: 0, shown: 0 }).current;
  useEffect(() => {
    const turn = ++turns.asked;
    ask(source, question).then((answered) => {
      if (turn < turns.shown) return;
      turns.shown = turn;
      setAnswer(answered);
    }, failed);
  }, [source, JSON.stringify(question), until ?? revision]);
  return answer;
}
