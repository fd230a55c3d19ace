// What came of a fire, as three answers that do not imply one another.

import { Badge, Code, Data, ICONS, Icon, type Tone, Words } from '../parts.js';
import type { HistoryRow } from '../shapes.js';

/** The tone, the icon, the words, and the one word that a narrow row has room for. */
type Verdict = [Tone, string, string, string];

const PERFORMED: Record<string, Verdict> = {
  performed: ['good', ICONS.yes, 'performed', 'performed'],
  refused: ['bad', ICONS.no, 'refused', 'refused'],
  pending: ['warn', ICONS.timeline, 'pending', 'pending'],
  unobservable: ['warn', ICONS.unknown, 'unknown', 'unknown'],
};
const NO_WRITES: Verdict = ['plain', ICONS.none, 'no writes observed', 'writes'];
const WRITES: Record<string, Verdict> = {
  true: ['good', ICONS.yes, 'writes observed', 'writes'],
  false: ['bad', ICONS.no, 'writes missing', 'writes'],
};
const NO_VERIFY: Verdict = ['plain', ICONS.none, 'not verified', 'verify'];
const VERIFY: Record<string, Verdict> = {
  true: ['good', ICONS.yes, 'verify held', 'verify'],
  false: ['bad', ICONS.no, 'verify failed', 'verify'],
  unevaluable: ['warn', ICONS.unknown, 'verify unevaluable', 'verify'],
};

export function Verdicts({ row, tight }: { row: HistoryRow; tight?: boolean }) {
  const verdicts = [
    PERFORMED[row.unproven ? 'unobservable' : (row.effectStatus ?? 'pending')] as Verdict,
    WRITES[String(row.writesObserved)] ?? NO_WRITES,
    VERIFY[String(row.verifyHeld)] ?? NO_VERIFY,
  ];
  return (
    <span class={tight ? 'verdicts tight line' : 'verdicts line wrap'}>
      {verdicts.map(([tone, icon, words, word]) => (
        <Badge tone={tone}>
          <Icon path={icon} />
          <span class="whole">{words} </span>
          {tight && <span class="brief" aria-hidden="true" title={words} data-word={word} />}
        </Badge>
      ))}
    </span>
  );
}

/** Shows a settlement's error: the core's own account, or whatever the app threw. */
export function Failure({ error }: { error: unknown }) {
  const { reason, explanation, messages } = Object(error) as Record<string, unknown>;
  if (typeof error === 'string') return <Words>{error}</Words>;
  if (typeof reason !== 'string' || typeof explanation !== 'string') return <Data value={error} />;
  return (
    <span>
      <Words>{explanation}</Words> {Array.isArray(messages) && messages.map((message) => [<q>{<Words>{String(message)}</Words>}</q>, ' '])}
      <Code>{reason}</Code>
    </span>
  );
}
