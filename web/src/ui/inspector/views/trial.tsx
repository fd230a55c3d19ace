// Follows the action that was last tried as an agent: through approval, to its settlement.

import { useEffect, useState } from 'preact/hooks';
import type { FireRefusal } from '../../../api/types/index.js';
import { useAnswer, useLive } from '../live.js';
import { Badge, Code, ICONS, Icon, Words } from '../parts.js';
import type { Tried } from '../shapes.js';
import { ask, type Question } from '../source.js';
import { Evidence } from './evidence.js';
import { Failure, Verdicts } from './verdicts.js';
import { refusalInWords, statusInWords } from './wording.js';

/** One press of Try. */
export interface Trial {
  does: string;
  question: Question & { ask: 'try' };
  tried: Tried;
}

function Settlement({ id }: { id: string }) {
  const record = useAnswer({ ask: 'record', id });
  if (!record) return null;
  return (
    <>
      <Verdicts row={record} />
      {record.error !== undefined && (
        <div class="faint">
          <Failure error={record.error} />
        </div>
      )}
      {record.seen && <Evidence seen={record.seen} said={Object(record.error).messages} />}
      {record.alreadySo && <p class="faint">It was so already, and nothing was touched.</p>}
      {record.correctedFrom && <p class="faint">It was {statusInWords(record.correctedFrom)} until late evidence came.</p>}
    </>
  );
}

export function TrialBar({ trial, dismiss }: { trial: Trial; dismiss(): void }) {
  const { source, revision, failed, attempt } = useLive();
  const { tried } = trial;
  const { transitionId } = tried;
  const askId = tried.judgment === 'needs-confirm' ? tried.askId : undefined;
  const refusal = tried.ok || askId || !tried.reason ? undefined : (tried as unknown as FireRefusal);
  const [answered, setAnswered] = useState<{ trial: Trial; answer: string }>();
  const answer = answered?.trial === trial ? answered.answer : undefined;

  useEffect(() => {
    if (!askId || answer) return;
    ask(source, { ask: 'standing', askId }).then((status) => status?.answer && setAnswered({ trial, answer: status.answer }), failed);
  }, [trial, revision]);
  useEffect(() => {
    if (answer === 'approved') attempt(trial.does, { ...trial.question, askAgain: false });
  }, [answer]);

  const standsInTheWay = answer === 'declined' || refusal?.reason.startsWith('APPROVAL_');
  return (
    <div class="trial">
      <div class="line">
        <Badge tone="accent">Tried</Badge>
        <b class="grow clip">
          <Words>{trial.does}</Words>
        </b>{' '}
        <button type="button" class="button bare" aria-label="Dismiss" onClick={dismiss}>
          <Icon path={ICONS.no} />
        </button>
      </div>
      {tried.stepsDone && <p>All {tried.stepsDone} steps were performed.</p>}
      {tried.stoppedAt && <p>The routine stands at step {tried.stoppedAt}. Those before it are done.</p>}
      {transitionId && <Settlement key={transitionId} id={transitionId} />}
      {askId && answer !== 'approved' && (
        <p class="faint">{answer ? `Declined. ${tried.routine ? 'That step did not run' : 'Nothing ran'}.` : 'It waits for approval.'}</p>
      )}
      {refusal && (
        <p>
          <Badge tone="bad">{tried.stoppedAt ? 'that step did not run' : 'nothing ran'}</Badge> <Words>{refusalInWords(refusal)}</Words>.{' '}
          <Code>{refusal.reason}</Code>
        </p>
      )}
      {tried.reason === 'ROUTINE_UNFINISHED' && (
        <p>
          <button type="button" class="button" onClick={() => attempt(trial.does, { ...trial.question, fromStep: 1 })}>
            Run all its steps again
          </button>
        </p>
      )}
      {standsInTheWay && (
        <p>
          <button type="button" class="button" onClick={() => attempt(trial.does, { ...trial.question, askAgain: true })}>
            Ask again
          </button>
        </p>
      )}
    </div>
  );
}
