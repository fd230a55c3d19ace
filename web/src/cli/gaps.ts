import { parseArgs } from 'node:util';
import { pure } from '../bridge/pure.js';
import type { Backlog, BacklogItem } from '../inspector/shapes.js';
import type { Command } from './command.js';
import { printable, readText } from './files.js';

const group = (rows: object[]) => pure().call<Backlog>('backlog', rows);

/** Reads JSON Lines. It leaves out the long lists of a row, which a backlog has no use for. */
function readRows(name: string): object[] {
  const lines = readText(name).split('\n');
  const rows = lines.flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      const { availableActions: _, availableJourneys: __, evidence: ___, ...row } = JSON.parse(line);
      group([row]);
      return [row];
    } catch (cause) {
      const problem = cause instanceof SyntaxError ? `is not valid JSON (${cause.message})` : 'is not a gap row';
      throw new Error(
        printable(`${name}, line ${at + 1}, ${problem}. Give JSON Lines in UTF-8, with one row of session.gaps() to a line.`),
        { cause },
      );
    }
  });
  if (rows.length === 0) throw new Error(`${name} is empty: it has no gap rows.`);
  return rows;
}

function describe({ count, kind, reason, request, affordanceId, pages }: BacklogItem): string {
  const what = [reason ?? kind, request ? JSON.stringify(request) : affordanceId].filter(Boolean).join('  ');
  return `${String(count).padStart(6)}  ${what}  (on ${pages.join(', ')})`.replaceAll('\n', ' ');
}

export const gapsCommand: Command = {
  summary: 'Rank exported gap rows into a backlog',
  help: `Usage: footfall gaps FILE... [--json]

Each file is JSON Lines, as the inspector exports them. What was wanted most often comes first.
Retries after a stale cursor are left out, and refusals for want of permission are listed apart.

  --json  Print the backlog as JSON

Exits with 2 if a file cannot be read.`,
  failure: 2,

  run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' } } });
    if (positionals.length === 0) throw new Error('gaps needs at least one file, as in: footfall gaps gaps.jsonl');
    const backlog = group(positionals.flatMap(readRows));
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
