import { placeOf, type View } from './facts.js';

/** How a document came to be. Go's end is `Document` in sensor/protocol/scene.go. */
export interface DocumentFacts {
  id: string;
  revisit: boolean;
  status: number;
  redirected: boolean;
  path: string;
  startedAt: number;
}

const known = new WeakMap<Document, DocumentFacts>();
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function readDocument({ document, performance }: View): DocumentFacts {
  let facts = known.get(document);
  if (!facts) {
    const entry = performance.getEntriesByType?.('navigation')[0] as PerformanceNavigationTiming | undefined;
    facts = {
      id: newId(),
      revisit: entry?.type === 'reload' || entry?.type === 'back_forward',
      status: entry?.responseStatus ?? 0,
      redirected: Boolean(entry?.redirectCount),
      path: placeOf(new URL(entry && URL.canParse(entry.name) ? entry.name : document.URL)).path,
      startedAt: performance.timeOrigin,
    };
    known.set(document, facts);
  }
  return facts;
}

/** A document that is back from the back-forward cache counts as another. */
export function noteRestored(view: View): void {
  known.set(view.document, { ...readDocument(view), id: newId(), revisit: true, redirected: false, startedAt: Date.now() });
}
