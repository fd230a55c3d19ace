// Fills in the parts of Go's standing queries that only a gesture can give. sensor/protocol/ahead.go names them.

import type { Query, Step } from '../read/protocol.js';

const EACH_REF = -1;
const GESTURE_ROW = '';

/** An element of a gesture's path, with each container of which it is a row, and its key there. */
export interface PathElement {
  ref: number;
  rows?: [node: string, key: string][];
}

/** `rows` has the latest key that a gesture was in, by container. A query about a row that nobody has used is left out. */
export function fillIn(standing: Query[], path: PathElement[], rows: Map<string, string>): Query[] {
  const inRow = (step: Step) => {
    if (step.keys?.[0] !== GESTURE_ROW) return step;
    const key = rows.get(step.rows?.node ?? '');
    return key === undefined ? undefined : { ...step, keys: [key] };
  };
  return standing.flatMap((query) => {
    if (query.ref === EACH_REF) return path.map(({ ref }) => ({ ...query, ref }));
    const scope = query.scope.map(inRow);
    return scope.every((step) => step !== undefined) ? [{ ...query, scope }] : [];
  });
}
