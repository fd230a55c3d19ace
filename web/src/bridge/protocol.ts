// The vocabulary shared with jsbridge/wire, where the format is described. Both lists are compared with Go's at start-up.

export enum Tag {
  End,
  Undefined,
  Null,
  False,
  True,
  Float,
  Date,
  String,
  BigInt,
  Unreadable,
  Array,
  Object,
  Map,
  Set,
  Again,
  Lent,
  Private,
  Options,
  Utf8,
  Held,
  Define,
  Shared,
  Frozen,
  Closure,
  Promise,
  Resolved,
  Live,
  Copy,
  Row,
  Numbered,
  Remember,
  Recall,
  Reoffer,
}

/** What Go has JavaScript do. Those before `now` need no answer, and the last two end a reply. */
export enum Order {
  hold,
  defer,
  setTimer,
  watchPage,
  cancel,
  resolve,
  updateRecord,
  forgetRecord,
  now,
  warn,
  await,
  get,
  owns,
  peek,
  call,
  clone,
  contents,
  remember,
  text,
  match,
  return,
  throw,
}

/** What sort of thing a lent object is. */
export enum Class {
  Function,
  Symbol,
  Array,
  Plain,
  Instance,
}

/** A word with one of these bits is a whole value: a slot in the string cache, or a small whole number. */
export const CACHED_BIT = 0x8000;
export const SMALL_BIT = 0x4000;

export const MAX_WORDS = 32 * 2 ** 20;

/** The objects lent to Go by the calls in progress. Each call takes its own off again as it ends. */
export const lent: unknown[] = [];

/** One float, and the same bytes as four words. */
export const float = new Float64Array(1);
export const floatWords = new Uint16Array(float.buffer);
