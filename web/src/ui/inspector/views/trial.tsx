// Shows the action that was last tried as an agent: through approval, to its settlement.

import { useEffect } from 'preact/hooks';
import type { FireRefusal } from '../../../api/types/index.js';
import { useAnswer, useLive } from '../live.js';
import { Badge, Code, ICONS, Icon, Words } from '../parts.js';
import { askOf, type Trial } from '../trials.js';
import { Evidence } from './evidence.js';
import { Failure, Verdicts } from './verdicts.js';
import { refusalInWords, statusInWords } from './wording.js';

function Settlement({ id, settled }: { id: string; settled(): void }) {
  const record = useAnswer({ ask: 'record', id });
  const isOver = !!record && record.effectStatus !== 'pending';
  useEffect(() => {
    if (isOver) settled();
  }, [isOver]);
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

interface Props {
  trial: Trial;
  dismiss(): void;
  /** Called once nothing more will come of it. */
  over(): void;
  showRecord(id: string): void;
}

export function TrialBar({ trial, dismiss, over, showRecord }: Props) {
  const { attempt } = useLive();
  const { tried, ended } = trial;
  const { transitionId } = tried;
  const askId = askOf(trial);
  const refusal = tried.ok || askId || !tried.reason ? undefined : (tried as unknown as FireRefusal);
  useEffect(() => {
    if (ended || (!askId && !transitionId)) over();
  }, [trial]);

  const unrun = `${ended === 'declined' ? 'Declined' : 'The request lapsed'}. ${tried.routine ? 'That step did not run' : 'Nothing ran'}.`;
  const standsInTheWay = ended || refusal?.reason.startsWith('APPROVAL_');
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
      {transitionId && <Settlement key={transitionId} id={transitionId} settled={over} />}
      {askId && <p class="faint">{ended ? unrun : 'It waits for approval.'}</p>}
      {refusal && (
        <p>
          <Badge tone="bad">{tried.stoppedAt ? 'that step did not run' : 'nothing ran'}</Badge> <Words>{refusalInWords(refusal)}</Words>.{' '}
          <Code>{refusal.reason}</Code>
        </p>
      )}
      {transitionId && (
        <p>
          <button type="button" class="text-button" onClick={() => showRecord(transitionId)}>
            Details
          </button>
        </p>
      )}
      {tried.reason === 'ROUTINE_UNFINISHED' && (
        <p>
          <button type="button" class="button" onClick={() => attempt(trial.does, { ...trial.question, fromStep: 1 })}>
            Run all its steps again
          </button>
        </p>
      )}
      {tried.reason === 'OUTCOME_UNKNOWN' && (
        <p>
          <button type="button" class="button" onClick={() => attempt(trial.does, { ...trial.question, look: true })}>
            Look, then try again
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
