import type { FilterOperators } from './filters.js';

/** Finds elements. All the parts that are given must match. */
export interface ElementLocator {
  readonly role?: string;
  /** The whole accessible name. In an action it may use `$payload`, `$payload.key` and `$instance`. */
  readonly name?: string;
  /** The element's own text. It may use the same placeholders. */
  readonly text?: string;
  /** A pattern for the name, in which `*` stands for any text. */
  readonly nameMatches?: string;
  /** CSS. */
  readonly selector?: string;
  readonly within?: ElementLocator;
}

/** What a person does to an element. `'check'` takes a boolean, and acts only if the control differs. */
export type Actuation = 'click' | 'dblclick' | 'rightclick' | 'check' | 'type' | 'select' | 'hover' | 'drag' | 'press' | 'upload';

export interface ElementBinding {
  readonly kind: 'element';
  readonly locator: ElementLocator;
  readonly actuation?: Actuation;
  /** Where a `'drag'` ends. */
  readonly to?: ElementLocator;
  /** Ends the drag beside `to`, for sorting. */
  readonly at?: 'before' | 'after';
  /** Answers a native dialog that the gesture raises. A `prompt` is given the payload. */
  readonly dialog?: 'accept' | 'dismiss';
  /** Makes the typing and this key one action. */
  readonly submitKey?: 'Enter';
  /** Leaving the edited field counts too. */
  readonly submitOnBlur?: boolean;
  /** Lets the sensor record what a person entered, but for secrets. */
  readonly capture?: boolean;
  /** Makes a whole form one action, by giving the field for each key of the payload. */
  readonly fields?: Readonly<Record<string, ElementLocator>>;
  /** The gesture that reveals the control, such as opening a row's menu. */
  readonly opener?: { readonly locator: ElementLocator; readonly actuation?: 'click' | 'dblclick' | 'rightclick' | 'hover' | 'press' };
}

/** One thing that the page shows once an action has worked. Its texts may use `$payload`, `$payload.key` and `$instance`. */
export interface PageCheck {
  readonly target?: ElementLocator;
  /** Looks for the target in the fire's row, and not in the whole page. */
  readonly inRow?: boolean;
  readonly is?: 'present' | 'absent' | 'visible' | 'enabled' | 'checked' | 'unchecked';
  /** Some target contains this. */
  readonly text?: string;
  /** Some target says exactly this. */
  readonly textIs?: string;
  readonly count?: FilterOperators | 'more' | 'fewer';
  /** The targets' number or text differs from before the gesture. */
  readonly changed?: boolean;
  readonly route?: string;
  readonly query?: Readonly<Record<string, string>>;
}

/** One fact that is read from the page. */
export type PageReading =
  | { readonly count: ElementLocator }
  | { readonly present: ElementLocator }
  | { readonly checked: ElementLocator }
  | { readonly text: ElementLocator }
  | { readonly texts: ElementLocator }
  | { readonly value: ElementLocator };

/** Finds the rendered rows of a repeating container, and the key of each. */
export interface RowsDef {
  readonly selector: string;
  readonly key: { readonly text: string } | { readonly attribute: string; readonly selector?: string };
}

/** In a `VerifyFailure`, a check of `verifyPage` that did not hold. */
export interface FailedCheck {
  check: string;
  expected: PageCheck;
  result: false;
}

/** A settlement's `error` when the app or the driver said no, or the outcome on a page is unknown. */
export interface PageRefusal {
  reason:
    | 'APP_REJECTED'
    | 'ELEMENT_NOT_FOUND'
    | 'ELEMENT_AMBIGUOUS'
    | 'ELEMENT_DISABLED'
    | 'ELEMENT_HIDDEN'
    | 'ELEMENT_GUARDED'
    | 'STALE_REF'
    | 'FORM_INVALID'
    | 'PAYLOAD_UNUSABLE'
    | 'APPROVAL_MISMATCH'
    | 'DRIVER_STOPPED'
    | 'PERSON_BUSY'
    | 'UNSENT_TEXT'
    | 'DUPLICATE_EXECUTION'
    | 'STORAGE_FAILED'
    | 'OUTCOME_UNKNOWN'
    | 'SERVER_REJECTED'
    | 'DIALOG_DISMISSED'
    | 'NEEDS_PERSON'
    | 'VERIFY_FAILED'
    | 'ARRIVED_ELSEWHERE'
    | 'SIGNED_OUT'
    | 'SERVER_ERROR'
    | 'CUT_OFF'
    | 'PARTLY_ACCEPTED'
    | 'VALUE_DIFFERS'
    | 'NOT_SEEN'
    | 'NOTHING_SEEN'
    | 'NO_ANSWER';
  /** The controls that a locator which matches nothing may have meant, the likeliest first. */
  candidates?: string[];
  explanation: string;
  /** With `APPROVAL_MISMATCH`: the new ask, for the form as it now stands. */
  askId?: string;
  /** The page's own words. They are untrusted. */
  messages?: string[];
  fields?: string[];
}

/** What the page showed when a person was asked. Their yes is bound to it. */
export interface ConfirmOnPage {
  address: string;
  /** The readings of the action's page, containers and row, by node path. */
  shows: Record<string, Record<string, unknown>>;
  /** The values in its form that the input does not set. Secret and hidden ones are bound too, but not shown. */
  form: { name: string; value: unknown }[];
}
