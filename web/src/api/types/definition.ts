import type { StateReader, WhereFilter } from './filters.js';
import type { ElementBinding, ElementLocator, PageCheck, PageReading, RowsDef } from './page.js';
import type { ConcurrencyPolicy, FreshnessPolicy, Observability, PrincipalPolicy } from './policies.js';

/** What must be true afterwards for the action to count as having worked. */
export type VerifyContract = WhereFilter | StateReader<boolean>;

/** Why a control is switched off, and who can change that. */
export interface BlockedBecause {
  readonly says: string;
  readonly clearedBy: 'app' | 'user' | 'invalid';
}

/** Marks a choice as the person's to make. It informs an agent and refuses nothing. */
export interface HumanDecides {
  /** A label for the choice, of at most 200 characters. */
  readonly about?: string;
  /** Holds once the choice has been made. */
  readonly doneWhen?: WhereFilter;
}

/** The part that an action plays in a flow. */
export type CanonicalRole = 'next' | 'prev' | 'submit' | 'cancel' | 'back' | 'open' | 'close' | 'action';

/** The gesture that performs an action. */
export type Binding =
  | ElementBinding
  | { readonly kind: 'keychord'; readonly chord: string; readonly dialog?: ElementBinding['dialog'] }
  | { readonly kind: 'programmatic'; readonly provider: string }
  | { readonly kind: 'url'; readonly href: string }
  | { readonly kind: 'tab'; readonly target: string };

/** A JSON Schema. It needs a `type` or `properties` to be told apart from other objects. */
export type JsonSchemaInput =
  | { readonly type: string; readonly [keyword: string]: unknown }
  | { readonly properties: object; readonly [keyword: string]: unknown }
  // A schema whose type is an interface has no index signature.
  | { readonly type?: string | readonly string[]; readonly properties?: object };

/** Anything that checks a value the way a Zod schema does. */
export type ValidatorInput = { safeParse(value: unknown): { success: boolean } } | { parse(value: unknown): unknown };

/** A schema from any library that implements Standard Schema. */
export interface StandardSchemaInput {
  readonly '~standard': { validate(value: unknown): unknown };
}

/** The contract for an action's payload. */
export type InputSchema = JsonSchemaInput | ValidatorInput | StandardSchemaInput;

export interface ActionDef {
  /** What the action does, in words meant for a model. */
  readonly does: string;
  /** While this is false the action is not offered. */
  readonly when?: WhereFilter;
  /** The page that the action leads to. */
  readonly goTo?: string;
  /** `'none'` refuses any payload; leaving it out accepts any. */
  readonly input?: InputSchema | 'none';
  /** While this is false the action is offered, but as disabled. */
  readonly enabledWhen?: WhereFilter;
  readonly verify?: VerifyContract;
  /** What the page must show once the action has worked. A list must all hold. */
  readonly verifyPage?: PageCheck | readonly PageCheck[];
  /** Finds the app's own error messages. One that appears after the gesture refuses the fire. */
  readonly rejectedWhen?: ElementLocator;
  /** Names the write that the action sends. Only that counts, and the fire waits for it. `path` is a route. */
  readonly request?: { readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'; readonly path: string };
  /** How long `verify` may take to come true, for a page that renders late. */
  readonly verifyWithinMs?: number;
  readonly blockedBecause?: BlockedBecause | (() => BlockedBecause | undefined);
  readonly humanDecides?: HumanDecides;
  readonly principalPolicy?: PrincipalPolicy;
  readonly observability?: Observability;
  readonly freshness?: FreshnessPolicy;
  readonly concurrency?: ConcurrencyPolicy;
  readonly binding?: Binding;
  /** The state keys that the action changes. */
  readonly writes?: readonly string[];
  /** The state keys that its result depends on. */
  readonly reads?: readonly string[];
  /** Marks the action as high-effect: one that a person may have to approve. */
  readonly confirm?: boolean;
  readonly role?: CanonicalRole;
}

/** An action declared outside the page tree, and offered on the pages that `on` names. */
export interface RootActionDef extends ActionDef {
  readonly on: string | readonly string[];
}

/** An area or a tab, and what pages and modals have in common with them. */
export interface NodeDef {
  readonly does?: string;
  /** Joins the guard of every action in this node and below it. */
  readonly when?: WhereFilter;
  readonly areas?: Readonly<Record<string, NodeDef>>;
  readonly tabs?: Readonly<Record<string, NodeDef>>;
  readonly modals?: Readonly<Record<string, ModalDef>>;
  /** The node stands for each row of a list, so its actions are fired with an `instance`. */
  readonly repeats?: boolean;
  /** Gives the key of every row of a repeating node, rendered or not. */
  readonly instances?: StateReader<readonly string[]>;
  /** A container is visible while this is rendered, and its bindings are looked up in it. A page needs it to be there. */
  readonly element?: ElementLocator;
  readonly rows?: RowsDef;
  /** What an agent may read here, by name. */
  readonly shows?: Readonly<Record<string, PageReading>>;
  readonly actions?: Readonly<Record<string, ActionDef>>;
}

export interface PageNodeDef extends NodeDef {
  /** A path pattern such as `/orders/:id`. */
  readonly route?: string;
  /** The parameter of the route that says which record the page shows. */
  readonly instance?: string;
}

export interface ModalDef extends NodeDef {
  /** `false` leaves the rest of the page usable while the modal shows. */
  readonly blocks?: boolean;
}

export interface JourneyDef {
  readonly does: string;
  /** Action ids. The end of an id is enough when only one action ends that way. */
  readonly steps: readonly (string | { readonly step: string })[];
  /** Must hold for the journey to start and to stay open. */
  readonly when?: WhereFilter;
}

/** Steps that an agent runs as one action. */
export interface RoutineDef {
  readonly does: string;
  /** Each takes its type from the input that it goes into. */
  readonly parameters?: readonly string[];
  /** `"$name"` stands for a parameter, as an `instance`, an `input`, or the value of one of its keys. */
  readonly steps: readonly { readonly action: string; readonly instance?: string; readonly input?: unknown }[];
}
