// Makes fresh copies of what Go has sent once, which is quicker than reading it again.

type Fields = Record<string, unknown>;

/** Makes a copy of an edge, with another offer. */
export type EdgeCopier = (offerRef: Fields) => Fields;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/** Returns a function that copies data as it is now. What is not in `own` is the app's or frozen, and stays shared. */
function copierOf(data: unknown, own: Set<unknown>): () => unknown {
  if (!own.has(data)) return () => data;
  if (Array.isArray(data)) {
    const items = data.map((item) => copierOf(item, own));
    return () => items.map((copy) => copy());
  }
  const model = { ...(data as Fields) };
  const inner = fieldCopiers(model, own);
  return () => {
    const object = { ...model };
    for (const { key, copy } of inner) object[key] = copy();
    return object;
  };
}

/** The fields that a shallow copy would leave shared, each with its copier. */
function fieldCopiers(model: Fields, own: Set<unknown>): { key: string; copy: () => unknown }[] {
  return Object.keys(model).flatMap((key) => (own.has(model[key]) ? [{ key, copy: copierOf(model[key], own) }] : []));
}

const copyFlat = (row: Fields) => ({ ...row });

/** The fields that every edge has are named, since an engine is quicker with those. */
export function edgeCopier(edge: Fields, own: Set<unknown>): EdgeCopier {
  const evidence = (edge.evidence as Fields[]).map(copyFlat);
  const model: Fields = { ...edge, evidence: undefined, offerRef: undefined };
  const inner = fieldCopiers(model, own);
  return (offerRef) => {
    const copy = { ...model };
    copy.evidence = evidence.map(copyFlat);
    copy.offerRef = offerRef;
    for (const field of inner) copy[field.key] = field.copy();
    return copy;
  };
}

/** Copies plain data. What is frozen is the graph's own, and stays shared. */
function deepCopy(data: Fields): Fields {
  const copy = (Array.isArray(data) ? data.slice() : Object.assign({}, data)) as Fields;
  for (const key in copy) {
    const value = copy[key];
    if (isObject(value) && !Object.isFrozen(value)) copy[key] = deepCopy(value);
  }
  return copy;
}

/** Copies a record, but for its payload. The fields that every record has are named, since an engine is quicker with those. */
export function copyRecord(record: Fields): Fields {
  // Adding a field to a spread copy makes V8 build a new hidden class each time, which only a full collection frees.
  const copy: Fields = 'payload' in record ? { ...record } : Object.assign({}, record);
  for (const key in record) {
    const value = record[key];
    if (!isObject(value) || key === 'payload') continue;
    if (key === 'cause') copy.cause = { ...value };
    else if (key === 'attribution') copy.attribution = { ...value };
    else if (key === 'evidence' && (value as unknown as unknown[]).length === 0) copy.evidence = [];
    else copy[key] = deepCopy(value);
  }
  return copy;
}
