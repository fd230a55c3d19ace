// One record of history, as a row.

import { ICONS, Icon, Words } from '../parts.js';
import type { HistoryRow } from '../shapes.js';
import { Verdicts } from './verdicts.js';
import { statusInWords, timeOf, WHO } from './wording.js';

const STIMULI: Record<string, string> = { push: 'State changed', timeout: 'Timed out', 'structure-swap': 'The page changed shape' };
const FACES = { user: ICONS.user, agent: ICONS.agent, system: ICONS.system, unknown: ICONS.unknown };

export function titleOf({ cause, fromNode, toNode, changed, corrects }: HistoryRow): string {
  if (corrects) return corrects.does;
  if (cause.kind === 'fired') return cause.does;
  if (toNode && toNode !== fromNode) return `Moved to ${toNode}`;
  return STIMULI[cause.stimulus] ?? (changed ? 'State changed' : 'Reported by the app');
}

export function noteOn({ corrects, changed, fromNode, toNode }: HistoryRow): string {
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
