// The session's side of the inspector. It needs no DOM, so it also runs in a worker.

import { scope } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import { firstAnswer, type SessionEnded, serveTools, type Unfinished, untilEnded } from '../../api/tools.js';
import type { ApprovalChannel, AvailableSlice } from '../../api/types/index.js';
import { INSPECTOR_ANSWERER } from '../../generated/rules.js';
import { exportMap, type MapHost, makeEdit, takeStep, taughtIn } from './editing.js';
import { plain } from './plain.js';
import type { Tried } from './shapes.js';
import type { Answers, Question } from './source.js';

export interface AnswerOptions {
  /** Where the person is, for the record of their approvals. */
  channel: ApprovalChannel;
  by?: string | undefined;
  /** Without it, the map cannot be taught or edited. */
  host?: MapHost | undefined;
}

/** Answers one of the inspector's questions, with data that survives `JSON.stringify`. */
export async function answerFor<Asked extends Question>(session: Session, question: Asked, options: AnswerOptions) {
  return plain(await answer(session, question, options)) as Answers[Asked['ask']];
}

function answer(session: Session, question: Question, { channel, by = INSPECTOR_ANSWERER, host }: AnswerOptions): unknown {
  const core = session[scope];
  switch (question.ask) {
    case 'overview':
      return { ...core.call<object>('inspectOverview'), teaching: host?.teaching.state(), local: host?.local?.state() };
    case 'taught':
      return taughtIn(session, given(host));
    case 'teach':
      return takeStep(given(host), question.step);
    case 'edit':
      return makeEdit(session, given(host), question.edit);
    case 'export':
      return exportMap(given(host), question.local);
    case 'map':
      return core.call('inspectMap');
    case 'actions':
      return core.call('inspectActions');
    case 'state':
      return core.call('inspectState');
    case 'key':
      return core.call('inspectKey', question.key);
    case 'history':
      return core.call('inspectHistory', question.first, question.end);
    case 'record':
      return core.call('inspectRecord', question.id);
    case 'asks':
      return core.call('inspectAsks');
    case 'standing':
      return session.asks().find(({ askId }) => askId === question.askId);
    case 'gaps':
      return core.call('backlogRows');
    case 'backlog':
      return core.call('backlog', undefined, question.limit);
    case 'elements':
      return untilEnded(core, (resolve) => core.call('locateAction', question.id, question.instance, resolve));
    case 'try':
      return tryAsAgent(session, question);
    case 'decide':
      if (question.approve === true && question.reach) return core.call('permit', question.askId, { reach: question.reach, by, channel });
      return session[question.approve === true ? 'approveAsk' : 'declineAsk'](question.askId, { by, channel });
    case 'withdraw':
      return session.revokeAsk(question.askId, { by, channel });
    default:
      throw new TypeError(`footfall: the inspector has no question "${(question as Question).ask}". Build both its sides together.`);
  }
}

function given(host: MapHost | undefined): MapHost {
  if (!host) throw new TypeError('footfall: only the map of a tag, of start or of the extension can be taught.');
  return host;
}

/** A routine whose page has gone gives what the next page's session needs in order to go on. */
function soFar(thrown: unknown): Tried {
  const first = firstAnswer(thrown);
  return first.routine ? { ...first, unfinished: (thrown as SessionEnded).unfinished } : first;
}

/** Calls `do_action` as a well-mannered agent would: it cites its offer and any yes, and asks afresh if that is used up. */
async function tryAsAgent(session: Session, question: Question & { ask: 'try' }): Promise<Tried> {
  const { id, input, instance, askAgain, look, fromStep, unfinished } = question;
  const tools = serveTools(session, undefined, 'inspector');
  if (unfinished) return tools.resume(unfinished).catch(soFar);
  if (look) await tools.call('whats_here', {});
  // The views follow a single fire by themselves. Its call goes on, so that its answer is on record as an agent would get it.
  const send = (args: object) =>
    new Promise<Tried>((resolve, reject) => {
      const onProgress = ({ first }: Unfinished) => first.transitionId && !first.routine && resolve(first);
      tools.call('do_action', args, { onProgress }).catch(soFar).then(resolve, reject);
    });
  // This is no look by the agent, so it must not free a repeat that waits for one.
  const edge = session[scope].call<AvailableSlice>('available', true).edges.find(({ affordanceId }) => affordanceId === id);
  const call = { action: id, input, instance, fromStep, offerId: edge?.mustCiteOffer ? edge.offerRef?.offerId : undefined };
  const answer = await send({ ...call, confirm: !askAgain });
  return answer.reason === 'APPROVAL_SPENT' ? send(call) : answer;
}

/** Calls back after each burst of changes to a session, and when a fire settles. Returns the function that stops that. */
export function followSession(session: Session, changed: () => void): () => void {
  const awaited = new Set<string>();
  let state: 'idle' | 'due' | 'stopped' = 'idle';

  // A fire can settle with no change to its record, and so with no event.
  function awaitFires(): void {
    for (const id of session.awaitingSettlement()) {
      if (awaited.has(id)) continue;
      awaited.add(id);
      session.settlementOf(id).then(() => awaited.delete(id) && heard());
    }
  }

  // An event comes in the middle of a change, so look once that has finished.
  function heard(): void {
    if (state !== 'idle') return;
    state = 'due';
    queueMicrotask(() => {
      if (state === 'stopped') return;
      state = 'idle';
      awaitFires();
      changed();
    });
  }

  const cleanups = (['transition', 'state', 'structure', 'gap', 'confirm'] as const).map((name) => session.on(name, heard));
  cleanups.push(session[scope].call('on', 'inspector:answered', heard));
  awaitFires();
  return session[scope].own(() => {
    state = 'stopped';
    for (const cleanup of cleanups) cleanup();
  });
}
