// One record in full. A fire reads in order: what was asked, approved, done and seen, and what the agent was told.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { drawReceipts } from '../../approvals/card.js';
import { useAnswer } from '../live.js';
import { Badge, Code, Data, ICONS, Icon, Words } from '../parts.js';
import type { RecordDetail, Told } from '../shapes.js';
import { Evidence } from './evidence.js';
import { noteOn, titleOf } from './record.js';
import { Failure, Verdicts } from './verdicts.js';
import { counted, statusInWords, timeOf, WHO } from './wording.js';

interface Props {
  record: RecordDetail;
}

const Fact = ({ name, children }: { name: string; children: ComponentChildren }) =>
  children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;

const Stage = ({ name, children }: { name: string; children: ComponentChildren }) => (
  <section class="stage" aria-label={name}>
    <h3>{name}</h3>
    {children}
  </section>
);

function Facts({ record }: Props) {
  const { attribution, client, fromNode, toNode, arrival, payload, corrects } = record;
  return (
    <dl class="facts-of">
      <Fact name="Who">
        {WHO[attribution.principal]}
        {client && <Words>{`, through ${client}`}</Words>} <Badge>{attribution.certainty}</Badge> <Badge>{attribution.basis}</Badge>
      </Fact>
      <Fact name="Where">
        <Words>{toNode && toNode !== fromNode ? `${fromNode} → ${toNode}` : fromNode}</Words> {arrival && <Badge>arrival {arrival}</Badge>}
      </Fact>
      <Fact name="Row">{record.instance !== undefined && <Words>{record.instance}</Words>}</Fact>
      <Fact name="Input">{payload !== undefined && <Data value={payload} />}</Fact>
      <Fact name="Corrects">{corrects && [<Code>{corrects.transitionId}</Code>, ` ${noteOn(record)}.`]}</Fact>
      <Fact name="Changed">{record.cause.kind !== 'fired' && record.changed && <Code>{record.changed}</Code>}</Fact>
      <Fact name="Record">
        <Code>{record.id}</Code> {!record.unproven && record.effectStatus !== 'unobservable' && <Badge>{record.outcome}</Badge>}
      </Fact>
    </dl>
  );
}

function ShownCard({ record: { id, receipts, card } }: Props) {
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (receipts) holder.current?.append(...drawReceipts(receipts, card));
  }, [id]);
  return (
    <details>
      <summary>The card that was shown</summary>
      <div class="ask">
        <section ref={holder}>
          <h2>{receipts && <Words>{receipts.willDo.does}</Words>}</h2>
        </section>
      </div>
    </details>
  );
}

function Approved({ record }: Props) {
  const { askId, decision, receipts } = record;
  if (!askId) return <p class="faint">Nobody was asked.</p>;
  if (!decision && !receipts) return <p class="faint">It used a standing permission, or a yes that is no longer on record.</p>;
  return (
    <>
      {decision ? (
        <p>
          {decision.kind === 'approved' ? 'Yes' : 'Always allowed'}
          {decision.by && <Words>{`, by ${decision.by}`}</Words>} <span class="faint">{timeOf(decision.timestamp)}</span>
          {decision.note && <Words>{` ${decision.note}`}</Words>}
        </p>
      ) : (
        <p class="faint">No person's yes is on record.</p>
      )}
      {receipts && <ShownCard record={record} />}
    </>
  );
}

function withoutSteps({ driven, alreadySo, effectStatus, cause }: RecordDetail): string {
  if (alreadySo) return 'It was so already, and nothing was touched.';
  if (driven) return effectStatus === 'pending' ? 'No step yet.' : 'No step is on record.';
  return cause.principal === 'user' ? 'The person did it in the app.' : 'It was left to the app, so the driver took no steps.';
}

function Done({ record }: Props) {
  const { steps = [], stepsLeftOut = 0, produced } = record;
  return (
    <>
      {steps.length === 0 ? (
        <p class="faint">{withoutSteps(record)}</p>
      ) : (
        <ol class="steps">
          {steps.map((step, at) => (
            <li value={at === 0 ? 1 : at + 1 + stepsLeftOut}>
              <Words>{step}</Words>
            </li>
          ))}
        </ol>
      )}
      {stepsLeftOut > 0 && <p class="faint">Left out after the first: {counted(stepsLeftOut, 'step')}.</p>}
      {produced !== undefined && (
        <dl class="facts-of">
          <Fact name="Result">
            <Data value={produced} />
          </Fact>
        </dl>
      )}
    </>
  );
}

function Seen({ record }: Props) {
  const { error, seen, changed, correctedFrom, heldBefore } = record;
  return (
    <>
      <Verdicts row={record} />
      {error !== undefined && <Failure error={error} />}
      {seen && Object.keys(seen).length > 0 && <Evidence seen={seen} said={Object(error).messages} />}
      {changed && (
        <p>
          It changed <Code>{changed}</Code>
        </p>
      )}
      {correctedFrom && <p class="faint">It was {statusInWords(correctedFrom)} until late evidence came.</p>}
      {heldBefore && <p class="faint">Its verify held beforehand too, so it proves little.</p>}
    </>
  );
}

/** An answer that was cut is no longer JSON, and is shown as it stands. */
function Answer({ told: { text, timestamp, client }, isLast }: { told: Told; isLast: boolean }) {
  const parsed = text.endsWith('}') ? JSON.parse(text) : undefined;
  const gist = parsed?.effectStatus ?? parsed?.judgment;
  return (
    <details open={isLast}>
      <summary>
        {typeof gist === 'string' ? <Code>{gist}</Code> : 'An answer'}{' '}
        <span class="faint">
          {client && <Words>{`to ${client} `}</Words>}
          {timeOf(timestamp)}
        </span>
      </summary>
      {parsed ? (
        <Data value={parsed} />
      ) : (
        <pre>
          <Words>{text}</Words>
        </pre>
      )}
    </details>
  );
}

function Fire({ record }: Props) {
  const { told = [], toldLeftOut = 0 } = record;
  return (
    <div class="stages">
      <Stage name="Asked">
        <Facts record={record} />
      </Stage>
      <Stage name="Approved">
        <Approved record={record} />
      </Stage>
      <Stage name="Done">
        <Done record={record} />
      </Stage>
      <Stage name="Seen">
        <Seen record={record} />
      </Stage>
      <Stage name="Told">
        {told.length === 0 && <p class="faint">No answer to an agent is on record.</p>}
        {told.map((one, at) => (
          <Answer told={one} isLast={at === told.length - 1} />
        ))}
        {toldLeftOut > 0 && <p class="faint">Left out: {counted(toldLeftOut, 'answer')}.</p>}
      </Stage>
    </div>
  );
}

export function RecordDetails({ id, close }: { id: string; close(): void }) {
  const record = useAnswer({ ask: 'record', id });
  if (!record) return null;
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
      {record.cause.kind === 'fired' ? <Fire key={record.id} record={record} /> : <Facts record={record} />}
    </section>
  );
}
