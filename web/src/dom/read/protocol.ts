// The commands that Go's sensor/page sends, where each field is described.

export interface Locator {
  /** The one element that it stands for, whatever its other parts say. */
  ref?: number;
  role?: string;
  selector?: string;
  /** Patterns that the name must all fit, each as the pieces between its wildcards. */
  names?: string[][];
  /** A pattern for the element's own text. */
  text?: string[];
  within?: Locator;
}

export interface Rows {
  node: string;
  selector: string;
  keySelector?: string;
  keyAttribute?: string;
}

export interface Step {
  element?: Locator;
  rows?: Rows;
  keys?: string[];
  otherwise?: string;
}

export interface Plan {
  selectors: string[];
  namedSelectors: string[];
  texts?: boolean;
  wary?: boolean;
  /** The whole names that locators ask for. */
  names?: string[];
  roles: Locator[];
  rows: Rows[];
}

type Fact =
  | 'rendered'
  | 'state'
  | 'text'
  | 'value'
  | 'entry'
  | 'secret'
  | 'unsent'
  | 'identity'
  | 'use'
  | 'form'
  | 'syntax'
  | 'fresh'
  | 'mark'
  | 'scrolling'
  | 'transcript'
  | 'changes';

export interface Query {
  find?: Locator;
  scope: Step[];
  ref?: number;
  under?: number;
  near?: number;
  focused?: true;
  outsideRows?: Rows;
  limit: number;
  since?: number;
  want: Partial<Record<Fact, true>>;
  plan?: Plan;
  set?: Locator[];
  unset?: Locator[];
  visit?: string;
  links?: true;
  asField?: true;
  part?: number;
  day?: string;
}

export interface Key {
  name: string;
  ctrl?: true;
  meta?: true;
  shift?: true;
  alt?: true;
  mod?: true;
}

export interface FileData {
  name: string;
  type: string;
  base64: string;
}

/** The moves of a drag and of an upload. */
export type LongMove = 'grip' | 'carry' | 'drop' | 'compare' | 'findChooser' | 'attach' | 'bringFiles' | 'dropFiles';

export interface Touch {
  move:
    | LongMove
    | 'stopAnswering'
    | 'visit'
    | 'scrollView'
    | 'rightDown'
    | 'rightUp'
    | 'hover'
    | 'scroll'
    | 'reveal'
    | 'down'
    | 'focus'
    | 'up'
    | 'type'
    | 'commit'
    | 'leave'
    | 'away'
    | 'press'
    | 'choose';
  ref: number;
  clicks: number;
  top?: number;
  text: string;
  paste?: true;
  step?: number;
  slowly?: true;
  /** Not Go's: a person has cut in, so the keys that are left go without pauses. */
  atOnce?: boolean;
  to?: number;
  at?: 'before' | 'after';
  files?: FileData[];
  dialog?: 'accept' | 'dismiss';
  reply?: string;
  yields?: true;
  final?: true;
  confined?: true;
  key: Key;
  options: number[];
}
