import { parseArgs } from 'node:util';
import { pure } from '../bridge/pure.js';
import type { Backlog, BacklogItem } from '../ui/inspector/shapes.js';
import type { Command } from './command.js';
import { printable, readText } from './files.js';

const group = (rows: object[]) => pure().call<Backlog>('backlog', rows);

/** One call copies at most 32 MB. An array with a key of its own is lent instead, and so may be any size. */
const lent = (rows: object[]) => Object.assign(rows, { lent: true });

const ADVICE = 'Give the rows of session.gaps(), as JSON Lines or as one JSON array.';

function parse(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${where} is not valid JSON (${(cause as Error).message}). ${ADVICE}`, { cause });
  }
}

/** Leaves out the long lists of a row, which a backlog has no use for. */
function checked(given: unknown, where: string): object {
  try {
    const { availableActions: _, availableJourneys: __, evidence: ___, ...row } = given as Record<string, unknown>;
    group([row]);
    return row;
  } catch (cause) {
    throw new Error(`${where} is not a gap row: its "kind" is missing or unknown. ${ADVICE}`, { cause });
  }
}

function readRows(name: string): object[] {
  const text = readText(name);
  const whole = text.trim();
  if (whole.startsWith('[')) return (parse(whole, name) as unknown[]).map((row, at) => checked(row, `${name}, row ${at + 1},`));
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    const where = `${name}, line ${at + 1},`;
    // Trimming also takes the byte-order marks out of files that were joined.
    return line.trim() === '' ? [] : checked(parse(line.trim(), where), where);
  });
}

function describe({ count, kind, reason, request, does, affordanceId, pages }: BacklogItem): string {
  const ending = reason && kind === 'fire-unknown' && '(outcome unknown)';
  const words = kind === 'explored' ? does : request;
  const what = [reason ?? kind, words ? JSON.stringify(words) : affordanceId, ending].filter(Boolean).join('  ');
  return `${String(count).padStart(6)}  ${what}${pages.length > 0 ? `  (on ${pages.join(', ')})` : ''}`.replaceAll('\n', ' ');
}

export const gapsCommand: Command = {
  summary: 'Rank exported gap rows into a backlog',
  help: `Usage: footfall gaps FILE... [--json]

Each file is JSON Lines, as the inspector exports them, or one JSON array. What was wanted most often comes first.
Fires that ended refused or unknown are listed with the rest, by action and reason.
Retries after a stale cursor are left out, and refusals for want of permission are listed apart.

  --json  Print the backlog as JSON

Exits with 2 if a file cannot be read.`,
  failure: 2,

  run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' } } });
    if (positionals.length === 0) throw new Error('gaps needs at least one file, as in: footfall gaps gaps.jsonl');
    const backlog = group(lent(positionals.flatMap(readRows)));
    if (values.json) return console.log(JSON.stringify(backlog, null, 2));
    const section = (title: string, items: BacklogItem[]) =>
      [title, ...(items.length > 0 ? items.map(describe) : ['  Nothing.'])].join('\n');
    const sections = [
      section('Backlog', backlog.items),
      section('Security', backlog.security),
      `Stale-cursor retries left out: ${backlog.retries}`,
    ];
    console.log(printable(sections.join('\n\n')));
  },
};
