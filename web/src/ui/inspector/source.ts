// What the inspector's views need. It is all plain data and promises, since the session may be in the extension's worker.

import type { Unfinished } from '../../api/tools.js';
import type * as T from '../../api/types/index.js';
import type { Reach } from '../approvals/open-ask.js';
import type { Edit, Taught, TeachingStep, Undo } from './editing.js';
import type * as Shown from './shapes.js';

/** Which action, and for a repeating node which row. */
export interface ActionTarget {
  id: string;
  instance?: string | undefined;
}

/** The questions that the inspector asks of a session. `answerFor` in answers.ts answers each from a real one. */
export type Question =
  | { ask: 'overview' | 'map' | 'actions' | 'state' | 'asks' | 'gaps' | 'taught' }
  | { ask: 'export'; local: boolean }
  | { ask: 'key'; key: string }
  /** The records numbered from `first` up to, but not including, `end`. */
  | { ask: 'history'; first: number; end: number }
  | { ask: 'record'; id: string }
  | { ask: 'backlog'; limit: number }
  | { ask: 'standing'; askId: string }
  | ({ ask: 'elements' } & ActionTarget)
  // Only these change anything, so a host must take them from the inspector alone.
  | { ask: 'teach'; step: TeachingStep }
  | { ask: 'edit'; edit: Edit }
  | ({
      ask: 'try';
      input?: unknown;
      askAgain?: boolean;
      look?: boolean;
      fromStep?: number;
      unfinished?: Unfinished | undefined;
    } & ActionTarget)
  | { ask: 'withdraw'; askId: string }
  | { ask: 'decide'; askId: string; approve: boolean; reach?: Reach | undefined };

/** The answer to each question. */
export interface Answers {
  overview: Shown.Overview;
  map: Shown.MapPage[];
  actions: Shown.Prospect[];
  state: Shown.StateKey[];
  asks: Shown.OpenAsk[];
  gaps: Shown.BacklogRow[];
  key: { value?: unknown; why: string };
  history: Shown.HistoryRow[];
  record: Shown.RecordDetail | null;
  backlog: Shown.Backlog;
  standing: T.AskStatus | null;
  /** The refs of the action's elements, which `elementOf` resolves where the page is. */
  elements: number[];
  taught: Taught;
  export: string;
  teach: null;
  edit: Undo | null;
  try: Shown.Tried;
  decide: T.ApprovalResult;
  withdraw: T.ApprovalResult;
}

export interface InspectorSource {
  /** Both the question and its answer survive `JSON.stringify`. */
  ask(question: Question): Promise<unknown>;
  /** Calls back when the session may have changed. Returns the function that unsubscribes. */
  subscribe(changed: () => void): () => void;
  /** Outlines an action's element in the page, or with `undefined` takes the outline away. */
  outline(action: ActionTarget | undefined): void;
}

/** Asks a source, and gives the answer its type. */
export const ask = <Asked extends Question>(source: InspectorSource, question: Asked) =>
  source.ask(question) as Promise<Answers[Asked['ask']]>;
