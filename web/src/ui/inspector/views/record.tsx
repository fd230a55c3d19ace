// One record of history: as a row, and in full.

import type { ComponentChildren } from 'preact';
import { useAnswer } from '../live.js';
import { Badge, Code, Data, ICONS, Icon, Words } from '../parts.js';
import type { HistoryRow } from '../shapes.js';
import { Evidence } from './evidence.js';
import { Failure, Verdicts } from './verdicts.js';
import { statusInWords, timeOf, WHO } from './wording.js';

const STIMULI: Record<string, string> = { push: 'State changed', timeout: 'Timed out', 'structure-swap': 'The page changed shape' };
const FACES = { user: ICONS.user, agent: ICONS.agent, system: ICONS.system, unknown: ICONS.unknown };

function titleOf({ cause, fromNode, toNode, changed, corrects }: HistoryRow): string {
  if (corrects) return corrects.does;
  if (cause.kind === 'fired') return cause.does;
  if (toNode && toNode !== fromNode) return `Moved to ${toNode}`;
  return STIMULI[cause.stimulus] ?? (changed ? 'State changed' : 'Reported by the app');
}

function noteOn({ corrects, changed, fromNode, toNode }: HistoryRow): string {
  if (corrects) return `Now ${statusInWords(corrects.effectStatus)}, was ${statusInWords(corrects.was)}`;
  return changed ?? `${toNode === fromNode ? 'on' : 'from'} ${fromNode}`;
}

export function RecordRow({ row }: { row: HistoryRow }) {
  const { principal, kind } = row.cause;
  return (
    <>
      <span class={`face ${principal}`}>
        <Icon path={FACES[principal]} />
      </span>
      <span class="what clip">
        <b>{row.corrects ? 'Correction' : WHO[principal]}</b> <Words>{titleOf(row)}</Words>{' '}
        {row.instance !== undefined && (
          <span class="faint">
            <Words>{row.instance}</Words>{' '}
          </span>
        )}
      </span>
      {kind === 'fired' ? (
        <Verdicts row={row} tight />
      ) : (
        <span class="verdicts clip faint">
          <Words>{noteOn(row)}</Words>{' '}
        </span>
      )}
      <span class="when faint">{timeOf(row.timestamp)}</span>
    </>
  );
}

const Fact = ({ name, children }: { name: string; children: ComponentChildren }) =>
  children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;

export function RecordDetails({ id, close }: { id: string; close(): void }) {
  const record = useAnswer({ ask: 'record', id });
  if (!record) return null;
  const { attribution, fromNode, toNode, arrival, error, payload, produced, seen, corrects, correctedFrom } = record;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <section class="details stack" aria-label="Details" tabIndex={0}>
      <div class="line">
        <h2 class="grow">
          <Words>{titleOf(record)}</Words>
        </h2>
        <button type="button" class="button bare" aria-label="Close the details" onClick={close}>
          <Icon path={ICONS.no} />
        </button>
      </div>
      {record.cause.kind === 'fired' && <Verdicts row={record} />}
      <dl class="facts-of">
        <Fact name="Why">{error !== undefined && <Failure error={error} />}</Fact>
        <Fact name="Seen">{seen && Object.keys(seen).length > 0 && <Evidence seen={seen} said={Object(error).messages} />}</Fact>
        <Fact name="Note">{record.alreadySo && 'It was so already, and nothing was touched.'}</Fact>
        <Fact name="Corrected">{correctedFrom && `It was ${statusInWords(correctedFrom)} until late evidence came.`}</Fact>
        <Fact name="Corrects">
          {corrects && (
            <>
              <Code>{corrects.transitionId}</Code> {noteOn(record)}.
            </>
          )}
        </Fact>
        <Fact name="Caution">{record.heldBefore && 'Its verify held beforehand too, so it proves little.'}</Fact>
        <Fact name="Who">
          {WHO[attribution.principal]} <Badge>{attribution.certainty}</Badge> <Badge>{attribution.basis}</Badge>
        </Fact>
        <Fact name="Where">
          <Words>{toNode && toNode !== fromNode ? `${fromNode} → ${toNode}` : fromNode}</Words>{' '}
          {arrival && <Badge>arrival {arrival}</Badge>}
        </Fact>
        <Fact name="Row">{record.instance !== undefined && <Words>{record.instance}</Words>}</Fact>
        <Fact name="Changed">{record.changed && <Code>{record.changed}</Code>}</Fact>
        <Fact name="Input">{payload !== undefined && <Data value={payload} />}</Fact>
        <Fact name="Result">{produced !== undefined && <Data value={produced} />}</Fact>
        <Fact name="Client">{record.client}</Fact>
        <Fact name="Approval">{record.askId && <Code>{record.askId}</Code>}</Fact>
        <Fact name="Record">
          <Code>{record.id}</Code> {!record.unproven && record.effectStatus !== 'unobservable' && <Badge>{record.outcome}</Badge>}
        </Fact>
      </dl>
    </section>
  );
}
