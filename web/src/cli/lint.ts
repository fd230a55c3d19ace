import { parseArgs } from 'node:util';
import { checkGraph, expectNoStaleLogic, formatFindings, type LintSeverity } from '../api/testing/lint.js';
import { checkMap } from '../host/map.js';
import type { Command } from './command.js';
import { printable, readText } from './files.js';

const SEVERITIES = ['error', 'warning', 'info'];

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const lintCommand: Command = {
  summary: 'Check a map for faults, and for logic that can never run',
  help: `Usage: footfall lint MAP [--json] [--fail-on error|warning|info] [--external KEY]...

  --json      Print the findings as JSON
  --fail-on   The least severity that fails; by default error. A fault that keeps an action from agents is an error
  --external  A state key that the app sets itself. With any, a guard on a key that nothing sets is an error

Exits with 0 if the map passes, 1 if it has findings that fail, and 2 if it cannot be read or compiled.`,
  failure: 2,

  run(args) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { json: { type: 'boolean' }, 'fail-on': { type: 'string', default: 'error' }, external: { type: 'string', multiple: true } },
    });
    const [name] = positionals;
    const failOn = values['fail-on'] as LintSeverity;
    if (name === undefined || positionals.length > 1) throw new Error('lint takes one map file, as in: footfall lint map.json');
    if (!SEVERITIES.includes(failOn)) throw new Error(`--fail-on must be one of ${SEVERITIES.join(', ')}, not "${failOn}".`);

    const { graph, session, warnings, closures } = checkMap({ content: readText(name), name });
    const faults = closures.map(({ message }) => message);
    const unknownKeys = warnings.filter((warning) => !faults.includes(warning));
    if (session.node !== undefined && !(session.node in graph.spec.pages)) {
      throw new Error(`the map ${name} has a fault: it starts on "${session.node}", which is not a page. The field is session.node.`);
    }
    const options = { initialState: session.state, externalKeys: values.external, startPage: session.node };
    const health = checkGraph(graph, options);
    let passes = faults.length === 0 && (failOn === 'error' || unknownKeys.length === 0);
    try {
      expectNoStaleLogic(graph, { ...options, failOn });
    } catch {
      passes = false;
    }
    process.exitCode = passes ? 0 : 1;

    if (values.json) return console.log(JSON.stringify({ ...health, ok: passes, faults, unknownKeys }, null, 2));
    const blocks = [
      ...faults.map((fault) => `[ERROR] map-fault\n${fault}`),
      ...unknownKeys.map((warning) => `[WARNING] unknown-key\n${warning}`),
      formatFindings(health.findings),
    ];
    const counts = `${name}: ${counted(health.errors + faults.length, 'error')}, ${counted(health.warnings + unknownKeys.length, 'warning')}`;
    console.log(printable([...blocks.filter(Boolean), counts].join('\n\n')));
  },
};
