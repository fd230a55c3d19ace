// State, conditions on it, and the evidence that they give.

/** What the app has reported, by top-level key. */
export type SessionState = Record<string, unknown>;

/** A function of a copy of the state. It is declared as a method so that its parameter may be given a narrower type. */
export type StateReader<Answer> = { read(state: SessionState): Answer }['read'];

/** Tests on one state value. All that are given must hold. */
export interface FilterOperators {
  readonly eq?: unknown;
  readonly ne?: unknown;
  readonly gt?: unknown;
  readonly gte?: unknown;
  readonly lt?: unknown;
  readonly lte?: unknown;
  readonly in?: readonly unknown[];
  readonly notIn?: readonly unknown[];
}

export type FilterOperator = keyof FilterOperators;

/** Conditions by state key, such as `{ cartCount: { gt: 0 } }`. A key that has no value yet never fails. */
export type WhereFilter = Readonly<Record<string, FilterOperators>>;

/** One operator of a filter, tried against the state. */
export interface Condition {
  key: string;
  op: FilterOperator;
  /** The operand in the filter. */
  threshold: unknown;
  /** The state value as short text. */
  actualSummary: string;
  result: boolean;
  redacted: boolean;
}

/** The conditions behind a verdict. */
export type Evidence = Condition[];
