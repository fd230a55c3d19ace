import { TEST_MOST_ROUNDS, TEST_TURNS_IN_ROUND } from '../../generated/rules.js';
import { openPort } from '../port.js';
import type { InteractionSession } from '../session/interaction.js';
import { scope } from '../session/keys.js';
import type * as T from '../types/index.js';
import { type AskKit, Mocks } from './mocks.js';
import type { Resolver, TestApp, TestAppOptions, TestClock, UserFireOptions } from './types.js';

function manualClock(): TestClock {
  let time = 0;
  return {
    now: () => time,
    set(ms) {
      time = ms;
    },
    advance(ms) {
      time += ms;
    },
  };
}

/** Waits, with no timer, until the session has stopped moving. */
async function settle(session: InteractionSession, mocks: Mocks | undefined): Promise<void> {
  const standing = () => [session.stateVersion, session.structureVersion, session.pending().length, session.node].join();
  for (let round = 0; round < TEST_MOST_ROUNDS; round++) {
    const before = standing();
    mocks?.followPage();
    for (let turn = 0; turn < TEST_TURNS_IN_ROUND; turn++) await null;
    if (standing() === before && (!mocks || mocks.page === session.node) && session.pending().length === 0) return;
  }
  const pending = session.pending().map(({ id }) => id);
  throw new Error(`footfall: the session did not settle in ${TEST_MOST_ROUNDS} rounds. Still pending: ${pending.join(', ') || 'nothing'}.`);
}

/**
 * Runs a graph with mocks in place of the app, or wraps a session that the test has wired itself.
 *
 * @example
 * const app = testApp(graph, { initialState: { items: 0 }, resolvers: { add: () => ({ patch: { items: 1 } }) } });
 * await app.user.fire('add');
 * app.expectAvailable('pay');
 */
export function testApp<State extends object = Record<string, unknown>>(
  graph: T.NavigationGraph,
  options?: TestAppOptions<State>,
): TestApp<State>;
export function testApp<State extends object = Record<string, unknown>>(wrapped: {
  session: InteractionSession;
  strict?: boolean;
}): TestApp<State>;
export function testApp(
  subject: T.NavigationGraph | { session: InteractionSession; strict?: boolean },
  options: TestAppOptions = {},
): TestApp {
  const { initialState: state, resolvers = {}, strict: strictOption, onWarn, node, redactedKeys, dormantGraceMs } = options;
  const clock = manualClock();
  const warnings: string[] = [];
  const warn = (message: string) => {
    warnings.push(message);
    onWarn?.(message);
  };
  const wrapped = 'session' in subject;
  const own = { state, node, redactedKeys, dormantGraceMs, now: clock.now, onWarn: warn } as T.InteractionSessionOptions;
  const session = wrapped ? subject.session : subject.createSession(own);
  const strict = wrapped ? subject.strict : strictOption;
  const ask: AskKit = (question, about) => session[scope].call('askKit', wrapped, question, about);
  const mocks = new Mocks(session, ask, wrapped ? {} : subject.spec.affordances, resolvers as Record<string, Resolver>);
  const following = wrapped ? undefined : mocks;
  const { port, toolName } = openPort(session, { source: 'agent' });
  following?.followPage();

  async function settled(): Promise<void> {
    await settle(session, following);
    if (strict) ask('expectClean');
  }

  function fireRaw(action: string, { payload, instance }: UserFireOptions = {}): T.FireResult {
    following?.followPage();
    return session.fire(ask<string>('resolve', action), { source: 'user', payload, instance });
  }

  async function tryFire(action: string, given?: UserFireOptions): Promise<T.FireResult> {
    const result = fireRaw(action, given);
    await settled();
    return result;
  }

  async function call(tool: string, args: object): Promise<T.ServeResult> {
    following?.followPage();
    const result = port.call(tool, args);
    await settled();
    const data = result.transitionId === undefined ? undefined : session.producedFor(result.transitionId);
    return data === undefined ? result : { ...result, data };
  }

  return {
    session,
    get node() {
      return session.node;
    },
    get version() {
      return session.version;
    },
    state: () => session.state(),
    warnings: () => [...warnings],
    clock,
    advanceTime: clock.advance,
    user: {
      fireRaw,
      tryFire,
      async fire(action, given) {
        const result = await tryFire(action, given);
        if (!result.ok) throw new Error(`footfall: the person's fire of "${action}" was refused ${result.reason}.`);
        return result.transition;
      },
    },
    agent: {
      tools: port.tools,
      whatsHere: () => call(toolName('whats_here'), {}),
      do: (action, args) => call(toolName('do_action'), { ...args, action }),
      journey: (id, args) => call(toolName('journey', id), { ...args }),
    },
    stimulus: (patch, { stimulus = 'push' } = {}) => session.updateState(patch, { stimulus }),
    back: (page) => session.sync(page, { stimulus: 'navigation', principal: 'user' }),
    open: (path, { instance } = {}) => mocks.open(path, instance),
    close: (path) => mocks.close(path),
    settled,
    report: () => ask('report'),
    expectOn(page) {
      if (session.node !== page) throw new Error(`footfall: expected to be on "${page}", but the page is "${session.node}".`);
    },
    expectState: (partial) => ask('expectState', partial),
    expectAvailable: (action) => ask('expectAvailable', action),
    expectRejected(result, reason) {
      if (!result.ok && (reason ?? result.reason) === result.reason) return;
      const found = result.ok ? 'the fire was accepted' : `the reason is ${result.reason}`;
      throw new Error(`footfall: expected a refusal${reason ? ` with ${reason}` : ''}, but ${found}.`);
    },
    expectJourneyCompleted: (id) => ask('expectCompleted', id),
    expectClean: (how) => ask('expectClean', how?.includeGaps),
  };
}
