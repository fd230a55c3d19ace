// Checks that an adapter for a source loses nothing that was declared.

import { core } from '../../bridge/load/init.js';
import { Scope } from '../../bridge/scope.js';
import { type Compiled, graphOf } from '../graph.js';
import { scope } from '../session/keys.js';
import type * as T from '../types/index.js';

export const DECLARABLE_ACTION_FIELDS = Object.freeze([
  ...(['does', 'binding', 'when', 'enabledWhen', 'blockedBecause', 'writes', 'reads', 'goTo', 'confirm', 'input', 'verify'] as const),
  ...(['humanDecides', 'freshness', 'concurrency', 'principalPolicy', 'observability', 'role', 'on', 'handler'] as const),
] as const);

export type DeclarableActionField = (typeof DECLARABLE_ACTION_FIELDS)[number];

/** An action with every field set. */
export type FullActionDef = Required<Pick<T.RootActionDef & T.RegisteredActionDef, DeclarableActionField>>;

/** The same small app in each of the forms that a source can take. */
export interface ConformanceFixture {
  page: string;
  destination: string;
  name: string;
  actionId: string;
  journeyId: string;
  action: FullActionDef;
  /** Makes the action's `when` hold and its `enabledWhen` fail. */
  state: Record<string, unknown>;
  store: T.LiveActionStore;
  routes: Record<string, Required<T.SourcePage>>;
  routeObjects: T.RouteObjectLike[];
  journeys: Record<string, T.JourneyDef>;
}

export type SourceUnderTest = (fixture: ConformanceFixture) => T.GraphSource;

export interface ConformanceOptions {
  page?: string | undefined;
}

/** Where a field is looked for: in the compiled graph, or in what an agent is served. */
export type ConformanceSeam = 'compile' | 'serve';

export interface ConformanceReport {
  dropped: { field: string; seam: ConformanceSeam }[];
  checked: { field: string; seam: ConformanceSeam }[];
  excluded: { field: string; seam: ConformanceSeam; because: string }[];
}

/** No field depends on another to be valid, so that the loss of one is reported and not refused. */
function fixtureOn(page: string): ConformanceFixture {
  const [destination, name, journeyId] = [`${page}-elsewhere`, 'conformance-action', 'conformance-journey'];
  const action: FullActionDef = {
    does: 'Send the sample',
    binding: { kind: 'element', locator: { role: 'button', name: 'Send sample' }, actuation: 'click' },
    when: { signedIn: { eq: true } },
    enabledWhen: { ready: { eq: true } },
    blockedBecause: { says: 'The sample is not ready.', clearedBy: 'app' },
    writes: ['sent'],
    reads: ['ready'],
    goTo: destination,
    confirm: true,
    input: { type: 'object', properties: { note: { type: 'string' } }, required: ['note'] },
    verify: { sent: { eq: true } },
    humanDecides: { about: 'Whether to send the sample', doneWhen: { sent: { eq: true } } },
    freshness: { readChanges: 'require-ack' },
    concurrency: { mode: 'single-flight', scope: 'payload' },
    principalPolicy: { mayInvoke: ['human', 'agent'], decisionOwner: 'human' },
    observability: 'external',
    role: 'submit',
    on: [page],
    handler: () => undefined,
  };
  const { on: _, ...mounted } = action;
  const [here, there] = ['The page with the sample', 'The page after it'];
  return {
    page,
    destination,
    name,
    actionId: `${page}.${name}`,
    journeyId,
    action,
    state: { signedIn: true, ready: false, sent: false },
    store: { subscribe: () => () => {}, actions: () => [{ ...mounted, node: page, name }] },
    routes: { [page]: { route: `/${page}`, does: here }, [destination]: { route: `/${page}/elsewhere`, does: there } },
    routeObjects: [
      {
        path: `/${page}`,
        handle: { footfall: { name: page, does: here } },
        children: [{ path: 'elsewhere', handle: { footfall: { name: destination, does: there } } }],
      },
    ],
    journeys: { [journeyId]: { does: 'Get the sample sent', when: { signedIn: { eq: true } }, steps: [name] } },
  };
}

/**
 * Gives an adapter a fixture with every field set, runs its source through a real graph, and says what was lost.
 *
 * @example
 * conformSource(({ store }) => fromLiveStore(store)).dropped; // []
 */
export function conformSource(build: SourceUnderTest, { page = 'conformance' }: ConformanceOptions = {}): ConformanceReport {
  const source = build(fixtureOn(page));
  const kind: unknown = source?.kind;
  if (kind !== 'live' && kind !== 'journeys' && kind !== 'routes') {
    throw new Error(`footfall: the source has the kind "${kind}", and must have "routes", "journeys" or "live".`);
  }
  // The adapter may have changed the fixture that it was given.
  const fixture = fixtureOn(page);
  const { destination, name, state } = fixture;
  const actions = kind === 'journeys' ? { [name]: { does: 'The step of the journey' } } : {};
  const pages = kind === 'routes' ? { [`${page}-start`]: {} } : { [page]: { actions }, [destination]: {} };
  const silently = { onWarn() {} };
  const compiled = Scope.open(core(), silently).call<Compiled>('compile', 'conformance', { sources: [source], pages });
  const session = graphOf(compiled, source.kind === 'live' ? [source] : []).createSession({ state, ...silently });
  try {
    return session[scope].call('conform', kind, fixture);
  } finally {
    session.dispose();
  }
}

export function expectConformance(build: SourceUnderTest, options?: ConformanceOptions): void {
  const lost = conformSource(build, options).dropped.map(({ field, seam }) => `${field} (at ${seam})`);
  if (lost.length > 0) throw new Error(`footfall: the source dropped ${lost.length} of the declared fields: ${lost.join(', ')}.`);
}
