// What the inspector's views need. It is all plain data and promises, since the session may be in the extension's worker.

/** The questions that the inspector asks of a session. `answerFor` in answers.ts answers each from a real one. */
export type Question = { ask: string } & Record<string, unknown>;

export interface InspectorSource {
  /** Both the question and its answer survive `JSON.stringify`. */
  ask(question: Question): Promise<unknown>;
  /** Calls back when the session may have changed. Returns the function that unsubscribes. */
  subscribe(changed: () => void): () => void;
  /** Outlines an action's element in the page, or with `undefined` takes the outline away. */
  outline(action: { id: string; instance?: string | undefined } | undefined): void;
}
