import type { HumanApprovalPolicy } from './approval.js';
import type { RedactedFields } from './ledgers.js';
import type { AttributionPolicy, EffectPolicy, FreshnessPolicy } from './policies.js';
import type { PersistOptions, RetentionOptions } from './storage.js';

/** Agents may not go beyond the map, may read the page, may also use it with a person's yes, or may use it freely. */
export type ExploreLevel = 'off' | 'read' | 'ask' | 'free';

export interface InteractionSessionOptions<Page extends string = string> {
  /** The page to start on; by default the first. */
  node?: Page;
  /** The initial state, which is copied. */
  state?: object;
  /** The app calls `updateState`, so a fire that declares writes waits for that. On by default when `state` is given. */
  stateTap?: boolean;
  /** State keys whose values stay out of evidence and the commit log. */
  redactedKeys?: readonly string[];
  redactedFields?: RedactedFields;
  /** With `'delta'`, the default, the commit log holds only the new items of an array that grew. */
  commitValues?: 'delta' | 'full';
  /** Takes the place of `console.warn`. */
  onWarn?: (message: string) => void;
  /** `false` discards what handlers return. */
  captureProduced?: boolean;
  /** Lets an agent tour the graph: an action with no handler is accepted and marked as not executed. */
  allowUnmaterializedFires?: boolean;
  /** How far JSON Schema inputs are checked: not at all, by shape (the default), or in full. */
  checkPayloadShape?: boolean | 'strict';
  /** Performs an action that has an address but no handler. A returned promise is awaited. */
  navigate?: (href: string) => unknown;
  /** An agent's high-effect fire must cite a person's recorded approval. */
  requireHumanApproval?: boolean | HumanApprovalPolicy;
  /** The default for actions that leave an axis out. */
  freshness?: FreshnessPolicy;
  /** How many offers are kept; 500 by default. */
  maxOffers?: number;
  /** How many acknowledgements are kept; 500 by default. */
  maxAcknowledgements?: number;
  attributionPolicy?: AttributionPolicy;
  /** Turns each action's `principalPolicy` from information into a gate. */
  enforcePrincipalPolicy?: boolean;
  effectPolicy?: EffectPolicy;
  /** How far agents may go beyond the map, on a live page; `'off'` by default. */
  explore?: ExploreLevel | undefined;
  /** How long a mount may look forgotten before a warning; 3,000 by default. */
  dormantGraceMs?: number;
  /** The session's clock, in milliseconds. */
  now?: () => number;
  /** A snapshot to continue from. A `state` or `node` given beside it is newer, and wins. */
  resume?: string | undefined;
  /** Keeps the session across page loads, under this key of `sessionStorage` or in a store of your own. */
  persist?: string | PersistOptions | false | undefined;
  retention?: RetentionOptions | undefined;
}

/** The options of a flat `Session`, which has no default page. */
export interface SessionOptions extends InteractionSessionOptions {
  node: string;
}
